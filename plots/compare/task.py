"""What is compared, and the runs that have been made of it."""

from collections import defaultdict
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from plots.results import ANSWERS
from plots.stats import Sample

# What a run takes beyond the time that its row tells, such as writing the row.
OVERHEAD = 0.003
_SEARCH = ("vars", "clauses", "literals", "conflicts", "decisions", "propagations")

# Samples by contender, model and replicate.
Grid = dict[str, dict[int, dict[str, Sample]]]


@dataclass(frozen=True)
class Contender:
    name: str
    # `policy`, `native`, or the user's own `encoder`, `formula` or `program`.
    kind: str = "policy"
    # Its level of each factor, such as {"encoding": "Seq", "order": "given"}.
    levels: Mapping[str, str] = field(default_factory=dict)
    default: bool = False
    # It often wins, so it runs early.
    favourite: bool = False
    # The user named it, so it reaches the final.
    named: bool = False
    flags: Sequence[str] = ()
    # Empty if its flags imply it.
    solver: str = ""
    strategy: str = ""
    # Of a program, on the first model.
    command: str = ""

    @property
    def is_built_in(self) -> bool:
        return self.kind in ("policy", "native")

    @property
    def is_trusted(self) -> bool:
        """Whether its word that there is no solution, or no better one, can be taken."""
        return self.kind not in ("formula", "program")

    def distance(self, other: "Contender") -> int:
        return sum(other.levels.get(factor) != level for factor, level in self.levels.items())


class Model(NamedTuple):
    name: str
    # Counts such as {"variables": 40}. The first stands for the model's size.
    traits: Mapping[str, int]
    path: str = ""
    summary: str = ""
    # Costs count in units of 10 ** -decimals.
    decimals: int = 0


@dataclass(frozen=True)
class Task:
    contenders: Sequence[Contender]
    models: Sequence[Model]
    budget: float
    # Of a study. A race has 0.
    replicates: int = 0
    jobs: int = 1
    timeout: float | None = None
    optimizing: bool = False
    bound: str | None = None
    max_literals: int = 0
    solver: str = ""

    @cached_property
    def by_name(self) -> dict[str, Contender]:
        return {one.name: one for one in self.contenders}

    @cached_property
    def default(self) -> str | None:
        """A study need not have it."""
        return next((one.name for one in self.contenders if one.default), None)


class Round(NamedTuple):
    model: int
    replicate: int
    timeout: float
    contenders: Sequence[str]


class Result(NamedTuple):
    contender: str
    model: int
    replicate: int
    label: str
    seconds: float
    timeout: float
    # Of the budget.
    spent: float
    row: Mapping[str, Any]

    @property
    def finished(self) -> bool:
        return self.label in ANSWERS

    @property
    def time(self) -> Sample:
        """Whatever stopped a run, it gave no answer within its limit."""
        return Sample(self.seconds) if self.finished else Sample(self.timeout, censored=True)

    @property
    def search(self) -> tuple | None:
        """Runs of one replicate agree in this only if they solved one formula, in the same way."""
        if not self.finished or "propagations" not in self.row:
            return None
        return bool(self.row.get("simplify_s")), *map(self.row.get, _SEARCH)


class Reply(NamedTuple):
    results: Sequence[Result]
    # The budget or Ctrl-C left some of the runs unmade.
    stopped: bool = False
    # All contenders that have given a wrong answer so far.
    wrong: Sequence[str] = ()


class Runs:
    """Its clock goes by the results alone, so stored results lead to the same requests again."""

    def __init__(self, task: Task, measure: Callable[[str, Sequence[Round]], Reply]) -> None:
        self.task = task
        self.results: list[Result] = []
        self.left = task.budget
        self.stopped = False
        self.wrong: Sequence[str] = ()
        # If costs are compared in the place of times: what each run gets.
        self.fixed_seconds: float | None = None
        self._measure = measure

    def make(self, stage: str, rounds: Sequence[Round]) -> None:
        if self.stopped or not rounds:
            return
        # Contenders take turns at going first, which cancels a steady drift.
        turns = [
            one._replace(contenders=one.contenders[:: (-1) ** one.replicate]) for one in rounds
        ]
        results, self.stopped, self.wrong = self._measure(stage, turns)
        self.results += results
        spent = [one.spent + OVERHEAD for one in results]
        self.left -= max([sum(spent) / self.task.jobs, *spent])
        self.stopped |= bool(self.faulty("wrong"))

    def faulty(self, label: str) -> list[str]:
        """Those with such a run. Another solver's faults are its own, and spoil no verdict."""
        found = [one.contender for one in self.results if one.label == label]
        names = dict.fromkeys(self.wrong if label == "wrong" else found)
        return [name for name in names if self.task.by_name[name].kind != "program"]

    def solved(self) -> set[int]:
        return {one.model for one in self.results if one.finished and self._counts(one)}

    def grid(self, replicates: Container[int]) -> Grid:
        """Without the models on which nobody got anywhere, and contenders that were wrong."""
        results = [one for one in self.results if one.replicate in replicates and self._counts(one)]
        samples = self._gaps(results) if self.fixed_seconds else [one.time for one in results]
        told = {one.model for one, at in zip(results, samples, strict=True) if not at.censored}
        grid: Grid = {}
        for one, sample in zip(results, samples, strict=True):
            if one.model in told:
                own = grid.setdefault(one.contender, {}).setdefault(one.model, {})
                own[str(one.replicate)] = sample
        return grid

    def _counts(self, result: Result) -> bool:
        return result.contender not in self.wrong

    def _gaps(self, results: Sequence[Result]) -> list[Sample]:
        """1 plus the distance to the best proved bound. No solution is worse than any."""
        bounds, costs = defaultdict(list), defaultdict(list)
        for one in filter(self._counts, self.results):
            if "lower_bound" in one.row:
                bounds[one.model].append(_signed(one, "lower_bound"))
            if "cost" in one.row:
                costs[one.model].append(_signed(one, "cost"))

        def gap(one: Result) -> Sample:
            best = max(bounds[one.model], default=0)
            if "cost" in one.row:
                return Sample(1 + _signed(one, "cost") - best)
            worst = 2 + max(costs[one.model], default=best) - best
            return Sample(1) if one.finished else Sample(worst, censored=True)

        return list(map(gap, results))


def _signed(result: Result, key: str) -> int:
    return -result.row[key] if result.row.get("maximize") else result.row[key]
