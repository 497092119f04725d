"""Naive against Seq on exactly-k of n: the map, the growth curves and the split by phase."""

import math
from collections.abc import Callable, Mapping, Sequence
from statistics import median

from scipy.special import comb

from plots import wording
from plots.cells import Case, group_by
from plots.report.document import Figure, Panel, Section
from plots.report.figures import curves, maps, rows
from plots.report.figures.palette import Palette
from plots.report.sections import caveats
from plots.report.sections import naive_seq_answer as answer
from plots.report.sections.naive_seq_answer import PAIR, Comparison
from plots.report.study import Point, Study
from plots.stats import Sample

_PHASE_COUNTERS = ("encode_s", "load_s", "solve_s")
_N = curves.Scale("n", wording.short_count)

BySolver = Mapping[str, Sequence[Comparison]]


def section(study: Study, palette: Palette) -> Section:
    result = Section("naive-seq", "Naive against Seq")
    grids = study.grids("Exactly")
    solvers = {solver: own for solver, grid in grids.items() if (own := answer.comparisons(grid))}
    if not solvers:
        return result
    result.finding, *details = answer.paragraphs(solvers)
    result.answer = [answer.in_short(solvers)]
    result.picture = next(iter(_maps(dict([answer.main_solver(solvers)]), maps.SHORT_HEIGHT)), None)
    result.add(
        "Exactly k of n literals are to be true. Naive forbids every subset that is too large and"
        " adds no variable; Seq is Sinz's sequential counter. A time is encode + load + solve.",
        _map(solvers),
        *details,
        _growth(solvers, palette),
        wording.sentences(*(_effort(solver, own) for solver, own in solvers.items())),
        _phases(solvers),
        caveats.of(study.of("Exactly")),
    )
    return result


def _maps(solvers: BySolver, height: float) -> list[Panel]:
    return [
        maps.ratio_map(
            f"Naive against Seq on {solver}",
            {pair.point: _tile(pair) for pair in own},
            _seq_is_smaller(own),
            height,
        )
        for solver, own in solvers.items()
        if any(len(pair.cases) == 2 for pair in own)
    ]


def _map(solvers: BySolver) -> Figure:
    caption = (
        "The ratio of the two encodings' times on exactly-k of n. An unmarked coloured tile has a"
        " winner. The line parts the cells where Seq has fewer clauses from those where Naive has."
        " The axes list the measured values, so their steps are uneven."
    )
    return Figure("naive-vs-seq", caption, _maps(solvers, maps.FULL_HEIGHT))


def _tile(pair: Comparison) -> maps.RatioTile:
    if any(case.fault for case in pair.cases) or pair.cell.is_disputed:
        return maps.RatioTile(None, maps.FAULT)
    if pair.ratio is None:
        cases = pair.cell.cases
        unbuilt = [name for name in PAIR if name in cases and cases[name].too_large]
        return maps.RatioTile(
            None, gap=f"{unbuilt[0]} too large" if len(unbuilt) == 1 else "no ratio"
        )
    flag = maps.FLAGS.get(pair.verdict.outcome, maps.BOUND if pair.ratio.censored else None)
    return maps.RatioTile(pair.ratio.estimate, flag)


def _seq_is_smaller(own: Sequence[Comparison]) -> Callable[[Point], bool]:
    """By the measured sizes, and between the measured cells by the encodings' definitions."""
    measured = {pair.point: answer.measured_sizes(pair) for pair in own}

    def is_smaller(point: Point) -> bool:
        n, k = point
        naive, seq = measured.get(point) or (comb(n, k + 1) + comb(n, k - 1), 2 * n * n - n - 2)
        return seq < naive

    return is_smaller


def _slices(own: Sequence[Comparison]) -> dict[str, list[Comparison]]:
    """Cuts through the grid along n: its middle, and the least k that several n share."""
    columns = group_by(own, lambda pair: pair.point[0])
    middle = [min(column, key=lambda pair: -pair.margin) for column in columns.values()]
    halves = [pair for pair in middle if pair.margin == pair.point[0] // 2]
    by_k = group_by(own, lambda pair: pair.point[1])
    least = min(by_k, key=lambda k: (len(by_k[k]) < 2, k))
    slices = {f"k={least}": by_k[least]}
    if len(halves) > 1:
        return {"k=n/2": halves} | slices
    return slices if middle == by_k[least] else {"k nearest n/2": middle} | slices


def _growth(solvers: BySolver, palette: Palette) -> Figure:
    def series(
        own: Sequence[Comparison], value: Callable[[Case], Sample | None]
    ) -> list[curves.Series]:
        return [
            curves.Series(f"{name}, {label}", palette[name], points(cut, name, value), dashes)
            for name in PAIR
            for (label, cut), dashes in zip(_slices(own).items(), curves.DASHES, strict=False)
        ]

    def points(
        cut: Sequence[Comparison], name: str, value: Callable[[Case], Sample | None]
    ) -> list[tuple[float, Sample]]:
        cases = ((pair.point[0], pair.cell.cases.get(name)) for pair in cut)
        return [(n, y) for n, case in cases if case and case.time and (y := value(case))]

    panels: list[Panel] = []
    for solver, own in solvers.items():
        panels += curves.lines(f"Time on {solver}", _N, curves.TIME, series(own, lambda c: c.time))
    clauses = series(
        max(solvers.values(), key=len), lambda case: Sample(case.counter("clauses") or 0)
    )
    panels += curves.lines(
        "Formula size", _N, curves.Scale("clauses", wording.short_count), clauses
    )
    caption = "Growth with n. A curve ends where its formula was not built or not measured."
    return Figure("growth", caption, panels)


def _split(case: Case | None) -> list[float] | None:
    """Seconds by phase, if every run finished and has them."""
    if not case or not case.time or case.time.censored:
        return None
    phases = [seconds for key in _PHASE_COUNTERS if (seconds := case.counter(key)) is not None]
    return phases if len(phases) == len(_PHASE_COUNTERS) and any(phases) else None


def _effort(solver: str, own: Sequence[Comparison]) -> str:
    shares = []
    for name in PAIR:
        splits = (_split(pair.cell.cases.get(name)) for pair in own)
        if solving := [split[-1] / math.fsum(split) for split in splits if split]:
            shares.append(f"{wording.percent(median(solving))} of {name}'s time")
    parts = [f"solving is {wording.listed(shares)} in the median cell"] if shares else []
    if conflicts := answer.conflicts(own):
        runs = wording.plural(len(conflicts), "finished run")
        parts.append(
            f"the solver did no search in {conflicts.count(0):,} of {runs}, and the most"
            f" conflicts in one were {wording.count(max(conflicts))}"
            if any(conflicts)
            else f"the solver did no search: it met no conflict in {runs}"
        )
    return f"On {solver}, {'; '.join(parts)}." if parts else ""


def _phases(solvers: BySolver) -> Figure:
    panels = []
    for solver, own in solvers.items():
        cut = next(iter(_slices(own).values()))
        splits = {
            pair.point: {name: _split(pair.cell.cases.get(name)) for name in PAIR} for pair in cut
        }
        # The cells in which most encodings finished, and then the largest in which any did.
        finished = {point: sum(map(bool, own.values())) for point, own in splits.items()}
        fullest = [point for point in splits if finished[point] == max(finished.values())]
        largest = max(splits, key=lambda point: (finished[point] > 0, point))
        shown = sorted({fullest[0], fullest[len(fullest) // 2], fullest[-1], largest})
        phases = {
            f"{name} n={n} k={k}": split
            for name in PAIR
            for n, k in shown
            if (split := splits[n, k][name])
        }
        if phases:
            panels.append(rows.phase_bars(f"Phases on {solver}", phases))
    caption = "Where the time goes: each phase's median, and their sum at the right."
    return Figure("phases", caption, panels)
