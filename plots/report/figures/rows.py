"""Panels that give each named thing a row."""

import math
from collections.abc import Mapping, Sequence

from matplotlib.markers import CARETLEFT, CARETRIGHT

from plots import wording
from plots.report.document import Panel
from plots.report.figures.canvas import Canvas
from plots.report.figures.palette import INK, Look
from plots.stats import Ratio

PHASES = {"encode": "#444444", "load": "#9a9a9a", "solve": "#dcdcdc"}


def phase_bars(title: str, phases: Mapping[str, Sequence[float]]) -> Panel:
    """`phases` holds each row's seconds, in the order of PHASES."""
    canvas = Canvas(title, "share of the time")
    starts = [0.0] * len(phases)
    for index, (phase, colour) in enumerate(PHASES.items()):
        shares = [seconds[index] / sum(seconds) for seconds in phases.values()]
        canvas.axes.barh(range(len(shares)), shares, 0.72, left=starts, color=colour)
        canvas.key_patch(phase, colour)
        starts = [start + share for start, share in zip(starts, shares, strict=True)]
    for row, (name, seconds) in enumerate(phases.items()):
        canvas.data.append({"series": name, **dict(zip(PHASES, seconds, strict=True))})
        canvas.axes.text(1.02, row, wording.seconds(sum(seconds)), va="center")
    canvas.rows(list(phases))
    canvas.axes.set_xlim(0, 1.22)
    canvas.axes.spines["bottom"].set_bounds(0, 1)
    canvas.axes.set_xticks([0, 0.5, 1], ["0%", "50%", "100%"])
    return canvas.finish()


def forest(title: str, label: str, ratios: Sequence[tuple[str, Look, Ratio]]) -> Panel:
    """A line at 1, and a point for each named ratio, with its interval unless that is unbounded."""
    canvas = Canvas(title, label)
    values = [1, *(ratio.estimate for _, _, ratio in ratios)]
    # A few replicates can give an interval so wide that it would flatten all else.
    floor, ceiling = min(values) / 4, max(values) * 4
    for row, (name, look, ratio) in enumerate(ratios):
        low, high = ratio.low, ratio.high
        canvas.data.append({"series": name, label: ratio.estimate, "low": low, "high": high})
        if (low, high) != (0, math.inf):
            canvas.axes.plot([max(low, floor), min(high, ceiling)], [row, row], color=look.colour)
            if low < floor:
                canvas.axes.plot([floor], [row], color=look.colour, marker=CARETLEFT)
            if high > ceiling:
                canvas.axes.plot([ceiling], [row], color=look.colour, marker=CARETRIGHT)
        # Some encodings' own markers would pass for arrowheads.
        canvas.marks([(ratio.estimate, row)], Look(look.colour), markersize=6)
    canvas.axes.plot([1, 1], [-0.6, len(ratios) - 0.4], color=INK, lw=0.8, zorder=1.9)
    canvas.rows([name for name, _, _ in ratios])
    canvas.axes.yaxis.grid(True)
    canvas.log_scale("x", wording.factor)
    return canvas.finish()
