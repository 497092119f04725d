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
from plots.stats import RESOLUTION, Sample

DASHES = ("-", "--", ":", "-.")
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


class Scale(NamedTuple):
    label: str
    spell: Spelling
    is_log: bool = True


TIME = Scale("time", wording.seconds)


class Series(NamedTuple):
    """With no `dashes`, the points are not joined."""

    label: str
    look: Look
    points: Sequence[tuple[float, Sample]]
    dashes: str = "-"


def lines(title: str, x: Scale, y: Scale, series: Iterable[Series]) -> list[Panel]:
    """One panel, or none if there is nothing to draw."""
    canvas = Canvas(title, x.label, y.label)
    if not _draw(canvas, series):
        return []
    canvas.log_scale("y", y.spell)
    if x.is_log:
        canvas.log_scale("x", x.spell)
    else:
        canvas.axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        canvas.axes.xaxis.set_major_formatter(lambda value, _: x.spell(value))
    return [canvas.finish()]


def timeline(title: str, stops: Sequence[str], y: Scale, series: Iterable[Series]) -> list[Panel]:
    """As `lines`, with each x an index into `stops`."""
    canvas = Canvas(title, "", y.label)
    if not _draw(canvas, series):
        return []
    canvas.log_scale("y", y.spell, least_decades=0.1)
    shown = range(len(stops) - 1, -1, -math.ceil(len(stops) / 16))
    canvas.axes.set_xticks(shown, [shorten(stops[index], 10) for index in shown], rotation=90)
    canvas.below = 64
    return [canvas.finish()]


def _draw(canvas: Canvas, all_series: Iterable[Series]) -> bool:
    cut_short = []
    drawn = False
    for series in all_series:
        points = sorted((x, y) for x, y in series.points if y.value > 0)
        if not points:
            continue
        drawn, look = True, series.look
        xs, ys = [x for x, _ in points], [y.value for _, y in points]
        style = {"color": look.colour, "marker": look.marker, "linestyle": series.dashes}
        every = math.ceil(len(points) / _MOST_POINTS) if series.dashes else 1
        canvas.axes.plot(xs, ys, markevery=every, markersize=3.5, **style)
        canvas.key(series.label, **style)
        for x, y in points:
            canvas.record(series.label, x, y.value, y.censored)
        cut_short.append((look, [(x, y.value) for x, y in points if y.censored]))
    for look, bounds in cut_short:
        canvas.bounds(bounds, look)
    return drawn


def scatter(across: str, up: str, points: Mapping[str, tuple[Sample, Sample]]) -> list[Panel]:
    """Two contenders' times on each named instance."""
    if not points:
        return []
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
    return [canvas.finish()]


def cactus(
    title: str, scores: Sequence[Score], style: Callable[[str], tuple[Look, str]]
) -> list[Panel]:
    """`style` gives a contender's look and dashes."""
    if not any(score.solved for score in scores):
        return []
    canvas = Canvas(title, "instances solved", "time", height=190)
    if len(scores) > _MOST_CURVES:
        scores = [*scores[: _MOST_CURVES - 1], scores[-1]]
    for score in scores:
        solved = score.solved
        steps = list(accumulate(share for _, share in solved))
        last = len(solved) - 1
        kept = sorted({last * i // _MOST_POINTS for i in range(_MOST_POINTS + 1)}) if solved else []
        if score.name == VIRTUAL_BEST:
            line = {"color": INK, "linewidth": 2.2, "zorder": 1.9}
        else:
            look, dashes = style(score.name)
            line = {"color": look.colour, "marker": look.marker, "ls": dashes, "linewidth": 1.1}
        if solved:
            times = [max(solved[index][0], RESOLUTION) for index in kept]
            for index, time in zip(kept, times, strict=True):
                canvas.record(score.name, steps[index], time)
            ends = sorted({len(kept) // 2, len(kept) - 1})
            canvas.axes.plot([steps[index] for index in kept], times, markevery=ends, **line)
        canvas.key(score.name if score.complete else f"{score.name}*", **line)
    canvas.log_scale("y", wording.seconds)
    canvas.axes.set_xlim(0, len(scores[0].samples) * 1.03)
    canvas.axes.xaxis.set_major_locator(MaxNLocator(8, integer=True))
    return [canvas.finish()]
