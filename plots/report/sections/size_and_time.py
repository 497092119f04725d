"""Whether the smaller formula is also the one that is solved sooner."""

import math
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from plots import wording
from plots.cells import Case, Cell, group_by
from plots.report import tabular
from plots.report.commands import is_compared
from plots.report.document import Entry, Number, Table
from plots.report.study import AUTO, NATIVE, Study, by_answer
from plots.stats import Sample, geometric_mean, rank_correlation

# Fewer encodings give a rank correlation that says little.
_FEWEST_RANKED = 4


class Ranked(NamedTuple):
    """One cell's encodings: their clauses and the solver's time."""

    clauses: Sequence[float]
    times: Sequence[Sample]

    @property
    def correlation(self) -> float | None:
        # All that hit a limit share the last rank.
        times = [math.inf if time.censored else time.value for time in self.times]
        return rank_correlation(self.clauses, times)

    @property
    def smallest_over_fastest(self) -> float:
        smallest = self.times[self.clauses.index(min(self.clauses))]
        return smallest.value / min(time.value for time in self.times)


# By workloads, solver and answer.
Groups = dict[tuple[str, str, str], list[Ranked]]


def _solving_time(case: Case) -> Sample | None:
    if case.time and case.time.censored:
        return case.time
    seconds = [run.counters["solve_s"] for run in case.runs if "solve_s" in run.counters]
    return Sample(geometric_mean(seconds)) if case.time and seconds else None


def _ranked(cell: Cell) -> Ranked | None:
    """Leaves out Auto, whose probe does part of the solving before there is a formula."""
    found = [
        (clauses, time)
        for name, case in cell.contenders.items()
        if name not in (NATIVE, AUTO)
        and (clauses := case.counter("clauses"))
        and (time := _solving_time(case))
    ]
    if len(found) < _FEWEST_RANKED:
        return None
    ranked = Ranked(*zip(*found, strict=True))
    return None if ranked.correlation is None else ranked


def groups_of(study: Study) -> Groups:
    cells = [
        cell
        for cell in study.cells
        if cell.name.workload not in ("Hidato", "Encode")
        and not cell.name.factors
        and not cell.optimizes
        and cell.name.solver == cell.name.plain_solver
        and not is_compared(cell)
    ]
    groups: Groups = {}
    kinds = group_by(cells, lambda cell: "Exactly" if cell.name.workload == "Exactly" else "Search")
    for kind, members in sorted(kinds.items(), reverse=True):
        for solver, own in study.by_solver(members).items():
            for answer, same in by_answer(own).items():
                if ranked := [one for cell in same if (one := _ranked(cell))]:
                    groups[kind, solver, answer] = ranked
    return groups


def _correlations(ranked: Sequence[Ranked]) -> list[float]:
    return [rho for one in ranked if (rho := one.correlation) is not None]


def finding(groups: Groups) -> str:
    parts = []
    for answer, name in wording.ANSWER_NAMES.items():
        searched = (own for key, own in groups.items() if (key[0], key[2]) == ("Search", answer))
        if rhos := [rho for own in searched for rho in _correlations(own)]:
            parts.append(f"{median(rhos):.2f} ({name}, {wording.plural(len(rhos), 'cell')})")
    return (
        "The median rank correlation of clauses with solving time, 1 if size predicts it and 0 if"
        f" not, is {wording.listed(parts)}."
    ) * bool(parts)


def table(groups: Groups) -> Table:
    rows: list[list[Entry]] = []
    for (kind, solver, answer), ranked in groups.items():
        rhos = _correlations(ranked)
        rows.append(
            [
                *(kind, solver, answer or "unknown", tabular.count(len(ranked))),
                *(Number(f"{rho:.2f}", rho) for rho in (median(rhos), min(rhos), max(rhos))),
                tabular.factor(geometric_mean(one.smallest_over_fastest for one in ranked)),
            ]
        )
    columns = (
        *("Workloads", "Solver", "Answer", "Cells", "Median ρ", "Least", "Greatest"),
        "Smallest over fastest",
    )
    caption = (
        "Spearman's ρ between the encodings' clauses and their solving times, within each cell that"
        f" has {_FEWEST_RANKED} or more. Search is every workload but Exactly. The last column is"
        " what choosing the smallest formula cost in solving time; noise alone lifts it above 1."
    )
    return Table("size-and-time", caption, columns, rows)
