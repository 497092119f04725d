"""How the results were measured and judged, for a paper's methods section."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from plots import wording
from plots.cells import CONFIRM, group_by
from plots.names import decode
from plots.report.document import Section
from plots.report.study import LIMITS, Study
from plots.results import ANSWERS, ResultsFile, Run
from plots.stats import ALPHA, MIN_PAIRS
from plots.verdict import TIE_MARGIN, WIN_MARGIN

_MOST_SETUPS = 6
_LEAST_ATTENDED = 5 / 6
TIMING = (
    "A run's time is that of simplifying, encoding, loading and solving. Each replicate renames the"
    " variables and shuffles the clauses, and replicates with the same seed are paired. A run that"
    " hit a limit is a lower bound."
)
RULE_OF_CELLS = (
    "A case's time is the geometric mean of its replicates. Each rival's ratio to the leader gets"
    f" Student's interval on the paired log ratios, with an error of {ALPHA:.0%} divided by the"
    " number of contenders at each end. The leader is a winner if every interval lies above"
    f" {WIN_MARGIN:g}. It is a tie if the rivals still standing are shown to be within"
    f" {TIE_MARGIN:g}× of it. Anything else, and any cell of fewer than {MIN_PAIRS} replicates, is"
    " undecided. A formula too large to build has no time and is not counted as slow. The error"
    " holds for each cell alone, so a few of many cells may be misjudged."
)
RULE_OF_COMPARISONS = (
    "A ratio of amk compare is a geometric mean in which each model weighs the same. It gets"
    f" Student's interval on the log ratios: over models if there are {MIN_PAIRS} or more, and"
    " otherwise over replicates. Intervals widen with the number of contenders, so that a false"
    f" winner has a risk of {ALPHA:.0%} at most. A winner's rivals all have their intervals above"
    f" {WIN_MARGIN:g}. In a tie, no rival can be {TIE_MARGIN:g} times as fast."
)


def byline(study: Study) -> str:
    days = sorted({file.text("date")[:10] for file in study.files} - {""})
    runs, cells = len(study.runs), len(study.all_cells)
    size = f"{wording.plural(runs, 'run')} in {wording.plural(cells, 'cell')}"
    if older := cells - len(study.cells):
        size += f", {older:,} of them from older commits"
    return " · ".join(filter(None, ["amk report", size, wording.span(*days[:1], *days[-1:])]))


def section(study: Study) -> Section:
    result = Section("methods", "Methods")
    setups = list(group_by(reversed(study.files), _setup).items())
    for setup, files in setups[:_MOST_SETUPS]:
        names = wording.listed(sorted(file.path.name for file in files))
        result.add(
            wording.sentences(f"{names}:" * (len(setups) > 1), setup, _solvers(files), _runs(files))
        )
    if len(setups) > _MOST_SETUPS:
        result.add(f"{wording.plural(len(setups) - _MOST_SETUPS, 'older set-up')} not listed.")
    compared = {cell.is_compared for cell in study.cells}
    result.add(
        TIMING,
        RULE_OF_CELLS * (False in compared),
        RULE_OF_COMPARISONS * (True in compared),
        "A race screens its contenders, and judges only the fresh replicates of its final."
        * any(CONFIRM in cell.stages for cell in study.cells),
    )
    return result


def _setup(file: ResultsFile) -> str:
    def phrase(form: str, *values: str) -> str:
        return form.format(", ".join(filter(None, values))) if any(values) else ""

    cores = file.text("num_cpus") and f"{file.text('num_cpus')} CPUs"
    build = (
        file.text("amk_version"),
        phrase("commit {}", file.text("amk_commit")),
        phrase("{} build", file.text("amk_build_type")),
        file.text("amk_compiler"),
    )
    limits = (spell(n) for key, spell in LIMITS.items() if (n := file.number(f"amk_{key}")))
    study = phrase("suite {}", file.text("amk_suite")), phrase("seed {}", file.text("amk_seed"))
    return wording.sentences(
        phrase("Machine: {}.", file.text("amk_cpu"), cores, file.text("amk_os")),
        phrase("Program: amk {}.", *build),
        phrase("Limits of one measurement: {}.", *limits),
        phrase("Study: {}.", *study),
    )


def _solvers(files: Sequence[ResultsFile]) -> str:
    used = {(run.cell.solver, run.setting) for file in files for run in file.runs}
    described = {
        wording.sentences(
            decode(solver),
            setting.solver_version,
            f"({setting.solver_options})" * bool(setting.solver_options),
        )
        for solver, setting in used
        if solver != "none"
    }
    programs = {f"{r.contender}, as {r.program}" for f in files for r in f.runs if r.program}
    return f"Solvers: {'; '.join([*sorted(described), *sorted(programs)])}." * bool(described)


def _runs(files: Sequence[ResultsFile]) -> str:
    runs = [run for file in files for run in file.runs]
    if not runs:
        return "No runs were recorded."
    cases = group_by(runs, lambda run: (run.cell, run.encoding)).values()
    counts = [len({run.replicate for run in case}) for case in cases]
    span = wording.span(str(min(counts)), str(max(counts)))
    labels = Counter(run.label for run in runs).most_common()
    hosts = wording.listed(sorted({run.host for run in runs} - {""}))
    return (
        f"Runs{f' on {hosts}' * bool(hosts)}: {', '.join(f'{n:,} {label}' for label, n in labels)};"
        f" replicates of a case: {span}.{_contention(runs)}"
    )


def _contention(runs: Sequence[Run]) -> str:
    answered = [run for run in runs if run.label in ANSWERS and run.seconds]
    if not answered:
        return ""
    share = fmean((run.attended for run in answered), [run.seconds for run in answered])
    busy = f" The machine was busy: runs had a processor for {share:.0%} of their time."
    return busy if share < _LEAST_ATTENDED else ""
