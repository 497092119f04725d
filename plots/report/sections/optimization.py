"""Finding and proving an optimum: the verdicts, and cost against time."""

from collections.abc import Callable, Mapping

from plots.cells import Case
from plots.report.document import Figure, Panel, Section
from plots.report.figures import curves
from plots.report.figures.palette import Look
from plots.report.sections import caveats, verdicts
from plots.report.study import Study
from plots.results import Bounds
from plots.verdict import rank

MOST_PANELS, _MOST_CONTENDERS = 8, 4
CAPTION = (
    "The best cost found and the bound proved over time, for up to four contenders, among them the"
    " fastest and the slowest, each in its median run. Lines that end apart hit a limit."
)


def section(study: Study) -> Section | None:
    cells = [cell for cell in study.cells if cell.optimizes and cell.name.workload != "Model"]
    if not cells:
        return None
    panels = (panel(study.title_of(c), c.contenders, study.look) for c in cells[:MOST_PANELS])
    which = f" These are {MOST_PANELS} of {len(cells)} cells." * (len(cells) > MOST_PANELS)
    result = Section("optimization", "Finding the optimum")
    result.finding = verdicts.winners("Time to a proved optimum", cells)
    result.add(
        "An optimiser closes in from two sides: it finds ever better solutions, and it proves that"
        " nothing is better than some bound. It has finished when the two meet.",
        Figure("cost-against-time", CAPTION + which, panels),
        verdicts.table("optimization-verdicts", study, cells),
        caveats.of(cells),
    )
    return result


def panel(
    title: str, cases: Mapping[str, Case], look: Callable[[str], Look], first: str = ""
) -> Panel | None:
    timed = {name: case.samples for name, case in cases.items() if case.samples}
    traces = {name: own for name in rank(timed) if (own := _median_trace(cases[name]))}
    ranked = sorted(traces, key=lambda name: name != first)
    shown = {name: traces[name] for name in [*ranked[: _MOST_CONTENDERS - 1], *ranked[-1:]]}
    return curves.cost_against_time(title, shown, look) if shown else None


def _median_trace(case: Case) -> list[Bounds]:
    runs = sorted((run for run in case.runs if run.outcome), key=lambda run: run.seconds)
    run = runs[len(runs) // 2] if runs else None
    return [*run.trace, run.outcome] if run and run.outcome else []
