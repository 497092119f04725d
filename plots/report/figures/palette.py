"""Colours and markers."""

from typing import Any, NamedTuple

# From Okabe and Ito's and Paul Tol's colour-blind-safe sets, and a grey. No one set has this
# many, so the markers differ too.
COLOURS = (
    *("#d55e00", "#0072b2", "#009e73", "#e69f00", "#332288", "#cc79a7"),
    *("#56b4e9", "#882255", "#ddcc77", "#117733", "#44aa99", "#aa4499"),
    *("#999933", "#ee6677", "#663333", "#777777"),
)
MARKERS = "osD^vPX<>p*"
INK, PAPER, GRID, BLANK = "#1a1a1a", "#fefefe", "#e6e6e6", "#f1f1f1"
# For marks on a light tile, which stays light on a dark page.
TILE_INK = "#1b1b1b"
BORDER = "#1c1c1c"
# What stands in for a colour on a dark page.
ON_DARK = {
    INK: "#e6e6e6",
    PAPER: "#16181c",
    GRID: "#33373d",
    BLANK: "#2c3036",
    BORDER: "#f0309a",
    "#0072b2": "#2f95d6",
    "#332288": "#8a7df0",
    "#882255": "#c8578f",
    "#117733": "#35a85c",
    "#663333": "#ad7b7b",
    "#444444": "#62666d",
}


class Look(NamedTuple):
    colour: str
    marker: str = "o"
    dashes: str = "-"

    @property
    def line(self) -> dict[str, Any]:
        return {"color": self.colour, "marker": self.marker, "linestyle": self.dashes}


def looks_of(names: list[str]) -> dict[str, Look]:
    return {name: nth_look(index) for index, name in enumerate(dict.fromkeys(names))}


def nth_look(index: int) -> Look:
    """When the colours come round again, each takes a marker unlike its first."""
    lap, place = divmod(index, len(COLOURS))
    return Look(COLOURS[place], MARKERS[(place + 6 * lap) % len(MARKERS)])
