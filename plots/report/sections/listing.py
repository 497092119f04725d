"""Every cell, with its verdict and the command that measures it again."""

from plots import wording
from plots.cells import Cell
from plots.names import decode
from plots.report import tabular
from plots.report.commands import is_compared, reproduce
from plots.report.document import Command, Entry, Link, Section, Table
from plots.report.sections.rankings import VERDICT_COLUMNS, verdict_entries
from plots.report.study import Study


def section(study: Study) -> Section:
    result = Section(
        "cells", "Every cell" if not all(map(is_compared, study.cells)) else "The data"
    )
    if not study.cells:
        return result
    cells = [cell for cell in study.cells if not is_compared(cell)]
    caption = (
        f"All {wording.tally(cells)}. Best names the leader, whose time is given, then all"
        " that are not shown to be slower. The ratio is the nearest rival's time over the leader's."
    )
    columns = ("Cell", *VERDICT_COLUMNS, "Next", "Ratio", "Interval", "Command")
    rows = [_row(study, cell) for cell in cells]
    result.add(
        "A cell is one instance on one solver. The table gives the command that measures each"
        " again. For the first cell:"
        if cells
        else "This command measures all again:",
        Command(reproduce(study.cells[0])),
        Table("cells", caption, columns, rows, folded=True, is_listing=True),
        Link("verdicts.json has every rival's ratio and interval.", "verdicts.json"),
        Link("runs.csv has every run.", "runs.csv"),
    )
    return result


def _row(study: Study, cell: Cell) -> list[Entry]:
    ratios = cell.verdict.ratios
    rival = min(ratios, key=lambda name: ratios[name].estimate, default="")
    name = [cell.name.workload, study.solver_of(cell), *map(decode, cell.name.spelled_params())]
    return [
        wording.sentences(*name, cell.name.mark),
        *verdict_entries(cell),
        rival or wording.NONE,
        *tabular.ratio(ratios.get(rival)),
        Command(reproduce(cell)),
    ]
