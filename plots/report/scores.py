"""PAR-2 scores and cactus curves over a set of instances."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from plots import wording
from plots.cells import Case, group_by
from plots.report import tabular
from plots.report.document import Entry, Number, Table
from plots.stats import RESOLUTION, Sample

VIRTUAL_BEST = "Virtual best"

# For each instance, the cases by contender.
Field = Mapping[Hashable, Mapping[str, Case]]


@dataclass(frozen=True)
class Score:
    """For each instance that a contender ran, its replicates with the PAR-2 penalty applied."""

    name: str
    samples: Mapping[Hashable, Sequence[Sample]]
    complete: bool
    faulty: bool = False

    @property
    def par2(self) -> float:
        return self.par2_on(self)

    def par2_on(self, other: "Score") -> float:
        """Over the instances of `other`. Each instance weighs the same."""
        means = (fmean(run.value for run in self.samples[key]) for key in other.samples)
        return max(fmean(means), RESOLUTION)

    @property
    def solved(self) -> list[tuple[float, float]]:
        """Each finished run's time and its share of an instance, fastest first."""
        return sorted(
            (run.value, 1 / len(runs))
            for runs in self.samples.values()
            for run in runs
            if not run.censored
        )

    @property
    def instances_solved(self) -> float:
        return sum(share for _, share in self.solved)


def score(field: Field) -> list[Score]:
    """The virtual best, then sound contenders that ran everything by PAR-2, then the rest."""
    ran: dict[str, dict[Hashable, list[Sample]]] = {}
    best: dict[Hashable, list[Sample]] = {}
    faulty = {name for cases in field.values() for name, case in cases.items() if case.fault}
    for key, cases in field.items():
        runs: list[tuple[str, Sample]] = []
        for name, case in cases.items():
            if penalised := _penalised(case):
                ran.setdefault(name, {})[key] = list(penalised.values())
                runs += penalised.items()
        if runs:
            replicates = group_by(runs, lambda run: run[0]).values()
            best[key] = [
                min((run for _, run in rivals), key=_finished_first) for rivals in replicates
            ]
    scores = [Score(name, own, len(own) == len(best), name in faulty) for name, own in ran.items()]
    scores.sort(key=lambda one: (one.faulty, -len(one.samples), one.par2, one.name))
    return [Score(VIRTUAL_BEST, best, complete=True), *scores] if scores else []


def _finished_first(run: Sample) -> tuple[bool, float]:
    return run.censored, run.value


def _penalised(case: Case) -> dict[str, Sample]:
    """A run that hit a limit, and every run of a faulty case, counts as twice the time limit."""
    limit = case.runs[0].setting.timeout_s or max(run.seconds for run in case.runs)
    penalty = Sample(2 * limit, censored=True)
    if case.fault:
        return {run.replicate: penalty for run in case.runs}
    return {key: penalty if run.censored else run for key, run in case.samples.items()}


def par2_table(name: str, subject: str, scores: Mapping[str, list[Score]], folded: bool) -> Table:
    """`scores` holds a ranking for each answer, and each gets its own columns."""
    rankings = {answer: ranking for answer, ranking in scores.items() if ranking}
    columns = ["Contender"]
    for answer in rankings:
        columns += [f"{answer or 'unknown'}: {part}" for part in ("solved", "PAR-2", "over best")]
    by_name = [{one.name: one for one in ranking} for ranking in rankings.values()]
    rows = []
    for contender in dict.fromkeys(name for ranking in reversed(by_name) for name in ranking):
        groups = [entries(ranking.get(contender), ranking[VIRTUAL_BEST]) for ranking in by_name]
        rows.append([contender, *(entry for group in groups for entry in group)])
    caption = (
        f"PAR-2 {subject}: the mean time, with twice the time limit for a run that did not finish."
        " A score in brackets covers fewer instances and does not compare with the others;"
        " “over best” divides by the virtual best's score on the same instances."
    )
    return Table(name, caption, columns, rows, folded)


def entries(one: Score | None, best: Score) -> list[Entry]:
    if one is None:
        return [wording.NONE] * 3
    of = f"of {len(one.samples)}" + (", faulty" if one.faulty else "")
    par2 = wording.seconds(one.par2)
    return [
        Number(f"{wording.rounded(one.instances_solved)} {of}", one.instances_solved, of),
        Number(par2, one.par2, unit="s")
        if one.complete
        else Number(f"({par2})", one.par2, "fewer instances", "s"),
        tabular.factor(one.par2 / best.par2_on(one)),
    ]
