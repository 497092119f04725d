"""How time, effort and size moved over several commits."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from plots import wording
from plots.cells import Case, Cell, group_by
from plots.report import tabular
from plots.report.document import Figure, Section, Table
from plots.report.figures import curves
from plots.report.figures.palette import nth_look
from plots.report.study import Study
from plots.results import Setting
from plots.stats import Ratio, Sample, mean_ratio

# By label and commit: that commit over the first of its line, on the cases that both measured.
Lines = dict[str, dict[str, Ratio]]
Measure = Callable[[Case], Sample | None]


def _conflicts(case: Case) -> Sample | None:
    """Plus one, as many runs have none."""
    conflicts = case.counter("conflicts") if case.finished else None
    return None if conflicts is None else Sample(conflicts + 1)


def _clauses(case: Case) -> Sample | None:
    clauses = None if case.fault else case.counter("clauses")
    return Sample(clauses) if clauses else None


def section(study: Study) -> Section | None:
    if len(study.commits) < 2:
        return None
    measures = {
        "Time": _lines(study, lambda case: case.time, lambda s: replace(s, commit="", version="")),
        "Conflicts": _lines(study, _conflicts, lambda s: (s.solver_version, s.solver_options)),
        "Clauses": _lines(study, _clauses, lambda _: None),
    }
    if not any(measures.values()):
        return None
    result = Section("trend", "Trend over commits")
    result.finding = wording.sentences(
        f"The results span {len(study.commits)} commits.",
        *(_finding(measure, lines) for measure, lines in measures.items()),
    )
    result.add(
        "The other sections describe each workload's newest commit. Here time is compared only"
        " within one machine, build type and set of limits, and conflicts only within one solver"
        " version. These are estimates without intervals; amk check judges a change.",
        _figure(study.commits, measures),
        _table(measures),
    )
    return result


def _lines(study: Study, measure: Measure, like: Callable[[Setting], Hashable]) -> Lines:
    """`like` is equal for the settings between which the measure may be compared."""
    groups = group_by(study.all_cells, lambda c: (c.name.workload, c.name.solver, like(c.setting)))
    lines: Lines = {}
    seen: Counter[str] = Counter()
    for (workload, solver, _), cells in groups.items():
        by_commit = group_by(cells, lambda cell: cell.setting.commit)
        values = {c: _values(by_commit[c], measure) for c in study.commits if c in by_commit}
        first: dict[Hashable, Sample] = next(filter(None, values.values()), {})
        steps = {commit: step for commit, own in values.items() if (step := _step(own, first))}
        if len(steps) > 1:
            label = workload if solver == "none" else f"{workload} on {solver}"
            seen[label] += 1
            lines[label + f" (setting {seen[label]})" * (seen[label] > 1)] = steps
    return lines


def _values(cells: Sequence[Cell], measure: Measure) -> dict[Hashable, Sample]:
    """A user's model is followed by its name as it changes, unless two share that name."""
    namesakes = group_by({cell.name for cell in cells}, lambda name: replace(name, origin=""))
    keys = {one: name if len(own) == 1 else one for name, own in namesakes.items() for one in own}
    return {
        (keys[cell.name], encoding): value
        for cell in cells
        for encoding, case in cell.contenders.items()
        if (value := measure(case))
    }


def _step(now: dict[Hashable, Sample], first: dict[Hashable, Sample]) -> Ratio | None:
    ratios = [
        Ratio.of(new, old)
        for key, old in first.items()
        if (new := now.get(key)) and not (new.censored and old.censored)
    ]
    return mean_ratio(ratios) if ratios else None


def _finding(measure: str, lines: Lines) -> str:
    if not lines:
        return f"{measure} cannot be compared between them."
    ends = {label: steps[next(reversed(steps))] for label, steps in lines.items()}
    label, last = max(ends.items(), key=lambda end: max(end[1].estimate, 1 / end[1].estimate))
    if last.estimate == 1:
        return f"{measure} ended unchanged in the mean."
    figure = wording.sign(last) + wording.rounded(last.estimate)
    return f"{measure} moved most for {label}, to {figure}×."


def _figure(commits: list[str], measures: dict[str, Lines]) -> Figure:
    def points(steps: dict[str, Ratio]) -> curves.Points:
        return [
            (commits.index(commit), Sample(step.estimate, wording.sign(step) == "≥ "))
            for commit, step in steps.items()
        ]

    labels = sorted({label for lines in measures.values() for label in lines})
    scale = curves.Scale("over the first commit", wording.factor)
    panels = []
    for measure, lines in measures.items():
        series = [(one, nth_look(labels.index(one)), points(lines[one])) for one in lines]
        panels.append(curves.timeline(measure, [commit[:9] for commit in commits], scale, series))
    caption = (
        "Each commit against the first of its line: the geometric mean over the cases of both."
    )
    return Figure("trend", caption, panels)


def _table(measures: dict[str, Lines]) -> Table:
    rows = []
    for measure, lines in measures.items():
        for label, steps in lines.items():
            first, *_, last = steps
            ends = {"Measure": measure, "Workload": label, "From": first[:12], "To": last[:12]}
            rows.append({**ends, "Cases": steps[last].pairs, "Ratio": steps[last]})
    caption = "The last commit of each line over its first."
    return tabular.table("trend", caption, rows, folded=len(rows) > 20)
