"""Naive against Seq on exactly-k of n: the map, the growth curves and the split by phase."""

from collections.abc import Callable, Iterator, Sequence

from scipy.special import comb

from plots import wording
from plots.cells import Case, group_by
from plots.report.document import Figure, Panel, Section
from plots.report.figures import curves, maps, rows
from plots.report.sections import caveats
from plots.report.sections import naive_seq_answer as answer
from plots.report.sections.naive_seq_answer import PAIR, BySolver, Comparison
from plots.report.study import Point, Study
from plots.stats import Sample

_N = curves.Scale("n", wording.short_count)


def section(study: Study) -> Section | None:
    grids = study.grids("Exactly")
    solvers = {solver: own for solver, grid in grids.items() if (own := answer.comparisons(grid))}
    if not solvers:
        return None
    main = max(solvers, key=lambda solver: len(answer.contested(solvers[solver])))
    result = Section("naive-seq", "Naive against Seq", answer.headline(solvers))
    result.answer = [answer.in_short(main, solvers[main])]
    result.picture = _map(main, solvers[main], maps.SHORT_HEIGHT)
    caption = (
        "The ratio of the two encodings' times on exactly-k of n. An unmarked coloured tile has a"
        " winner. The line parts the cells where Seq has fewer clauses from those where Naive has."
        " The axes list the measured values, so their steps are uneven."
    )
    result.add(
        "Exactly k of n literals are to be true. Naive forbids every subset that is too large and"
        " adds no variable; Seq is Sinz's sequential counter. A time is encode + load + solve.",
        Figure("naive-vs-seq", caption, (_map(*one, maps.FULL_HEIGHT) for one in solvers.items())),
        *answer.details(solvers),
        _growth(study, solvers),
        Figure(
            "phases",
            "Where the time goes: each phase's median, and their sum at the right.",
            (_phases(*one) for one in solvers.items()),
        ),
        caveats.of(study.of("Exactly")),
    )
    return result


def _map(solver: str, own: Sequence[Comparison], height: float) -> Panel | None:
    if not any(len(pair.cases) == 2 for pair in own):
        return None
    sizes = {pair.point: pair.sizes for pair in own}

    def seq_is_smaller(point: Point) -> bool:
        """By the measured sizes, and between the measured cells by the encodings' definitions."""
        n, k = point
        naive, seq = sizes.get(point) or (comb(n, k + 1) + comb(n, k - 1), 2 * n * n - n - 2)
        return seq < naive

    tiles = {pair.point: _tile(pair) for pair in own}
    return maps.ratio_map(f"Naive against Seq on {solver}", tiles, seq_is_smaller, height)


def _tile(pair: Comparison) -> maps.RatioTile:
    if any(case.fault for case in pair.cases.values()) or pair.cell.is_disputed:
        return maps.RatioTile(None, maps.FAULT)
    if ratio := pair.cell.ratio(*PAIR) if pair.is_contested else None:
        flag = maps.FLAGS.get(pair.verdict.outcome, maps.BOUND if ratio.censored else None)
        return maps.RatioTile(ratio.estimate, flag)
    unbuilt = [name for name, case in pair.cases.items() if case.too_large]
    return maps.RatioTile(None, gap=f"{unbuilt[0]} too large" if len(unbuilt) == 1 else "no ratio")


def _slices(own: Sequence[Comparison]) -> dict[str, list[Comparison]]:
    """Cuts through the grid along n: its middle, and the least k that several n share."""
    columns = group_by(own, lambda pair: pair.n)
    middle = [max(column, key=lambda pair: pair.margin) for column in columns.values()]
    halves = [pair for pair in middle if pair.margin == pair.n // 2]
    by_k = group_by(own, lambda pair: pair.k)
    least = min(by_k, key=lambda k: (len(by_k[k]) < 2, k))
    slices = {f"k={least}": by_k[least]}
    if len(halves) > 1:
        return {"k=n/2": halves} | slices
    return slices if middle == by_k[least] else {"k nearest n/2": middle} | slices


def _growth(study: Study, solvers: BySolver) -> Figure:
    def series(
        own: Sequence[Comparison], value: Callable[[Case], Sample | None]
    ) -> Iterator[curves.Series]:
        for name in PAIR:
            for (label, cut), dashes in zip(_slices(own).items(), ("-", "--"), strict=False):
                built = (pair for pair in cut if name in pair.cell.times)
                points = [(pair.n, y) for pair in built if (y := value(pair.cases[name]))]
                yield f"{name}, {label}", study.look(name)._replace(dashes=dashes), points

    panels = [
        curves.lines(f"Time on {solver}", _N, curves.TIME, series(own, lambda case: case.time))
        for solver, own in solvers.items()
    ]
    sizes = series(max(solvers.values(), key=len), lambda c: Sample(c.counter("clauses") or 0))
    panels.append(curves.lines("Formula size", _N, curves.Scale("clauses", _N.spell), sizes))
    caption = "Growth with n. A curve ends where its formula was not built or not measured."
    return Figure("growth", caption, panels)


def _split(case: Case | None) -> list[float] | None:
    """Seconds by phase, if every run finished and has them."""
    if not case or not case.finished:
        return None
    phases = [seconds for one in rows.PHASES if (seconds := case.counter(f"{one}_s")) is not None]
    return phases if len(phases) == len(rows.PHASES) and any(phases) else None


def _phases(solver: str, own: Sequence[Comparison]) -> Panel | None:
    cut = next(iter(_slices(own).values()))
    splits = {pair.point: {name: _split(pair.cases.get(name)) for name in PAIR} for pair in cut}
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
    return rows.phase_bars(f"Phases on {solver}", phases) if phases else None
