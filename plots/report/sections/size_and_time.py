"""Whether the smaller formula is also the one that is solved sooner."""

import math
from statistics import median
from typing import NamedTuple

from plots import wording
from plots.cells import Case, Cell, group_by
from plots.report import tabular
from plots.report.document import Number, Table
from plots.report.study import AUTO, NATIVE, Study, by_answer
from plots.stats import Ratio, Sample, geometric_mean, rank_correlation

# Fewer encodings give a rank correlation that says little.
_FEWEST_RANKED = 4


class Prediction(NamedTuple):
    correlation: float
    smallest_over_fastest: float


def evidence(study: Study) -> tuple[str, Table]:
    """A finding, and a row for each kind of workload, solver and answer."""
    predictions = {cell: one for cell in study.cells if (one := _prediction(cell))}
    kinds = group_by(predictions, lambda c: "Exactly" if c.name.workload == "Exactly" else "Search")
    rows = [
        {"Workloads": kind, "Solver": solver, "Answer": answer or "unknown"}
        | _summary([predictions[cell] for cell in cells])
        for kind in sorted(kinds, reverse=True)
        for solver, own in study.by_solver(kinds[kind]).items()
        for answer, cells in by_answer(own).items()
    ]
    medians = wording.listed(
        f"{median(predictions[cell].correlation for cell in cells):.2f}"
        f" ({wording.ANSWER_NAMES[answer]}, {wording.plural(len(cells), 'cell')})"
        for answer, cells in by_answer(kinds.get("Search", [])).items()
    )
    finding = (
        "The median rank correlation of clauses with solving time, 1 if size predicts it and 0 if"
        f" not, is {medians}."
    )
    caption = (
        "Spearman's ρ between the encodings' clauses and their solving times, within each cell that"
        f" has {_FEWEST_RANKED} or more. Search is every workload but Exactly. The last column is"
        " what choosing the smallest formula cost in solving time; noise alone lifts it above 1."
    )
    return finding * bool(medians), tabular.table("size-and-time", caption, rows)


def _prediction(cell: Cell) -> Prediction | None:
    """Leaves out Auto, whose probe does part of the solving before there is a formula."""
    is_decision = cell.name.workload not in ("Hidato", "Encode") and not cell.optimizes
    if not is_decision or not cell.name.is_plain or cell.is_compared:
        return None
    found = [
        (clauses, time)
        for name, case in cell.contenders.items()
        if name not in (NATIVE, AUTO)
        if (clauses := case.counter("clauses")) and (time := _solving_time(case))
    ]
    if len(found) < _FEWEST_RANKED:
        return None
    sizes, times = zip(*found, strict=True)
    # All that hit a limit share the last rank.
    rho = rank_correlation(sizes, [math.inf if time.censored else time.value for time in times])
    smallest = times[sizes.index(min(sizes))]
    return None if rho is None else Prediction(rho, smallest.value / min(times).value)


def _solving_time(case: Case) -> Sample | None:
    if not case.finished:
        return case.time
    seconds = [run.counters["solve_s"] for run in case.runs if "solve_s" in run.counters]
    return Sample(geometric_mean(seconds)) if seconds else None


def _summary(predictions: list[Prediction]) -> tabular.Record:
    rhos, costs = zip(*predictions, strict=True)
    figures = {"Median ρ": median(rhos), "Least": min(rhos), "Greatest": max(rhos)}
    return {
        "Cells": len(predictions),
        **{heading: Number(f"{rho:.2f}", rho) for heading, rho in figures.items()},
        "Smallest over fastest": Ratio(geometric_mean(costs)),
    }
