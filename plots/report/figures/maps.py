"""Maps over (n, k). Each measured value of n and k gets one column or row."""

import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from matplotlib.colors import to_hex, to_rgb

from plots.report.document import Panel
from plots.report.figures.canvas import Box, Canvas
from plots.report.figures.palette import BLANK, BORDER, INK, TILE_INK, Look
from plots.report.study import Point
from plots.verdict import Outcome

# Naive's time over Seq's: the steps, and from Naive's colour through white to Seq's.
RATIO_STEPS = (1 / 10, 1 / 2, 1 / 1.05, 1.05, 2, 10, 100)
RATIO_COLOURS = (
    *("#a84300", "#e58a45", "#f8d3b5", "#eeeeee"),
    *("#c3dff0", "#7db8dc", "#2a88c0", "#004c78"),
)
_RATIO_LABELS = ("10×", "2×", "", "", "2×", "10×", "100×")
_GREY = "#bbbbbb"
# The short map leaves room for text on a phone's first screen.
FULL_HEIGHT, SHORT_HEIGHT = 215, 125


class Flag(NamedTuple):
    """A symbol on a tile, and its line in the legend."""

    marker: str
    label: str


FLAGS = {Outcome.TIE: Flag("_", "tie"), Outcome.UNDECIDED: Flag("x", "undecided")}
BOUND = Flag("^", "bound (limit hit)")
FAULT = Flag("*", "wrong or crashed")


class RatioTile(NamedTuple):
    """Without a ratio the tile is grey, and `gap` says why."""

    ratio: float | None
    flag: Flag | None = None
    gap: str = ""


# The encodings that each get a stripe; it is blank if there are none.
BestTile = tuple[Sequence[str], Flag | None]


class _Map:
    def __init__(self, title: str, points: Collection[Point], height: float = FULL_HEIGHT) -> None:
        self.ns = sorted({n for n, _ in points})
        self.ks = sorted({k for _, k in points})
        self._columns = {n: index for index, n in enumerate(self.ns)}
        self._rows = {k: index for index, k in enumerate(self.ks)}
        self.canvas = Canvas(title, "n", "k", height=min(height, 30 * len(self.ks)))
        self.canvas.left = 24 + 6 * len(str(self.ks[-1]))
        self._pitch = min(self.canvas.width / len(self.ns), self.canvas.height / len(self.ks))
        self._boxes: dict[str, list[Box]] = defaultdict(list)
        self._marks: dict[tuple[Look, float], list[tuple[float, float]]] = defaultdict(list)

    def record(self, point: Point, values: Mapping[str, str | float]) -> None:
        self.canvas.data.append({"n": point[0], "k": point[1], **values})

    def fill(self, point: Point, colours: Sequence[str]) -> None:
        gap = 0.04 if self._pitch > 5 else 0
        x, y = self._columns[point[0]] - 0.5 + gap, self._rows[point[1]] - 0.5 + gap
        side = 1 - 2 * gap
        for index, colour in enumerate(colours):
            left, right = x + side * index / len(colours), x + side * (index + 1) / len(colours)
            self._boxes[colour].append((left, y, right, y + side))

    def mark(self, point: Point, look: Look, lift: float = 0) -> None:
        place = (self._columns[point[0]], self._rows[point[1]] + lift)
        self._marks[look, round(min(8, 0.5 * self._pitch), 1)].append(place)

    def mark_stripes(self, point: Point, looks: Sequence[Look]) -> bool:
        """Tells apart the stripes of one colour. False if there is no room to."""
        size = min(6, int(0.7 * self.canvas.width / len(self.ns) / len(looks)), self._pitch // 4)
        if size < 3:
            return False
        for index, look in enumerate(looks):
            x = self._columns[point[0]] + 0.92 * ((index + 0.5) / len(looks) - 0.5)
            self._marks[look, size].append((x, self._rows[point[1]] - 0.24))
        return True

    def flag(self, point: Point, flag: Flag | None, colour: str = INK, lift: float = 0) -> None:
        if flag:
            self.mark(point, Look(colour, flag.marker), lift)
            self.canvas.key_marker(flag.label, Look(INK, flag.marker))

    def outline(self, inside: Callable[[Point], bool], label: str) -> None:
        """Draws the border between the positions where `inside` holds and the others."""
        side = {
            (x, y): inside((n, k))
            for x, n in enumerate(self.ns)
            for y, k in enumerate(self.ks)
            if k < n
        }
        edges = [
            [(x + 0.5, y + 0.5), (x + dx - 0.5, y + dy - 0.5)]
            for (x, y), here in side.items()
            for dx, dy in ((1, 0), (0, 1))
            if side.get((x + dx, y + dy), here) != here
        ]
        if edges:
            self.canvas.strokes(edges, color=BORDER, lw=1.5, capstyle="round", zorder=3)
            self.canvas.key(label, color=BORDER, linewidth=1.5)

    def finish(self) -> Panel:
        axes = self.canvas.axes
        for colour, boxes in self._boxes.items():
            self.canvas.tiles(boxes, colour)
        for (look, size), places in self._marks.items():
            edge = size / 5 if look.marker in "_x" else 0
            self.canvas.marks(places, look, markersize=size, markeredgewidth=edge)
        axes.set(xlim=(-0.5, len(self.ns) - 0.5), ylim=(-0.5, len(self.ks) - 0.5))
        column = self.canvas.width / len(self.ns)
        upright = len(self.ns) <= 24 and column < 6 * len(str(self.ns[-1])) + 2 and self.ns[-1] > 99
        room = 10 if upright else 6 * len(str(self.ns[-1])) + 2
        axes.set_xticks(*_ticks(self.ns, room / column), rotation=90 if upright else 0)
        axes.set_yticks(*_ticks(self.ks, 9 * len(self.ks) / self.canvas.height))
        self.canvas.below += 5.5 * len(str(self.ns[-1])) - 12 if upright else 0
        return self.canvas.finish()


def _ticks(values: Sequence[int], room: float) -> tuple[range, list[str]]:
    """`room` is the number of positions that one label takes up."""
    positions = range(0, len(values), math.ceil(room))
    return positions, [str(values[position]) for position in positions]


def ratio_map(
    title: str,
    tiles: Mapping[Point, RatioTile],
    seq_is_smaller: Callable[[Point], bool],
    height: float = FULL_HEIGHT,
) -> Panel:
    chart = _Map(title, tiles, height)
    chart.outline(seq_is_smaller, "size crossover")
    for point, tile in tiles.items():
        note = tile.flag.label if tile.flag else tile.gap
        chart.record(point, {"Naive over Seq": tile.ratio or "", "note": note})
        step = None if tile.ratio is None else bisect(RATIO_STEPS, tile.ratio)
        chart.fill(point, [_GREY if step is None else RATIO_COLOURS[step]])
        is_dark = step is not None and not 0 < step < len(RATIO_STEPS) - 1
        chart.flag(point, tile.flag, "white" if is_dark else TILE_INK)
    if gaps := sorted({tile.gap for tile in tiles.values() if tile.gap}):
        chart.canvas.key_patch(gaps[0] if len(gaps) == 1 else "no ratio", _GREY)
    chart.canvas.colour_bar(RATIO_COLOURS, _RATIO_LABELS, ("Naive faster", "Seq faster"))
    return chart.finish()


def best_map(title: str, tiles: Mapping[Point, BestTile], look_of: Callable[[str], Look]) -> Panel:
    chart = _Map(title, tiles)
    for name in sorted({name for names, _ in tiles.values() for name in names}):
        chart.canvas.key_marker(name, look_of(name))
    for point, (names, flag) in tiles.items():
        chart.record(point, {"best": " ".join(names), "note": flag.label if flag else ""})
        looks = [look_of(name) for name in sorted(names)]
        # What is undecided fades, so that the findings stand out.
        faded = flag == FLAGS[Outcome.UNDECIDED]
        chart.fill(point, [_faded(one.colour) if faded else one.colour for one in looks] or [BLANK])
        marks = looks if faded else [look._replace(colour="white") for look in looks]
        if len(marks) == 1 and not flag:
            chart.mark(point, marks[0])
        else:
            lift = 0.18 if marks and chart.mark_stripes(point, marks) else 0
            chart.flag(point, flag, INK if not looks else TILE_INK if faded else "white", lift)
    return chart.finish()


def _faded(colour: str) -> str:
    red, green, blue = (0.7 + 0.3 * part for part in to_rgb(colour))
    return to_hex((red, green, blue))
