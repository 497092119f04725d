"""Finding and proving an optimum: the verdicts, and cost against time."""

from collections.abc import Callable, Mapping

from plots import wording
from plots.cells import Case, Cell
from plots.report.document import Figure, Panel, Section
from plots.report.figures.bounds import cost_against_time
from plots.report.figures.palette import Look, Palette
from plots.report.sections import caveats, rankings
from plots.report.study import Study
from plots.results import Bounds
from plots.verdict import rank

_MOST_PANELS, _MOST_CONTENDERS = 8, 4
CAPTION = (
    "The best cost found and the bound proved over time, for up to four contenders, among them the"
    " fastest and the slowest, each in its median run. Lines that end apart hit a limit."
)


def section(study: Study, palette: Palette) -> Section:
    result = Section("optimization", "Finding the optimum")
    cells = [cell for cell in study.cells if cell.optimizes and cell.name.workload != "Model"]
    if not cells:
        return result
    result.finding = rankings.winners("Time to a proved optimum", cells)
    result.add(
        "An optimiser closes in from two sides: it finds ever better solutions, and it proves that"
        " nothing is better than some bound. It has finished when the two meet.",
        _figure(study, cells, palette),
        rankings.verdict_table("optimization-verdicts", study, cells),
        caveats.of(cells),
    )
    return result


def _median_trace(case: Case) -> list[Bounds]:
    runs = sorted((run for run in case.runs if run.outcome), key=lambda run: run.seconds)
    run = runs[len(runs) // 2] if runs else None
    return [*run.trace, run.outcome] if run and run.outcome else []


def panels(
    title: str, cases: Mapping[str, Case], look: Callable[[str], Look], first: str = ""
) -> list[Panel]:
    timed = {name: case.samples for name, case in cases.items() if case.samples}
    traces = {name: own for name in rank(timed) if (own := _median_trace(cases[name]))}
    ranked = sorted(traces, key=lambda name: name != first)
    shown = dict.fromkeys([*ranked[: _MOST_CONTENDERS - 1], *ranked[-1:]])
    drawn = {name: (look(name), traces[name]) for name in shown}
    return [cost_against_time(title, drawn)] if drawn else []


def _figure(study: Study, cells: list[Cell], palette: Palette) -> Figure:
    drawn: list[Panel] = []
    for cell in cells[:_MOST_PANELS]:
        title = f"{wording.instance(cell.name)} on {study.solver_of(cell)}"
        drawn += panels(title, cell.contenders, palette.__getitem__)
    caption = wording.sentences(
        CAPTION, f"These are {_MOST_PANELS} of {len(cells)} cells." * (len(cells) > _MOST_PANELS)
    )
    return Figure("cost-against-time", caption, drawn)
