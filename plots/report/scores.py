"""PAR-2 scores and cactus curves over a set of instances."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from plots import wording
from plots.cells import Case
from plots.report import tabular
from plots.report.document import Number, Table
from plots.stats import RESOLUTION, Ratio, Sample

VIRTUAL_BEST = "Virtual best"


@dataclass(frozen=True)
class Score:
    """For each instance that a contender ran, its replicates with the PAR-2 penalty applied."""

    name: str
    samples: Mapping[Any, Sequence[Sample]]
    complete: bool = True
    faulty: bool = False

    def par2(self, instances_of: "Score | None" = None) -> float:
        """Each instance weighs the same."""
        instances = (self.samples[key] for key in (instances_of or self).samples)
        return max(fmean(fmean(run.value for run in runs) for runs in instances), RESOLUTION)

    @property
    def solved(self) -> list[tuple[float, float]]:
        """Each finished run's time and its share of an instance, fastest first."""
        return sorted(
            (run.value, 1 / len(runs))
            for runs in self.samples.values()
            for run in runs
            if not run.censored
        )


def score(instances: Mapping[Any, Mapping[str, Case]]) -> dict[str, Score]:
    """By name: the virtual best, then sound contenders that ran everything by PAR-2, then the rest.

    `instances` holds each one's cases by contender.
    """
    ran: dict[str, dict[Any, list[Sample]]] = {}
    best: dict[Any, list[Sample]] = {}
    for key, cases in instances.items():
        rivals: dict[str, list[Sample]] = {}
        for name, case in cases.items():
            for replicate, run in _penalised(case).items():
                ran.setdefault(name, {}).setdefault(key, []).append(run)
                rivals.setdefault(replicate, []).append(run)
        if rivals:
            best[key] = [min(runs, key=lambda r: (r.censored, r.value)) for runs in rivals.values()]
    faulty = {name for cases in instances.values() for name, case in cases.items() if case.fault}
    scores = [Score(name, own, len(own) == len(best), name in faulty) for name, own in ran.items()]
    scores.sort(key=lambda one: (one.faulty, -len(one.samples), one.par2(), one.name))
    return {one.name: one for one in [Score(VIRTUAL_BEST, best), *scores] if scores}


def _penalised(case: Case) -> dict[str, Sample]:
    """A run that hit a limit, and every run of a faulty case, counts as twice the time limit."""
    limit = case.runs[0].setting.timeout_s or max(run.seconds for run in case.runs)
    penalty = Sample(2 * limit, censored=True)
    if case.fault:
        return {run.replicate: penalty for run in case.runs}
    return {key: penalty if run.censored else run for key, run in case.samples.items()}


def par2_table(
    name: str, subject: str, rankings: Mapping[str, dict[str, Score]], folded: bool = False
) -> Table:
    """Each answer has a ranking, which gets its own columns."""
    rows = []
    for contender in dict.fromkeys(one for own in reversed([*rankings.values()]) for one in own):
        row: tabular.Record = {"Contender": contender}
        for answer in filter(rankings.get, rankings):
            headings = (f"{answer or 'unknown'}: {x}" for x in ("solved", "PAR-2", "over best"))
            row.update(zip(headings, figures(rankings[answer], contender), strict=True))
        rows.append(row)
    caption = (
        f"PAR-2 {subject}: the mean time, with twice the time limit for a run that did not finish."
        " A score in brackets covers fewer instances and does not compare with the others;"
        " “over best” divides by the virtual best's score on the same instances."
    )
    return tabular.table(name, caption, rows, folded=folded)


def figures(ranking: Mapping[str, Score], contender: str) -> tuple[object, object, object]:
    """For a table: the instances solved, PAR-2, and that over the virtual best's."""
    if not (one := ranking.get(contender)):
        return None, None, None
    solved, par2 = sum(share for _, share in one.solved), one.par2()
    of = f"of {len(one.samples)}" + ", faulty" * one.faulty
    in_brackets = Number(f"({wording.seconds(par2)})", par2, "fewer instances", "s")
    return (
        Number(f"{wording.rounded(solved)} {of}", solved, of),
        Sample(par2) if one.complete else in_brackets,
        Ratio(par2 / ranking[VIRTUAL_BEST].par2(one)),
    )
