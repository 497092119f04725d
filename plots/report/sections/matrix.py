"""Every contender on every one of the user's models: the tables and figures of a paper."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from statistics import fmean

from plots import wording
from plots.cells import CONFIRM, SCREEN, Case, agreed_answer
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


class Matrix:
    """Of a race it holds the final alone, as the screen's runs were few and cut short."""

    def __init__(self, study: Study) -> None:
        cells = [c for c in study.of("Model") if CONFIRM in c.stages or SCREEN not in c.stages]
        solvers = list(study.by_solver(cells))
        self.cases: dict[CellName, dict[str, Case]] = {}
        for cell in cells:
            own = self.cases.setdefault(replace(cell.name.without("order"), solver=""), {})
            order = cell.name.get("order")
            ending = f"/{order}" * bool(order) + f" on {study.solver_of(cell)}" * (len(solvers) > 1)
            for encoding, case in cell.judged.items():
                stated = case.runs[0].contender * (len(study.files) == 1)
                own[stated or decode(encoding) + ending] = case
        self.ranking = scores.score(self.cases)
        unranked = (name for own in self.cases.values() for name in own)
        self.names = list(dict.fromkeys([*self.ranking, *unranked]))[1:]
        self.optimizes = any(cell.optimizes for cell in cells)
        self.has_proofs = any(run.proof for cell in cells for run in cell.runs)
        limits = {cell.setting.timeout_s for cell in cells}
        limit = limits.pop() if len(limits) == 1 else None
        self.where = (
            f"{wording.plural(len(self.cases), 'model')} with {wording.listed(solvers)}"
            + (f", {wording.seconds(limit)} a run" if limit else "")
            + ", in the race's final" * any(CONFIRM in cell.stages for cell in cells)
        )

    def blocks(self, advised: str) -> list[Block]:
        if not self.ranking:
            return []
        found: list[Block] = [self._summary(), self._times(), self._costs(advised)]
        if len(self.cases) > 1:
            found += [self._cactus(), self._scatter() if len(self.names) > 1 else ""]
        return found

    def _look(self, name: str) -> Look:
        return nth_look(self.names.index(name))

    def _summary(self) -> Table:
        wins = Counter(map(_fastest, self.cases.values()))
        bests = {model: _best_cost(cases.values()) for model, cases in self.cases.items()}
        rows = []
        for name in [scores.VIRTUAL_BEST, *self.names]:
            own = {model: cases[name] for model, cases in self.cases.items() if name in cases}
            solved, par2, over_best = scores.figures(self.ranking, name)
            sizes = [size for case in own.values() if (size := case.counter("clauses"))]
            marks = [_score(own[m], best) for m in own if (best := bests[m]) is not None]
            checked = sum(_proof(case) == CHECKED for case in own.values())
            rows.append(
                {
                    "Contender": name,
                    "Solved": solved,
                    "PAR-2": par2,
                    "Over best": over_best,
                    "Fastest on": wins[name] if own else None,
                    "Clauses": round(geometric_mean(sizes)) if sizes else None,
                    "Score": Number(f"{fmean(marks):.3f}", fmean(marks)) if marks else None,
                    "Checked": checked if own and self.has_proofs else None,
                }
            )
        caption = wording.sentences(
            f"Each contender on {self.where}. Solved counts",
            "proved optima," if self.optimizes else "answers,",
            "each replicate as a share of its model. PAR-2 is the mean time, with twice the limit"
            " for a run that did not finish; in brackets it covers fewer models. The virtual best"
            " takes the fastest run of each replicate. Clauses are a geometric mean over the"
            " formulas built.",
            "A run's score is (1 + |b|) / (1 + |b| + |c − b|) for its cost c and the best cost b"
            " that any run found, or 0 without a solution." * self.optimizes,
            "Checked counts the models on which VeriPB confirmed its answer." * self.has_proofs,
        )
        optional = ["Checked"] if self.optimizes else ["Checked", "Score"]
        return tabular.table("contenders", caption, rows, optional)

    def _times(self) -> Table:
        rows = []
        for model, cases in self.cases.items():
            fastest = _fastest(cases)
            entries = (_entry(cases.get(name), name == fastest) for name in self.names)
            rows.append([wording.instance(model), _answer(cases), *entries])
        caption = (
            f"The time of each contender on {self.where}: the geometric mean of its replicates. A"
            " star marks the fastest on a model, which need not be shown to be faster than the"
            " next."
        ) + " A dagger marks an answer whose proof VeriPB has checked." * self.has_proofs
        # Not by headings, as a contender may be called anything.
        columns = ["Model", "Answer", *self.names]
        return Table("times", caption, columns, rows, is_listing=True, is_matrix=len(rows) > 1)

    def _cactus(self) -> Figure:
        panel = curves.cactus("Models solved", list(self.ranking.values()), self._look)
        return Figure("model-cactus", f"On {self.where}. {curves.CACTUS_CAPTION}", [panel])

    def _scatter(self) -> Figure:
        first, second = self.names[:2]
        points = {
            wording.instance(model): (x, y)
            for model, cases in self.cases.items()
            if first in cases and second in cases
            if (x := cases[first].time) and (y := cases[second].time)
        }
        caption = (
            f"{first} against {second}, the two of least PAR-2, on {self.where}. Each point is a"
            f" model; above the line, {first} is the faster."
        )
        return Figure("model-scatter", caption, [curves.scatter(first, second, points)])

    def _costs(self, advised: str) -> Figure:
        models = list(self.cases)[: optimization.MOST_PANELS * self.optimizes]
        panels = (
            optimization.panel(wording.instance(model), self.cases[model], self._look, advised)
            for model in models
        )
        own = (self.cases[model].get(advised) for model in models)
        is_drawn = all(case and case.time and any(r.outcome for r in case.runs) for case in own)
        caption = wording.sentences(
            optimization.CAPTION,
            f"The recommendation, {advised}, is among them." * is_drawn,
            f"These are the first {len(models)} of {self.where}." * (len(self.cases) > len(models)),
        )
        return Figure("model-costs", caption, panels)


def _fastest(cases: Cases) -> str | None:
    times = {name: case.time for name, case in cases.items() if case.time and case.finished}
    return min(times, key=times.__getitem__) if times else None


def _proof(case: Case) -> str:
    """Replicates share one proof."""
    return max(run.proof for run in case.runs)


def _cost(run: Run) -> float | None:
    return run.outcome.cost if run.outcome and run.label not in FAULTS else None


def _best_cost(cases: Iterable[Case]) -> float | None:
    runs = [run for case in cases for run in case.runs if _cost(run) is not None]
    choose = max if any(run.maximizes for run in runs) else min
    return choose((_cost(run) or 0 for run in runs), default=None)


def _score(case: Case, best: float) -> float:
    """For costs of 0 or more that are minimised, this is the MaxSAT Evaluation's score."""
    size = 1 + abs(best)
    costs = map(_cost, case.runs)
    return fmean(0 if cost is None else size / (size + abs(cost - best)) for cost in costs)


def _entry(case: Case | None, is_fastest: bool) -> Entry:
    if not case or not case.time:
        return tabular.entry(case)
    text, note = wording.time(case.time), ""
    if stopped := [run for run in case.runs if run.label in CENSORED]:
        note = stopped[0].label
        if len(stopped) < len(case.runs):
            note = f"{len(stopped)} of {len(case.runs)} {note}"
        if (cost := _best_cost([case])) is not None:
            note += f", cost {cost}"
        text = note if len(stopped) == len(case.runs) else f"{text} ({note})"
    text += "*" * is_fastest + "†" * (_proof(case) == CHECKED)
    return Number(text, case.time.value, FASTEST if is_fastest else note, "s", _proof(case))


def _answer(cases: Cases) -> str:
    runs = [run for case in cases.values() for run in case.runs if run.label not in FAULTS]
    if (best := _best_cost(cases.values())) is None:
        return agreed_answer(runs) or wording.NONE
    return f"{'optimum' if any(run.optimum == best for run in runs) else 'best found'} {best}"
