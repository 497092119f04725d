"""Finding and proving an optimum: the verdicts, and cost against time."""

from plots import wording
from plots.cells import Case, Cell
from plots.report.document import Figure, Panel, Section
from plots.report.figures.bounds import cost_against_time
from plots.report.figures.palette import Palette
from plots.report.sections import caveats, rankings
from plots.report.study import Study
from plots.results import Bounds
from plots.verdict import rank

_MOST_PANELS, _MOST_CONTENDERS = 8, 4


def section(study: Study, palette: Palette) -> Section:
    result = Section("optimization", "Finding the optimum")
    cells = [cell for cell in study.cells if cell.optimizes]
    if not cells:
        return result
    # A race has its own table, from its fresh replicates.
    unraced = [cell for cell in cells if cell.stages == {""}]
    result.finding = rankings.winners("Time to a proved optimum", unraced) if unraced else ""
    result.add(
        "An optimiser closes in from two sides: it finds ever better solutions, and it proves that"
        " nothing is better than some bound. It has finished when the two meet.",
        _figure(study, cells, palette),
        rankings.verdict_table("optimization-verdicts", study, unraced),
        caveats.of(cells),
    )
    return result


def _median_trace(case: Case) -> list[Bounds]:
    runs = sorted((run for run in case.runs if run.outcome), key=lambda run: run.seconds)
    run = runs[len(runs) // 2] if runs else None
    return [*run.trace, run.outcome] if run and run.outcome else []


def _panels(study: Study, cell: Cell, palette: Palette) -> list[Panel]:
    timed = {name: case.samples for name, case in cell.contenders.items() if case.samples}
    traces = {name: own for name in rank(timed) if (own := _median_trace(cell.cases[name]))}
    ranked = list(traces)
    shown = wording.short_names(dict.fromkeys([*ranked[: _MOST_CONTENDERS - 1], *ranked[-1:]]))
    title = f"{wording.instance(cell.name)} on {study.solver_of(cell)}"
    drawn = {label: (palette[name], traces[name]) for name, label in shown.items()}
    return [cost_against_time(title, drawn)] if drawn else []


def _figure(study: Study, cells: list[Cell], palette: Palette) -> Figure:
    panels = [panel for cell in cells[:_MOST_PANELS] for panel in _panels(study, cell, palette)]
    caption = wording.sentences(
        "Cost against time, for the three fastest contenders and the slowest, each in its median"
        " run. Lines that end apart were stopped by a limit.",
        f"These are {_MOST_PANELS} of {len(cells)} cells." * (len(cells) > _MOST_PANELS),
    )
    return Figure("cost-against-time", caption, panels)
