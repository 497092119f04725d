"""All encodings against each other: winner maps over (n, k), and the workloads that search."""

from collections.abc import Iterable, Sequence

from plots import wording
from plots.cells import Cell, group_by
from plots.report import scores
from plots.report.document import Block, Figure, Section
from plots.report.figures import curves, maps
from plots.report.sections import caveats, verdicts
from plots.report.sections.naive_seq_answer import PAIR
from plots.report.study import INTEGERS, Study, by_answer

# With fewer instances, the figure of regrets says all that a topic's cactus would.
_FEWEST_FOR_CACTUS = 4
_MAPPED = ("Clash", "Exactly")
_ELSEWHERE = ("Encode", "Hidato", "Model", *_MAPPED)


def section(study: Study) -> Section:
    searches = (cell for cell in study.cells if not cell.optimizes and cell.topic != INTEGERS)
    problems = _as_they_come([cell for cell in searches if cell.name.workload not in _ELSEWHERE])
    clash = _as_they_come(study.of("Clash"))
    sides = (
        verdicts.winners(f"Search problems, {wording.ANSWER_NAMES[answer]}", cells)
        for answer, cells in by_answer(problems).items()
    )
    result = Section("winners", "Which encoding wins")
    result.finding = wording.sentences(verdicts.winners("Clash", clash), *sides)
    result.add_under(
        "Over n and k",
        "Clash asks for at most k of n literals and for at least k+1 of them in another order. It"
        " is unsatisfiable, and the solver has to prove it." * bool(clash),
        _winner_maps(study),
        *_cactus_and_par2("clash", "Clash", study, clash),
    )
    names = wording.listed((cell.name.workload for cell in problems), most=10)
    result.add_under(
        "Search problems",
        f"These come from {names}. Their satisfiable and unsatisfiable sides are ranked apart."
        * bool(problems),
        verdicts.table("search-verdicts", study, problems),
        caveats.of([*clash, *problems]),
    )
    # Cells of different topics have different contenders, so they are ranked apart.
    for number, (topic, cells) in enumerate(group_by(problems, lambda cell: cell.topic).items(), 1):
        name, subject = (f"search-{number}", topic.capitalize()) if topic else ("search", "Search")
        enough = (own for own in study.by_solver(cells).values() if len(own) >= _FEWEST_FOR_CACTUS)
        shown = [cell for own in enough for cell in own] if topic else cells
        result.add(*_cactus_and_par2(name, subject, study, shown))
    return result


def _as_they_come(cells: Sequence[Cell]) -> list[Cell]:
    """Leaves out the variations that the section on other factors holds against their base."""
    solvers = {cell.name.solver for cell in cells}
    return [
        cell
        for cell in cells
        if not cell.name.factors and (cell.name.plain_solver not in solvers - {cell.name.solver})
    ]


def _winner_maps(study: Study) -> Figure:
    panels = []
    for workload in _MAPPED:
        # Exactly's cells with Naive and Seq alone have their own map.
        elsewhere = set(PAIR if workload == "Exactly" else ())
        for solver, grid in study.grids(workload).items():
            if tiles := {
                point: (cell.verdict.best, maps.FLAGS.get(cell.verdict.outcome))
                for point, cell in grid.items()
                if len(cell.contenders) > 1 and cell.contenders.keys() - elsewhere
            }:
                panels.append(maps.best_map(f"{workload} on {solver}", tiles, study.look))
    caption = (
        "The fastest encoding by n and k. A plain tile has a winner. A striped one shows the leader"
        " and all that are not shown to be slower: in full colour if they tie, faded if undecided."
    )
    return Figure("winner-maps", caption, panels)


def _cactus_and_par2(name: str, subject: str, study: Study, cells: Iterable[Cell]) -> list[Block]:
    """One cactus panel for each solver and answer, and one table for each solver."""
    panels, tables = [], []
    for number, (solver, own) in enumerate(study.by_solver(cells).items(), 1):
        rankings = {
            answer: scores.score({cell: cell.contenders for cell in group})
            for answer, group in by_answer(own).items()
        }
        for answer, ranking in rankings.items():
            title = f"{subject} on {solver}, {wording.ANSWER_NAMES[answer]}"
            panels.append(curves.cactus(title, list(ranking.values()), study.look))
        where = f"on {solver} ({subject})"
        tables.append(scores.par2_table(f"{name}-par2-{number}", where, rankings, number > 1))
    return [Figure(f"{name}-cactus", curves.CACTUS_CAPTION, panels), *tables]
