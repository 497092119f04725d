"""The picture of a solved Hidato grid."""

from collections.abc import Sequence
from itertools import pairwise

from plots.report.document import Panel
from plots.report.figures.canvas import Canvas
from plots.report.figures.palette import TILE_INK

Rows = Sequence[Sequence[int]]

_CLUE, _FOUND, _PATH = "#f6d9a0", "#f0f0f0", "#0072b2"


def solved_grid(title: str, puzzle: Rows, solution: Rows) -> Panel:
    """Blocked cells stay empty, clues are tinted, and a line joins consecutive numbers."""
    height, width = len(solution), max(map(len, solution))
    canvas = Canvas(title)
    canvas.left, canvas.below = 2, 4
    side = min(30, canvas.width / max(width, height))
    canvas.height = side * height
    canvas.axes.set(xlim=(-0.5, canvas.width / side - 0.5), ylim=(height - 0.5, -0.5))
    canvas.axes.set_axis_off()
    clues = {value for row in puzzle for value in row}
    places = sorted(
        (value, x, y) for y, row in enumerate(solution) for x, value in enumerate(row) if value > 0
    )
    canvas.data = [{"value": value, "column": x + 1, "row": y + 1} for value, x, y in places]
    for label, colour, is_clue in (("clue", _CLUE, True), ("found", _FOUND, False)):
        if cells := [(x, y) for value, x, y in places if (value in clues) == is_clue]:
            canvas.tiles([(x - 0.47, y - 0.47, x + 0.47, y + 0.47) for x, y in cells], colour)
            canvas.key_patch(label, colour)
    # Only the middle of each step is drawn where it would strike through the numbers.
    parts = (0.33, 0.67) if side >= 12 else (0, 1)
    steps = [
        [(x + part * (next_x - x), y + part * (next_y - y)) for part in parts]
        for (_, x, y), (_, next_x, next_y) in pairwise(places)
    ]
    canvas.strokes(steps, color=_PATH, lw=side / 14)
    if side >= 12:
        for value, x, y in places:
            canvas.axes.text(
                x, y, str(value), ha="center", va="center", size=round(side * 0.38), color=TILE_INK
            )
    return canvas.finish()
