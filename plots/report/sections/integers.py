"""Which encoding of integers wins at which width."""

from plots import wording
from plots.cells import Cell
from plots.report import tabular
from plots.report.document import Entry, Section, Table
from plots.report.figures.palette import Palette
from plots.report.sections import caveats
from plots.report.study import AUTO, INTEGERS, Study


def section(study: Study, _palette: Palette) -> Section:
    result = Section("integers", "Encodings of integers")
    cells = [cell for cell in study.cells if cell.topic == INTEGERS]
    if not cells:
        return result
    result.finding = wording.sentences(*_leaders(study, cells))
    result.add(
        "A literal for each value or bound propagates best, and its size grows with the width of"
        " the domain. Digits are small at any width, and leave more to the search.",
        _table(study, cells),
        caveats.of(cells),
    )
    return result


def _short(contender: str) -> str:
    return contender.removeprefix(f"{AUTO}+integer=")


def _named(cell: Cell) -> list[str]:
    return [name for name in cell.contenders if name != AUTO]


def _best(cell: Cell) -> str:
    verdict = cell.verdict_among(_named(cell))
    return " or ".join(sorted(map(_short, verdict.best))) if not verdict.doubt else ""


def _leaders(study: Study, cells: list[Cell]) -> list[str]:
    """A sentence for each workload and solver that has a verdict."""
    found: dict[str, dict[str, list[str]]] = {}
    for cell in cells:
        if best := _best(cell):
            widths = found.setdefault(f"{cell.name.workload} on {study.solver_of(cell)}", {})
            widths.setdefault(best, []).append(str(cell.name.get("width")))
    return [
        f"{where}: "
        + "; ".join(f"{best} at width {wording.listed(at)}" for best, at in widths.items())
        + "."
        for where, widths in found.items()
    ]


def _table(study: Study, cells: list[Cell]) -> Table:
    names = list(dict.fromkeys(name for cell in cells for name in cell.contenders))
    rows: list[list[Entry]] = [
        [
            wording.instance(cell.name),
            study.solver_of(cell),
            _best(cell) or wording.NONE,
            *(tabular.case(cell.contenders.get(name)) for name in names),
        ]
        for cell in cells
    ]
    caption = (
        "Time to a checked solution. Best names the encodings that are not shown to be slower than"
        f" another, where the replicates allow a verdict. {AUTO} is left out of it."
    )
    return Table(
        "integer-times", caption, ("Instance", "Solver", "Best", *map(_short, names)), rows
    )
