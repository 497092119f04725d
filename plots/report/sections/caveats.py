"""What a reader should know of a solver before trusting a verdict on it."""

from collections.abc import Iterable

from plots import wording
from plots.cells import Cell
from plots.report.study import AUTO

_Z3 = (
    "Z3 rebuilds every clause as a term while it loads, so its times charge more for a large"
    " formula than CaDiCaL's do. It cannot eliminate variables while it optimises, and for Hidato's"
    " IntPlain most of its loading counts as solving."
)
_Z3_IN_FIRST_RELEASE = (
    "These results are from amk 1.0, where Z3 never eliminated variables, and much of its loading"
    " counted as solving."
)
_AUTO_ON_Z3 = (
    f"{AUTO} first probes the model on CaDiCaL. Where the probe settles it, {AUTO}'s time says"
    " nothing of Z3."
)


def of(cells: Iterable[Cell]) -> str:
    on_z3 = [cell for cell in cells if cell.name.plain_solver == "z3"]
    if not on_z3:
        return ""
    return wording.sentences(
        "On reading Z3's results:",
        _Z3,
        _Z3_IN_FIRST_RELEASE * any(cell.setting.version.startswith("1.0.") for cell in on_z3),
        _AUTO_ON_Z3 * any(AUTO in cell.contenders for cell in on_z3),
    )
