"""An optimisation's two bounds over time."""

from collections.abc import Mapping, Sequence

from matplotlib.ticker import MaxNLocator

from plots import wording
from plots.report.document import Panel
from plots.report.figures.canvas import Canvas
from plots.report.figures.palette import INK, Look
from plots.results import Bounds
from plots.stats import RESOLUTION

_DASHES = {"cost": "-", "proved": "--"}
_LONGEST_SPAN = 1e4


def cost_against_time(title: str, traces: Mapping[str, tuple[Look, Sequence[Bounds]]]) -> Panel:
    """Each trace ends where its run did."""
    canvas = Canvas(title, "time", "cost")
    # A trace begins at 0, which a logarithmic axis does not have.
    moments = (one.seconds for _, trace in traces.values() for one in trace)
    start = min(filter(None, moments), default=RESOLUTION)
    start = max(start, max(trace[-1].seconds for _, trace in traces.values()) / _LONGEST_SPAN)
    for name, (look, trace) in traces.items():
        canvas.key_marker(name, look)
        for side, dashes in _DASHES.items():
            points = [
                (max(one.seconds, start), value)
                for one in trace
                if (value := getattr(one, side)) is not None
            ]
            if points:
                xs, ys = zip(*points, strict=True)
                canvas.axes.plot(xs, ys, color=look.colour, ls=dashes, drawstyle="steps-post")
                canvas.marks(points[-1:], look)
            for x, y in points:
                canvas.record(f"{name}, {side}", x, y)
    canvas.key("best solution", color=INK)
    canvas.key("proved bound", color=INK, linestyle="--")
    canvas.log_scale("x", wording.seconds)
    canvas.axes.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    canvas.axes.yaxis.set_major_formatter(lambda value, _: wording.short_count(value))
    return canvas.finish()
