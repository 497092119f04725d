"""What a reader should know of a solver before trusting a verdict on it."""

from collections.abc import Iterable

from plots import wording
from plots.cells import Cell

_Z3 = (
    "Z3 rebuilds every clause as a term while it loads, so its times charge more for a large"
    " formula than CaDiCaL's do. It cannot eliminate variables while it optimises, and for Hidato's"
    " IntPlain most of its loading counts as solving."
)
_Z3_IN_FIRST_RELEASE = (
    "These results are from amk 1.0, where Z3 never eliminated variables, and much of its loading"
    " counted as solving."
)


def of(cells: Iterable[Cell]) -> str:
    versions = {cell.setting.version for cell in cells if cell.name.plain_solver == "z3"}
    if not versions:
        return ""
    is_old = any(version.startswith("1.0") for version in versions)
    return wording.sentences("On reading Z3's results:", _Z3, _Z3_IN_FIRST_RELEASE * is_old)
