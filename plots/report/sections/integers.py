"""Which encoding of integers wins at which width."""

from plots import wording
from plots.cells import Cell, group_by
from plots.report import tabular
from plots.report.document import Section
from plots.report.sections import caveats
from plots.report.study import AUTO, INTEGERS, Study


def section(study: Study) -> Section | None:
    if not (cells := [cell for cell in study.cells if cell.topic == INTEGERS]):
        return None
    decided = group_by(filter(_best, cells), lambda c: f"{c.name.workload} on {study.solver_of(c)}")
    finding = wording.sentences(*(f"{where}: {_widths(own)}." for where, own in decided.items()))
    rows = [study.heading_of(cell) | {"Best": _best(cell) or None} | _times(cell) for cell in cells]
    caption = (
        "Time to a checked solution. Best names the encodings that are not shown to be slower than"
        f" another, where the replicates allow a verdict. {AUTO} is left out of it."
    )
    result = Section("integers", "Encodings of integers", finding)
    result.add(
        "A literal for each value or bound propagates best, and its size grows with the width of"
        " the domain. Digits are small at any width, and leave more to the search.",
        tabular.table("integer-times", caption, rows),
        caveats.of(cells),
    )
    return result


def _short(contender: str) -> str:
    return contender.removeprefix(f"{AUTO}+integer=")


def _times(cell: Cell) -> tabular.Record:
    return {_short(name): case for name, case in cell.contenders.items()}


def _best(cell: Cell) -> str:
    verdict = cell.verdict_among(name for name in cell.contenders if name != AUTO)
    return "" if verdict.doubt else " or ".join(sorted(map(_short, verdict.best)))


def _widths(cells: list[Cell]) -> str:
    return "; ".join(
        f"{best} at width {wording.listed(str(cell.name.get('width')) for cell in own)}"
        for best, own in group_by(cells, _best).items()
    )
