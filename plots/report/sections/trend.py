"""How time, effort and size moved over several commits."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from plots import wording
from plots.cells import YARDSTICK, Case, Cell, group_by
from plots.report import tabular
from plots.report.document import Entry, Figure, Panel, Section, Table
from plots.report.figures import curves
from plots.report.figures.palette import Palette, nth_look
from plots.report.study import Study
from plots.stats import RESOLUTION, Sample, geometric_mean


class Measure(NamedTuple):
    """`like` is equal for the cells between which the measure may be compared."""

    name: str
    like: Callable[[Cell], Hashable]
    value: Callable[[Case], Sample | None]


def _conflicts(case: Case) -> Sample | None:
    """Plus one, as many runs have none."""
    conflicts = case.counter("conflicts") if case.time and not case.time.censored else None
    return None if conflicts is None else Sample(conflicts + 1)


def _clauses(case: Case) -> Sample | None:
    clauses = None if case.fault else case.counter("clauses")
    return Sample(clauses) if clauses else None


MEASURES = (
    Measure("Time", lambda cell: replace(cell.setting, commit="", version=""), lambda c: c.time),
    Measure(
        "Conflicts", lambda c: (c.setting.solver_version, c.setting.solver_options), _conflicts
    ),
    Measure("Clauses", lambda cell: None, _clauses),
)


class Step(NamedTuple):
    """A commit against the first of its line, over the cases that both measured."""

    commit: str
    ratio: float
    cases: int
    sign: str


class Line(NamedTuple):
    label: str
    steps: list[Step]


def section(study: Study, palette: Palette) -> Section:
    result = Section("trend", "Trend over commits")
    if len(study.commits) < 2:
        return result
    lines = {measure.name: list(_lines(study, measure)) for measure in MEASURES}
    if not any(lines.values()):
        return result
    result.finding = wording.sentences(
        f"The results span {len(study.commits)} commits.",
        *(_finding(name, own) for name, own in lines.items()),
    )
    result.add(
        "The other sections describe each workload's newest commit. Here time is compared only"
        " within one machine, build type and set of limits, and conflicts only within one solver"
        " version. These are estimates without intervals; amk check judges a change.",
        _figure(study, lines),
        _table(lines),
    )
    return result


def _lines(study: Study, measure: Measure) -> Iterator[Line]:
    groups = group_by(
        study.all_cells, lambda cell: (cell.name.workload, cell.name.solver, measure.like(cell))
    )
    seen: list[str] = []
    for (workload, solver, _), cells in groups.items():
        by_commit = group_by(cells, lambda cell: cell.setting.commit)
        values = {c: _values(by_commit[c], measure) for c in study.commits if c in by_commit}
        first: dict[Hashable, Sample] = next(filter(None, values.values()), {})
        steps = [step for commit, own in values.items() if (step := _step(commit, own, first))]
        if len(steps) > 1:
            label = workload if solver == "none" else f"{workload} on {solver}"
            seen.append(label)
            again = seen.count(label)
            yield Line(f"{label} (setting {again})" if again > 1 else label, steps)


def _values(cells: Sequence[Cell], measure: Measure) -> dict[Hashable, Sample]:
    """A user's model is followed by its name as it changes, unless two share that name."""
    namesakes = group_by({cell.name for cell in cells}, lambda name: replace(name, origin=""))
    keys = {one: name if len(own) == 1 else one for name, own in namesakes.items() for one in own}
    return {
        (keys[cell.name], encoding): value
        for cell in cells
        for encoding, case in cell.cases.items()
        if encoding != YARDSTICK and (value := measure.value(case))
    }


def _step(commit: str, now: dict[Hashable, Sample], first: dict[Hashable, Sample]) -> Step | None:
    pairs = [(now[key], then) for key, then in first.items() if key in now]
    pairs = [(a, b) for a, b in pairs if not (a.censored and b.censored)]
    if not pairs:
        return None
    ratio = geometric_mean(max(a.value, RESOLUTION) / max(b.value, RESOLUTION) for a, b in pairs)
    sign = wording.bound(any(a.censored for a, _ in pairs), any(b.censored for _, b in pairs))
    return Step(commit, ratio, len(pairs), sign)


def _finding(measure: str, lines: Sequence[Line]) -> str:
    if not lines:
        return f"{measure} cannot be compared between them."
    line = max(lines, key=lambda one: max(one.steps[-1].ratio, 1 / one.steps[-1].ratio))
    last = line.steps[-1]
    if last.ratio == 1:
        return f"{measure} ended unchanged in the mean."
    return f"{measure} moved most for {line.label}, to {last.sign}{wording.rounded(last.ratio)}×."


def _figure(study: Study, lines: dict[str, list[Line]]) -> Figure:
    labels = sorted({line.label for own in lines.values() for line in own})
    panels: list[Panel] = []
    for measure, own in lines.items():
        series = [
            curves.Series(
                line.label,
                nth_look(labels.index(line.label)),
                [
                    (study.commits.index(s.commit), Sample(s.ratio, s.sign == wording.bound(True)))
                    for s in line.steps
                ],
            )
            for line in own
        ]
        scale = curves.Scale("over the first commit", wording.factor)
        panels += curves.timeline(measure, [commit[:9] for commit in study.commits], scale, series)
    caption = (
        "Each commit against the first of its line: the geometric mean over the cases of both."
    )
    return Figure("trend", caption, panels)


def _table(lines: dict[str, list[Line]]) -> Table:
    rows: list[list[Entry]] = [
        [
            measure,
            line.label,
            line.steps[0].commit[:12],
            line.steps[-1].commit[:12],
            tabular.count(line.steps[-1].cases),
            tabular.factor(line.steps[-1].ratio, line.steps[-1].sign),
        ]
        for measure, own in lines.items()
        for line in own
    ]
    columns = ("Measure", "Workload", "From", "To", "Cases", "Ratio")
    caption = "The last commit of each line over its first."
    return Table("trend", caption, columns, rows, folded=len(rows) > 20)
