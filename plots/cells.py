"""Groups runs into cases and cells, and never across settings."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median
from typing import TypeVar

from plots.names import CellName
from plots.race_summary import find_race
from plots.results import ANSWERS, CENSORED, FAULTS, FINISHED, TOO_LARGE, Run, Setting
from plots.stats import Ratio, Sample, combine, paired_ratio
from plots.verdict import Doubt, Outcome, Verdict, judge, tail_for

YARDSTICK = "Memset"
SCREEN, CONFIRM = "screen", "confirm"

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)


def group_by(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    """Groups in order of first appearance."""
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def answers_given(runs: Iterable[Run]) -> set[str]:
    return {run.label for run in runs} & ANSWERS


def optima_given(runs: Iterable[Run]) -> set[float]:
    return {run.optimum for run in runs if run.optimum is not None and run.label not in FAULTS}


def _claims(runs: list[Run]) -> set[str]:
    """What the runs of one problem answered, or else what was expected. Two mean a fault."""
    return answers_given(runs) or {run.expected for run in runs} & ANSWERS


def agreed_answer(runs: list[Run]) -> str:
    """`sat`, `unsat`, or empty if the answer is unknown or disputed."""
    claims = _claims(runs)
    return claims.pop() if len(claims) == 1 else ""


@dataclass(eq=False)
class Case:
    """The replicates of one encoding in one cell."""

    runs: list[Run]

    @cached_property
    def fault(self) -> str | None:
        """`wrong` or `crash`, if any replicate was."""
        return max((run.label for run in self.runs if run.label in FAULTS), default=None)

    @property
    def too_large(self) -> bool:
        return all(run.label == TOO_LARGE for run in self.runs)

    @cached_property
    def samples(self) -> dict[str, Sample]:
        """Times by replicate; none after a fault. Reruns of one seed are one replicate."""
        timed = [run for run in self.runs if run.label != TOO_LARGE and not self.fault]
        return {
            replicate: combine(Sample(run.seconds, run.label in CENSORED) for run in runs)
            for replicate, runs in group_by(timed, lambda run: run.replicate).items()
        }

    @cached_property
    def time(self) -> Sample | None:
        """The geometric mean of the replicates."""
        return combine(self.samples.values()) if self.samples else None

    @property
    def finished(self) -> bool:
        """Whether it has a time that is no bound."""
        return self.time is not None and not self.time.censored

    def counter(self, key: str) -> float | None:
        """The median over finished runs, or over all if none finished."""
        runs = [run for run in self.runs if run.label in FINISHED] or self.runs
        values = [run.counters[key] for run in runs if key in run.counters]
        return median(values) if values else None


@dataclass(eq=False)
class Cell:
    """The cases that one verdict compares, by encoding."""

    name: CellName
    setting: Setting
    cases: Mapping[str, Case]

    @cached_property
    def contenders(self) -> dict[str, Case]:
        return {name: case for name, case in self.cases.items() if name != YARDSTICK}

    @cached_property
    def times(self) -> dict[str, Sample]:
        return {name: case.time for name, case in self.contenders.items() if case.time}

    @cached_property
    def runs(self) -> list[Run]:
        return [run for case in self.cases.values() for run in case.runs]

    @cached_property
    def stages(self) -> set[str]:
        return {run.stage for run in self.runs}

    @property
    def is_compared(self) -> bool:
        """Whether `amk compare` measured it, whose verdict is over all its models and orders."""
        return self.stages != {""} or "amk_command" in self.runs[0].file.context

    @cached_property
    def optimizes(self) -> bool:
        return any(run.outcome for run in self.runs)

    @property
    def topic(self) -> str:
        return self.runs[0].topic

    @cached_property
    def judged(self) -> dict[str, Case]:
        """The contenders without the screen that chose among them, which flatters its leader."""
        if CONFIRM not in self.stages:
            return self.contenders
        return {
            name: Case(runs)
            for name, case in self.contenders.items()
            if (runs := [run for run in case.runs if run.stage == CONFIRM or run.label in FAULTS])
        }

    @cached_property
    def answer(self) -> str:
        return agreed_answer(self.runs)

    @cached_property
    def is_disputed(self) -> bool:
        return len(_claims(self.runs)) > 1 or len(optima_given(self.runs)) > 1

    @cached_property
    def verdict(self) -> Verdict:
        verdict = self.verdict_among(self.contenders)
        race = find_race(self.runs[0].file, self.name)
        if not race or not verdict.best or not (CONFIRM in self.stages or len(race.models) == 1):
            return verdict
        # One ratio has one interval, wherever it is shown.
        names = {name: case.runs[0].contender for name, case in self.cases.items()}
        ratios = {
            name: race.ratio(names[name], names[verdict.best[0]]) or ratio
            for name, ratio in verdict.ratios.items()
        }
        return race.overrule(replace(verdict, ratios=ratios), self.name)

    @cached_property
    def tail(self) -> float:
        """Of the whole cell, whichever of its contenders are looked at."""
        return tail_for(sum(bool(case.samples) for case in self.judged.values()))

    def ratio(self, top: str, bottom: str) -> Ratio | None:
        return paired_ratio(self.judged[top].samples, self.judged[bottom].samples, self.tail)

    def verdict_among(self, encodings: Iterable[str]) -> Verdict:
        if self.is_disputed:
            return Verdict(Outcome.UNDECIDED, doubt=Doubt.DISAGREEMENT)
        judged = self.judged
        chosen = {name: judged[name].samples for name in encodings if name in judged}
        verdict = judge(chosen, self.tail)
        if SCREEN in self.stages and CONFIRM not in self.stages and verdict.best:
            return replace(verdict, outcome=Outcome.UNDECIDED, doubt=Doubt.UNCONFIRMED)
        return verdict


def make_cases(runs: Iterable[Run], key: Callable[[Run], str]) -> dict[str, Case]:
    return {name: Case(own) for name, own in group_by(runs, key).items()}


def make_cells(runs: Iterable[Run]) -> list[Cell]:
    """One cell for each name and setting, sorted by name."""
    cells = [
        Cell(name, setting, make_cases(members, lambda run: run.encoding))
        for (name, setting), members in group_by(runs, lambda run: (run.cell, run.setting)).items()
    ]
    return sorted(cells, key=lambda cell: cell.name.sort_key())
