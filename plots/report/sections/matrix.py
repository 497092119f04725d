"""Every contender on every one of the user's models: the tables and figures of a paper."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from statistics import fmean

from plots import wording
from plots.cells import CONFIRM, SCREEN, Case, Cell, agreed_answer
from plots.names import CellName, decode
from plots.report import scores, tabular
from plots.report.document import FASTEST, Block, Entry, Figure, Number, Table
from plots.report.figures import curves
from plots.report.figures.palette import Look, nth_look
from plots.report.sections import optimization
from plots.report.study import Study
from plots.results import CENSORED, CHECKED, FAULTS, Run
from plots.stats import geometric_mean

Cases = Mapping[str, Case]
_MOST_PANELS = 8


class Matrix:
    """Of a race it holds the final alone, as the screen's runs were few and cut short."""

    def __init__(self, study: Study) -> None:
        cells = [
            one for one in study.of("Model") if CONFIRM in one.stages or SCREEN not in one.stages
        ]
        solvers = list(study.by_solver(cells))
        self.cases: dict[CellName, dict[str, Case]] = {}
        for cell in cells:
            own = self.cases.setdefault(replace(cell.name.without("order"), solver=""), {})
            solver = study.solver_of(cell) * (len(solvers) > 1)
            for encoding, case in cell.judged.items():
                stated = case.runs[0].contender * (len(study.files) == 1)
                own[stated or _name(cell, encoding, solver)] = case
        self.ranking = scores.score(dict(self.cases.items()))
        unranked = (name for own in self.cases.values() for name in own)
        self.names = list(dict.fromkeys([*(one.name for one in self.ranking[1:]), *unranked]))
        self.is_race = any(CONFIRM in cell.stages for cell in cells)
        self.optimizes = any(cell.optimizes for cell in cells)
        self.has_proofs = any(run.proof for cell in cells for run in cell.runs)
        limits = {cell.setting.timeout_s for cell in cells}
        limit = limits.pop() if len(limits) == 1 else None
        self.where = (
            f"{wording.plural(len(self.cases), 'model')} with {wording.listed(solvers)}"
            + (f", {wording.seconds(limit)} a run" if limit else "")
            + ", in the race's final" * self.is_race
        )

    def look(self, name: str) -> Look:
        return nth_look(self.names.index(name))


def blocks(matrix: Matrix, advised: str = "") -> list[Block]:
    if not matrix.ranking:
        return []
    found: list[Block] = [_summary(matrix), _times(matrix), _costs(matrix, advised)]
    return [*found, _cactus(matrix), _scatter(matrix)] if len(matrix.cases) > 1 else found


def _name(cell: Cell, encoding: str, solver: str) -> str:
    order = cell.name.get("order")
    return decode(encoding) + f"/{order}" * bool(order) + f" on {solver}" * bool(solver)


def _fastest(cases: Cases) -> str | None:
    times = {n: one.time.value for n, one in cases.items() if one.time and not one.time.censored}
    return min(times, key=times.__getitem__) if times else None


def _proof(case: Case) -> str:
    """Replicates share one proof."""
    return max(run.proof for run in case.runs)


def _cost(run: Run) -> float | None:
    return run.outcome.cost if run.outcome and run.label not in FAULTS else None


def _best_cost(cases: Cases) -> float | None:
    runs = [run for case in cases.values() for run in case.runs if _cost(run) is not None]
    choose = max if any(run.maximizes for run in runs) else min
    return choose((_cost(run) or 0 for run in runs), default=None)


def _score(case: Case, best: float) -> float:
    """For costs of 0 or more that are minimised, this is the MaxSAT Evaluation's score."""
    size = 1 + abs(best)
    costs = map(_cost, case.runs)
    return fmean(0 if cost is None else size / (size + abs(cost - best)) for cost in costs)


def _summary(matrix: Matrix) -> Table:
    wins = Counter(map(_fastest, matrix.cases.values()))
    bests = {model: _best_cost(cases) for model, cases in matrix.cases.items()}
    by_name = {one.name: one for one in matrix.ranking}
    rows: list[list[Entry]] = []
    for name in [scores.VIRTUAL_BEST, *matrix.names]:
        own = {model: cases[name] for model, cases in matrix.cases.items() if name in cases}
        sizes = [size for case in own.values() if (size := case.counter("clauses"))]
        marks = [_score(own[m], best) for m in own if (best := bests[m]) is not None]
        score: Entry = Number(f"{fmean(marks):.3f}", fmean(marks)) if marks else wording.NONE
        rows.append(
            [
                name,
                *scores.entries(by_name.get(name), matrix.ranking[0]),
                tabular.count(wins[name] if own else None),
                tabular.count(round(geometric_mean(sizes)) if sizes else None),
            ]
        )
        checked = sum(_proof(case) == CHECKED for case in own.values()) if own else None
        rows[-1] += [score] * matrix.optimizes + [tabular.count(checked)] * matrix.has_proofs
    caption = wording.sentences(
        f"Each contender on {matrix.where}. Solved counts",
        "proved optima," if matrix.optimizes else "answers,",
        "each replicate as a share of its model. PAR-2 is the mean time, with twice the limit for a"
        " run that did not finish; in brackets it covers fewer models. The virtual best takes the"
        " fastest run of each replicate. Clauses are a geometric mean over the formulas built.",
        "A run's score is (1 + |b|) / (1 + |b| + |c − b|) for its cost c and the best cost b that"
        " any run found, or 0 without a solution." * matrix.optimizes,
        "Checked counts the models on which VeriPB confirmed its answer." * matrix.has_proofs,
    )
    columns = ["Contender", "Solved", "PAR-2", "Over best", "Fastest on", "Clauses"]
    columns += ["Score"] * matrix.optimizes + ["Checked"] * matrix.has_proofs
    return Table("contenders", caption, columns, rows)


def _entry(case: Case | None, is_fastest: bool) -> Entry:
    if not case or not case.time:
        return tabular.case(case)
    text, note = wording.time(case.time), ""
    if stopped := [run for run in case.runs if run.label in CENSORED]:
        note = stopped[0].label
        if len(stopped) < len(case.runs):
            note = f"{len(stopped)} of {len(case.runs)} {note}"
        if (cost := _best_cost({"": case})) is not None:
            note += f", cost {cost}"
        text = note if len(stopped) == len(case.runs) else f"{text} ({note})"
    text += "*" * is_fastest + "†" * (_proof(case) == CHECKED)
    return Number(text, case.time.value, FASTEST if is_fastest else note, "s", _proof(case))


def _answer(cases: Cases) -> str:
    runs = [run for case in cases.values() for run in case.runs if run.label not in FAULTS]
    if (best := _best_cost(cases)) is None:
        return agreed_answer(runs) or wording.NONE
    return f"{'optimum' if any(run.optimum == best for run in runs) else 'best found'} {best}"


def _times(matrix: Matrix) -> Table:
    rows: list[list[Entry]] = []
    for model, cases in matrix.cases.items():
        fastest = _fastest(cases)
        entries = (_entry(cases.get(name), name == fastest) for name in matrix.names)
        rows.append([wording.instance(model), _answer(cases), *entries])
    caption = (
        f"The time of each contender on {matrix.where}: the geometric mean of its replicates. A"
        " star marks the fastest on a model, which need not be shown to be faster than the next."
    ) + " A dagger marks an answer whose proof VeriPB has checked." * matrix.has_proofs
    columns = ["Model", "Answer", *matrix.names]
    return Table("times", caption, columns, rows, is_listing=True, is_matrix=len(rows) > 1)


def _cactus(matrix: Matrix) -> Figure:
    panels = curves.cactus("Models solved", matrix.ranking, lambda name: (matrix.look(name), "-"))
    return Figure("model-cactus", f"On {matrix.where}. {curves.CACTUS_CAPTION}", panels)


def _scatter(matrix: Matrix) -> Figure:
    if len(matrix.names) < 2:
        return Figure("model-scatter", "", [])
    first, second = matrix.names[:2]
    points = {
        wording.instance(model): (x, y)
        for model, cases in matrix.cases.items()
        if first in cases and second in cases
        if (x := cases[first].time) and (y := cases[second].time)
    }
    caption = (
        f"{first} against {second}, the two of least PAR-2, on {matrix.where}. Each point is a"
        f" model; above the line, {first} is the faster."
    )
    return Figure("model-scatter", caption, curves.scatter(first, second, points))


def _costs(matrix: Matrix, advised: str) -> Figure:
    models = list(matrix.cases.items())[: _MOST_PANELS * matrix.optimizes]
    panels = [
        panel
        for model, cases in models
        for panel in optimization.panels(wording.instance(model), cases, matrix.look, advised)
    ]
    caption = wording.sentences(
        optimization.CAPTION,
        f"The recommendation, {advised}, is among them." * bool(advised),
        f"These are the first {len(models)} of {matrix.where}." * (len(matrix.cases) > len(models)),
    )
    return Figure("model-costs", caption, panels)
