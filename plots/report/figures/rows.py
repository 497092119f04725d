"""Panels that give each named thing a row."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from plots import wording
from plots.report.document import Panel
from plots.report.figures.canvas import Canvas
from plots.report.figures.curves import Scale
from plots.report.figures.palette import INK, Look

PHASES = {"encode": "#444444", "load": "#9a9a9a", "solve": "#dcdcdc"}
FOREST_CAPTION = "A line is a confidence interval; an arrowhead means that it runs on."


class Estimate(NamedTuple):
    """An open end of the interval is 0 or infinity; with both open, none is drawn."""

    label: str
    look: Look
    value: float
    low: float = 0
    high: float = math.inf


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


def forest(title: str, scale: Scale, estimates: Sequence[Estimate], rule: float = 0) -> list[Panel]:
    """A point for each row, with its interval, and a vertical line at `rule`."""
    estimates = [estimate for estimate in estimates if estimate.value > 0]
    if not estimates:
        return []
    canvas = Canvas(title, scale.label)
    values = [estimate.value for estimate in estimates] + ([rule] if rule else [])
    # A few replicates can give an interval so wide that it would flatten all else.
    floor, ceiling = min(values) / 4, max(values) * 4
    for row, (label, look, value, low, high) in enumerate(estimates):
        canvas.data.append({"series": label, scale.label: value, "low": low, "high": high})
        if (low, high) != (0, math.inf):
            ends = [max(low, floor), min(high, ceiling)]
            canvas.axes.plot(ends, [row, row], color=look.colour)
            for end, marker, runs_on in zip(
                ends, (4, 5), (low < floor, high > ceiling), strict=True
            ):
                if runs_on:
                    canvas.axes.plot([end], [row], color=look.colour, marker=marker)
        canvas.marks([(value, row)], look, markersize=6)
    if rule:
        canvas.axes.plot([rule, rule], [-0.6, len(estimates) - 0.4], color=INK, lw=0.8, zorder=1.9)
    canvas.rows([estimate.label for estimate in estimates])
    canvas.axes.yaxis.grid(True)
    canvas.log_scale("x", scale.spell)
    return [canvas.finish()]
