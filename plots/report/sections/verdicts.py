"""Cells' verdicts in a sentence and in a table, and the section that lists every cell."""

from collections import Counter
from collections.abc import Sequence

from plots import wording
from plots.cells import Cell
from plots.names import decode
from plots.report import tabular
from plots.report.document import Command, Link, Section, Table
from plots.report.reproduce import reproduce
from plots.report.study import Study
from plots.verdict import Outcome, is_slower

_BEST = "Best names the leader, whose time is given, then all that are not shown to be slower."


def section(study: Study) -> Section | None:
    if not study.cells:
        return None
    cells = [cell for cell in study.cells if not cell.is_compared]
    caption = (
        f"All {wording.tally(cells)}. {_BEST} The ratio is the nearest rival's time over the"
        " leader's."
    )
    rows = [_listed(study, cell) for cell in cells]
    result = Section("cells", "Every cell" if cells else "The data")
    result.add(
        "A cell is one instance on one solver. The table gives the command that measures each"
        " again. For the first cell:"
        if cells
        else "This command measures all again:",
        Command(reproduce((cells or study.cells)[0])),
        tabular.table("cells", caption, rows, folded=True, is_listing=True),
        Link("verdicts.json has every rival's ratio and interval.", "verdicts.json"),
        Link("runs.csv has every run.", "runs.csv"),
    )
    return result


def _listed(study: Study, cell: Cell) -> tabular.Record:
    ratios = cell.verdict.ratios
    rival = min(ratios, key=lambda name: ratios[name].estimate, default="")
    name = [cell.name.workload, study.solver_of(cell), *map(decode, cell.name.spelled_params())]
    return {
        "Cell": wording.sentences(*name, cell.name.mark),
        **_record(cell, ", ".join(cell.verdict.best), "Next", rival),
        "Command": Command(reproduce(cell)),
    }


def table(name: str, study: Study, cells: Sequence[Cell]) -> Table:
    rows = []
    for cell in cells:
        beaten = {name: one.estimate for name, one in cell.verdict.ratios.items() if is_slower(one)}
        slowest = max(beaten, key=beaten.__getitem__, default="")
        best = wording.listed(cell.verdict.best, most=4)
        rows.append(study.heading_of(cell) | _record(cell, best, "Slowest", slowest))
    caption = (
        f"Verdicts. {_BEST} Of those that are, the last columns give the slowest, over the leader."
    )
    return tabular.table(name, caption, rows, folded=len(rows) > 30)


def _record(cell: Cell, best: str, heading: str, rival: str) -> tabular.Record:
    verdict = cell.verdict
    return {
        "Answer": cell.answer or None,
        "Verdict": wording.outcome(verdict),
        "Best": best or None,
        "Time": cell.judged[verdict.leader] if verdict.leader else None,
        heading: rival or None,
        **tabular.with_interval(verdict.ratios.get(rival)),
    }


def winners(subject: str, cells: Sequence[Cell]) -> str:
    won = (cell.verdict.best[0] for cell in cells if cell.verdict.outcome == Outcome.WINNER)
    counts = [f"{name} {count}" for name, count in Counter(won).most_common(3)]
    wins = f"; most wins: {', '.join(counts)}" if counts else ""
    return f"{subject}: {wording.tally(cells)}{wins}{_unbeaten(cells)}." if cells else ""


def _unbeaten(cells: Sequence[Cell]) -> str:
    """Even where no cell has a winner, the data says who was never beaten."""
    verdicts = [cell.verdict for cell in cells if cell.verdict.ratios]
    beaten = {name for one in verdicts for name in one.ratios if name not in one.best}
    standing = Counter(name for one in verdicts for name in one.best if name not in beaten)
    # An encoding that took part in few cells has had little chance to lose.
    names = [
        name if count == len(verdicts) else f"{name} (ranked in {wording.plural(count, 'cell')})"
        for name, count in standing.most_common()
        if 2 * count >= len(verdicts)
    ]
    return f"; never shown to be slower: {wording.listed(names, most=5)}" * bool(beaten and names)
