"""The frame that all panels share: narrow enough to be read at full size on a phone."""

import io
import math
import textwrap
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import matplotlib
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch, Rectangle
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator, NullLocator
from matplotlib.transforms import IdentityTransform

from plots.report.document import Panel
from plots.report.figures import svg
from plots.report.figures.palette import GRID, INK, PAPER, Look

Spelling = Callable[[float], str]
# The least x and y, and the greatest.
Box = tuple[float, float, float, float]

# Lengths are in points. The layout is computed, as Matplotlib's own would double the drawing time.
WIDTH = 320
_FONT, _LINE, _LETTER = 9, 13, 5.4
_RIGHT = 14
_STYLE = {
    "svg.fonttype": "none",
    # Publishers refuse the Type 3 fonts that are the default.
    "pdf.fonttype": 42,
    "text.parse_math": False,
    "font.size": _FONT,
    "font.sans-serif": ["DejaVu Sans", "Arial"],
    "text.color": INK,
    "axes.edgecolor": "#888888",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.facecolor": "none",
    "figure.facecolor": "none",
    "grid.color": GRID,
    "xtick.bottom": False,
    "ytick.left": False,
    "xtick.major.pad": 1,
    "ytick.major.pad": 1,
    "lines.linewidth": 1.4,
    "lines.markersize": 4.5,
}


@contextmanager
def drawing() -> Iterator[None]:
    """Panels are drawn within this, which also shuts out the user's matplotlibrc."""
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE)
        # Text stays text, so the glyphs come from the reader's fonts.
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        yield


def pdf(panels: Sequence[Panel]) -> bytes:
    """A page for each panel."""
    content = io.BytesIO()
    with drawing(), PdfPages(content, metadata={"CreationDate": None}) as pages:
        for panel in panels:
            pages.savefig(panel.source)
    return content.getvalue()


def shorten(text: str, most: int) -> str:
    """Cuts the middle, as names tend to differ at their ends."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}"


class Canvas:
    def __init__(self, title: str, xlabel: str = "", ylabel: str = "", height: float = 160) -> None:
        self._figure = Figure(dpi=72)
        self.axes = self._figure.add_axes((0, 0, 1, 1), xlabel=xlabel, ylabel=ylabel)
        self.title, self.height, self.left = title, height, 54.0
        self.below, self._foot = 34.0, 0.0
        self.data: list[dict[str, str | float]] = []
        self._keys: dict[str, Line2D | Patch] = {}

    @property
    def width(self) -> float:
        return WIDTH - self.left - _RIGHT

    def record(self, series: str, x: float, y: float, is_bound: bool = False) -> None:
        """Keeps a point for the figure's CSV file, under the labels of the axes."""
        across, up = self.axes.get_xlabel() or "x", self.axes.get_ylabel()
        self.data.append({"series": series, across: x, up: y, "note": "at least" * is_bound})

    def key(self, label: str, **line: Any) -> None:
        """Adds a line or a marker to the legend, once."""
        self._keys.setdefault(label, Line2D([], [], **line))

    def key_marker(self, label: str, look: Look) -> None:
        self.key(label, color=look.colour, marker=look.marker, linestyle="", markersize=6)

    def key_patch(self, label: str, colour: str) -> None:
        self._keys.setdefault(label, Patch(facecolor=colour))

    def marks(self, places: Sequence[tuple[float, float]], look: Look, **line: Any) -> None:
        if places:
            xs, ys = zip(*places, strict=True)
            self.axes.plot(xs, ys, color=look.colour, marker=look.marker, linestyle="", **line)

    def bounds(self, places: Sequence[tuple[float, float]], look: Look) -> None:
        """Hollow markers, for values that a limit cut short."""
        if places:
            self.marks(places, look, markerfacecolor=PAPER)
            self.key("at least", color=INK, marker="o", linestyle="", markerfacecolor=PAPER)

    def tiles(self, boxes: Sequence[Box], colour: str) -> None:
        """As one shape, which keeps the SVG small."""
        outlines = (
            Path([(left, low), (right, low), (right, high), (left, high), (left, low)], closed=True)
            for left, low, right, high in boxes
        )
        self.axes.add_artist(PathPatch(Path.make_compound_path(*outlines), facecolor=colour, lw=0))

    def strokes(self, lines: Sequence[Sequence[tuple[float, float]]], **style: Any) -> None:
        if lines:
            path = Path.make_compound_path(*map(Path, lines))
            self.axes.add_artist(PathPatch(path, fill=False, **style))

    def rows(self, labels: Sequence[str]) -> None:
        """Makes the vertical axis a list, with row 0 at the top."""
        wrapped = [textwrap.wrap(shorten(label, 75), 26) or [""] for label in labels]
        pitch = max([14, *(_LINE * len(lines) for lines in wrapped)])
        labels = ["\n".join(lines) for lines in wrapped]
        self.axes.set_yticks(range(len(labels)), labels)
        self.axes.set_ylim(len(labels) - 0.4, -0.6)
        self.height = pitch * (len(labels) + 0.2)
        self.left = 12 + _LETTER * max((len(line) for one in wrapped for line in one), default=0)

    def log_scale(self, which: str, spell: Spelling, least_decades: float = 0.5) -> None:
        """Call it after plotting: it fits the limits and the ticks to the data."""
        limits = getattr(self.axes.dataLim, f"interval{which}")
        low, high = (math.log10(min(max(end, 1e-12), 1e100)) for end in limits)
        pad = max(0.05 * (high - low), (least_decades - high + low) / 2)
        low, high = low - pad, high + pad
        self.axes.set(**{f"{which}scale": "log", f"{which}lim": (10**low, 10**high)})
        ticks = _log_ticks(low, high, 7 if which == "y" else int(self.width / 42))
        axis = getattr(self.axes, f"{which}axis")
        axis.set_minor_locator(NullLocator())
        axis.set_ticks(ticks, [spell(tick) for tick in ticks])
        axis.grid(True)
        if which == "y":
            self.left = 24 + _LETTER * max((len(spell(tick)) for tick in ticks), default=0)

    def colour_bar(self, colours: Sequence[str], steps: Sequence[str], ends: Sequence[str]) -> None:
        """A stepped scale at the foot; `steps` label the borders between the colours."""
        figure, pitch = self._figure, 23
        start = (WIDTH - pitch * len(colours)) / 2 + 4
        # At 72 dpi, the figure's own coordinates are points.
        place: dict[str, Any] = {"transform": IdentityTransform()}
        for index, colour in enumerate(colours):
            box = Rectangle((start + pitch * index, 14), pitch, 9, color=colour, lw=0, **place)
            figure.add_artist(box)
        for index, step in enumerate(steps, 1):
            figure.text(start + pitch * index, 4, step, ha="center", size=_FONT - 1.5, **place)
        figure.text(start - 4, 15, ends[0], ha="right", **place)
        figure.text(start + pitch * len(colours) + 4, 15, ends[1], **place)
        self._foot = 26

    def finish(self) -> Panel:
        title = textwrap.wrap(self.title, 48, max_lines=3, placeholder="…")
        bottom = self._foot + self._legend() + self.below
        height = math.ceil(bottom + self.height + _LINE * len(title) + 8)
        self._figure.set_size_inches(WIDTH / 72, height / 72)
        box = (self.left / WIDTH, bottom / height, self.width / WIDTH, self.height / height)
        self.axes.set_position(box)
        for number, line in enumerate(title, 1):
            self._figure.text(0.005, 1 - (_LINE * number - 3) / height, line, weight="bold")
        self._figure.patch.set_visible(False)
        self.axes.patch.set_visible(False)
        source = io.StringIO()
        self._figure.savefig(source, format="svg")
        panel = svg.slim(source.getvalue(), self.title, WIDTH, height)
        return replace(panel, data=self.data, source=self._figure)

    def _legend(self) -> float:
        """Draws it at the foot and returns its height."""
        if not self._keys:
            return 0
        labels = [shorten(label, 50) for label in self._keys]
        columns = max(1, int(WIDTH / (30 + _LETTER * max(map(len, labels)))))
        legend = self._figure.legend(
            list(self._keys.values()),
            ["key"] * len(labels),
            loc="lower left",
            bbox_to_anchor=(0, self._foot),
            bbox_transform=IdentityTransform(),
            ncol=columns,
            frameon=False,
            borderaxespad=0,
            handlelength=2.4
            if any(key.get_linestyle() == "--" for key in self._keys.values())
            else 1.6,
            handletextpad=0.4,
            columnspacing=0.9,
            labelspacing=0.4,
        )
        # Passed in directly, a label that starts with an underscore would be dropped.
        for text, label in zip(legend.get_texts(), labels, strict=True):
            text.set_text(label)
        return _LINE * math.ceil(len(labels) / columns) + 4


def _log_ticks(low: float, high: float, most: int) -> list[float]:
    """Round values between two exponents: as many as fit."""
    if high - low < 0.49:
        even = MaxNLocator(most - 1, steps=[1, 2, 5, 10]).tick_values(10**low, 10**high)
        return [float(tick) for tick in even if 10**low <= tick <= 10**high]
    decades = range(math.floor(low), math.ceil(high) + 1)
    for steps in ((1, 1.5, 2, 3, 5, 7), (1, 2, 5), (1, 3), (1,)):
        ticks = [step * 10.0**decade for decade in decades for step in steps]
        ticks = [tick for tick in ticks if low <= math.log10(tick) <= high]
        if len(ticks) <= most:
            return ticks
    stride = math.ceil(len(ticks) / most)
    return [tick for tick in ticks if round(math.log10(tick)) % stride == 0]
