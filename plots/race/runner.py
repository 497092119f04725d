"""Where the controller's runs are made, and what they cost of the budget."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from plots.results import FAULTS, FINISHED
from plots.stats import Sample

INSPECT, SCREEN, CONFIRM = "inspect", "screen", "confirm"
# One run takes this share of the budget at most, so that a hopeless contender cannot eat it all.
RUN_SHARE = 1 / 6
# No run is cut off in the noise of starting it.
LEAST_CAP = 0.02


class Run(NamedTuple):
    contender: str
    timeout: float


class Block(NamedTuple):
    """Runs that one worker makes in turn, on one replicate of one model."""

    model: int
    replicate: int
    runs: Sequence[Run]

    def spelled(self) -> dict[str, Any]:
        return self._asdict() | {"runs": [run._asdict() for run in self.runs]}


class Result(NamedTuple):
    model: int
    replicate: int
    contender: str
    label: str
    seconds: float
    # With all that is not timed.
    spent: float
    # About what it would take to write this formula to a file.
    writing: float = 0
    clauses: float | None = None
    # From an inspection: the formula's hash, if it was built in time.
    formula: str = ""
    # From optimising: the best solution's cost, its penalty, and the proved bound on that.
    cost: float | None = None
    penalty: float = 0
    bound: float = 0

    @property
    def finished(self) -> bool:
        return self.label in FINISHED


# Makes the runs of a stage, or those that there is time for, and tells the seconds that are left.
Measure = Callable[[str, Sequence[Block]], tuple[list[Result], float]]


class Runner:
    """`jobs` blocks run at once. `timeout` is the user's limit for one run, if there is one."""

    def __init__(
        self, measure: Measure, budget: float, models: int, jobs: int, timeout: float | None
    ) -> None:
        self.budget = budget
        self.models = models
        self.jobs = jobs
        self.user_timeout = timeout or math.inf
        self.timeout = timeout or budget * RUN_SHARE
        # Whose formulas will have to be written once the race is over.
        self.likely_choice = ""
        # If set, every run takes this long, and is judged by the penalty that it reaches.
        self.fixed_seconds: float | None = None
        self.results: list[Result] = []
        self._measure = measure
        self._left = budget
        self._writing: dict[str, dict[int, float]] = defaultdict(dict)
        self._bounds: dict[int, float] = {}

    @property
    def left(self) -> float:
        known = self._writing[self.likely_choice].values()
        return self._left - min(self.budget / 2, fmean(known) * self.models if known else 0)

    @property
    def crashed(self) -> list[str]:
        return list(dict.fromkeys(one.contender for one in self.results if one.label in FAULTS))

    def cap(self, seconds: float) -> float:
        return self.fixed_seconds or min(self.timeout, max(LEAST_CAP, seconds))

    def run(self, stage: str, blocks: Sequence[Block]) -> list[Result]:
        results, self._left = self._measure(stage, blocks)
        if stage != INSPECT:
            self.results += results
            for one in results:
                self._writing[one.contender][one.model] = one.writing
        return results

    def judge_by_penalty(self, seconds: float) -> None:
        self.fixed_seconds = seconds
        for one in self.results:
            self._bounds[one.model] = max(one.bound, self._bounds.get(one.model, 0))

    def sample(self, result: Result) -> Sample | None:
        """None if the contender cannot take the model: a quick memout is not a fast run."""
        if not result.finished and result.label != "timeout":
            return None
        if self.fixed_seconds is None:
            return Sample(result.seconds, not result.finished)
        # The bound stays as it first was, so that all gaps on a model have one scale.
        bound = self._bounds.setdefault(result.model, result.bound)
        return Sample(1 + max(0, result.penalty - bound))
