"""Blocks that rank the encodings over any set of cells."""

from collections import Counter
from collections.abc import Sequence

from plots import wording
from plots.cells import Cell
from plots.report import scores, tabular
from plots.report.document import Block, Entry, Figure, Panel, Table
from plots.report.figures import curves
from plots.report.figures.palette import Palette
from plots.report.study import Study, by_answer
from plots.verdict import Outcome, is_slower

VERDICT_COLUMNS = ("Answer", "Verdict", "Best", "Time")


def verdict_entries(cell: Cell) -> list[Entry]:
    """The entries under VERDICT_COLUMNS."""
    verdict = cell.verdict
    return [
        cell.answer or wording.NONE,
        wording.outcome(verdict),
        ", ".join(verdict.best) or wording.NONE,
        tabular.case(cell.judged[verdict.leader] if verdict.leader else None),
    ]


def winners(subject: str, cells: Sequence[Cell]) -> str:
    """A sentence or two on the cells' verdicts."""
    won = (cell.verdict.best[0] for cell in cells if cell.verdict.outcome == Outcome.WINNER)
    counts = [f"{name} {count}" for name, count in Counter(won).most_common()]
    wins = f"; most wins: {', '.join(counts[:3])}" if counts else ""
    return f"{subject}: {wording.tally(cells)}{wins}{_unbeaten(cells)}."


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


def verdict_table(name: str, study: Study, cells: Sequence[Cell]) -> Table:
    rows = []
    for cell in cells:
        ratios = cell.verdict.ratios
        beaten = [rival for rival in ratios if is_slower(ratios[rival])]
        last = max(beaten, key=lambda rival: ratios[rival].estimate, default=None)
        worst = [last, *tabular.ratio(ratios[last])] if last else [wording.NONE] * 3
        instance = wording.sentences(wording.instance(cell.name), wording.switches(cell.name))
        best = wording.listed(cell.verdict.best, most=4) or wording.NONE
        answer, outcome, _, time = verdict_entries(cell)
        rows.append([instance, study.solver_of(cell), answer, outcome, best, time, *worst])
    caption = (
        "Verdicts. Best names the leader, whose time is given, then all that are not shown to be"
        " slower. Of those that are, the last columns give the slowest, over the leader."
    )
    columns = ("Instance", "Solver", *VERDICT_COLUMNS, "Slowest", "Ratio", "Interval")
    return Table(name, caption, columns, rows, folded=len(rows) > 30)


def cactus_and_par2(
    name: str, subject: str, study: Study, cells: Sequence[Cell], palette: Palette
) -> list[Block]:
    """One cactus panel for each solver and answer, and one table for each solver."""
    panels: list[Panel] = []
    tables: list[Block] = []
    for number, (solver, own) in enumerate(study.by_solver(cells).items(), 1):
        rankings = {
            answer: scores.score({cell: cell.contenders for cell in group})
            for answer, group in by_answer(own).items()
        }
        for answer, ranking in rankings.items():
            title = f"{subject} on {solver}, {wording.ANSWER_NAMES[answer]}"
            panels += curves.cactus(title, ranking, lambda encoding: (palette[encoding], "-"))
        where = f"on {solver} ({subject})"
        tables.append(scores.par2_table(f"{name}-par2-{number}", where, rankings, number > 1))
    return [Figure(f"{name}-cactus", curves.CACTUS_CAPTION, panels), *tables]
