"""Panels of lines and points."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from matplotlib.ticker import MaxNLocator

from plots import wording
from plots.report.document import Panel
from plots.report.figures.canvas import Canvas, Spelling, shorten
from plots.report.figures.palette import INK, Look, nth_look
from plots.report.scores import VIRTUAL_BEST, Score
from plots.results import Bounds
from plots.stats import RESOLUTION, Sample

CACTUS_CAPTION = (
    "Cactus plots: how many instances each contender solves within a time; lower and further right"
    " is better. Each replicate counts as a share of its instance. The virtual best takes the"
    " fastest run of every replicate, so noise alone puts it ahead. A contender with a star was"
    " not run on, or too large for, some instances, which also makes its curve end early. Of many"
    " contenders, the best five and the last are drawn; the table has them all."
)
# More points than this to a line add bytes and nothing that the eye can see.
_MOST_POINTS = 24
# More curves than this cannot be told apart.
_MOST_CURVES = 7
# An optimisation's time axis spans at most this factor.
_LONGEST_SPAN = 1e4


class Scale(NamedTuple):
    label: str
    spell: Spelling
    is_log: bool = True


TIME = Scale("time", wording.seconds)
Points = Sequence[tuple[float, Sample]]
# A label, its look and its points.
Series = tuple[str, Look, Points]


def lines(title: str, x: Scale, y: Scale, series: Iterable[Series]) -> Panel | None:
    canvas = _drawn(Canvas(title, x.label, y.label), series)
    if not canvas.data:
        return None
    canvas.log_scale("y", y.spell)
    if x.is_log:
        canvas.log_scale("x", x.spell)
    else:
        canvas.axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        canvas.axes.xaxis.set_major_formatter(lambda value, _: x.spell(value))
    return canvas.finish()


def timeline(title: str, stops: Sequence[str], y: Scale, series: Iterable[Series]) -> Panel | None:
    """As `lines`, with each x an index into `stops`."""
    canvas = _drawn(Canvas(title, "", y.label), series)
    if not canvas.data:
        return None
    canvas.log_scale("y", y.spell, least_decades=0.1)
    shown = range(len(stops) - 1, -1, -math.ceil(len(stops) / 16))
    canvas.axes.set_xticks(shown, [shorten(stops[index], 10) for index in shown], rotation=90)
    canvas.below = 64
    return canvas.finish()


def _drawn(canvas: Canvas, series: Iterable[Series]) -> Canvas:
    cut_short = []
    for label, look, given in series:
        if points := sorted((x, y) for x, y in given if y.value > 0):
            xs, ys = [x for x, _ in points], [y.value for _, y in points]
            every = math.ceil(len(points) / _MOST_POINTS)
            canvas.axes.plot(xs, ys, markevery=every, markersize=3.5, **look.line)
            canvas.key(label, **look.line)
            for x, y in points:
                canvas.record(label, x, y.value, y.censored)
            cut_short.append((look, [(x, y.value) for x, y in points if y.censored]))
    for look, bounds in cut_short:
        canvas.bounds(bounds, look)
    return canvas


def scatter(across: str, up: str, points: Mapping[str, tuple[Sample, Sample]]) -> Panel | None:
    """Two contenders' times on each named instance."""
    if not points:
        return None
    canvas = Canvas(f"{up} against {across}", shorten(across, 44), shorten(up, 38), height=220)
    places = []
    for name, (x, y) in points.items():
        is_bound = x.censored or y.censored
        places.append((max(x.value, RESOLUTION), max(y.value, RESOLUTION), is_bound))
        canvas.data.append(
            {"model": name, across: x.value, up: y.value, "note": "cut off" * is_bound}
        )
    ends = [end(end(x, y) for x, y, _ in places) for end in (min, max)]
    canvas.axes.plot(ends, ends, color=INK, lw=0.8)
    canvas.marks([(x, y) for x, y, is_bound in places if not is_bound], nth_look(1))
    canvas.bounds([(x, y) for x, y, is_bound in places if is_bound], nth_look(1))
    for axis in "yx":
        canvas.log_scale(axis, wording.seconds)
    return canvas.finish()


def cactus(title: str, scores: Sequence[Score], look_of: Callable[[str], Look]) -> Panel | None:
    if not any(score.solved for score in scores):
        return None
    canvas = Canvas(title, "instances solved", "time", height=190)
    if len(scores) > _MOST_CURVES:
        scores = [*scores[: _MOST_CURVES - 1], scores[-1]]
    for score in scores:
        if score.name == VIRTUAL_BEST:
            line = {"color": INK, "linewidth": 2.2, "zorder": 1.9}
        else:
            line = look_of(score.name).line | {"linewidth": 1.1}
        if solved := score.solved:
            counts, last = list(accumulate(share for _, share in solved)), len(solved) - 1
            kept = sorted({last * step // _MOST_POINTS for step in range(_MOST_POINTS + 1)})
            points = [(counts[index], max(solved[index][0], RESOLUTION)) for index in kept]
            for point in points:
                canvas.record(score.name, *point)
            ends = sorted({len(kept) // 2, len(kept) - 1})
            canvas.axes.plot(*zip(*points, strict=True), markevery=ends, **line)
        canvas.key(score.name if score.complete else f"{score.name}*", **line)
    canvas.log_scale("y", wording.seconds)
    canvas.axes.set_xlim(0, len(scores[0].samples) * 1.03)
    canvas.axes.xaxis.set_major_locator(MaxNLocator(8, integer=True))
    return canvas.finish()


def cost_against_time(
    title: str, traces: Mapping[str, Sequence[Bounds]], look_of: Callable[[str], Look]
) -> Panel:
    """An optimisation's two bounds. Each trace ends where its run did."""
    canvas = Canvas(title, "time", "cost")
    # A trace begins at 0, which a logarithmic axis does not have.
    moments = (one.seconds for trace in traces.values() for one in trace)
    start = min(filter(None, moments), default=RESOLUTION)
    start = max(start, max(trace[-1].seconds for trace in traces.values()) / _LONGEST_SPAN)
    for name, trace in traces.items():
        canvas.key_marker(name, look := look_of(name))
        for side, dashes in (("cost", "-"), ("proved", "--")):
            steps = ((max(one.seconds, start), getattr(one, side)) for one in trace)
            if points := [(x, y) for x, y in steps if y is not None]:
                xs, ys = zip(*points, strict=True)
                canvas.axes.plot(xs, ys, color=look.colour, ls=dashes, drawstyle="steps-post")
                canvas.marks(points[-1:], look)
            for point in points:
                canvas.record(f"{name}, {side}", *point)
    canvas.key("best solution", color=INK)
    canvas.key("proved bound", color=INK, linestyle="--")
    canvas.log_scale("x", wording.seconds)
    canvas.axes.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    canvas.axes.yaxis.set_major_formatter(lambda value, _: wording.short_count(value))
    return canvas.finish()
