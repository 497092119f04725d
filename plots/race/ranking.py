"""Orders the screen's contenders, with a doubt for few runs, many flags and unsteady leads."""

import math
from collections.abc import Sequence
from statistics import fmean, variance
from typing import NamedTuple

from plots.race.evidence import Evidence
from plots.race.field import Field
from plots.stats import MIN_PAIRS
from plots.verdict import WIN_MARGIN

# What each flag must gain, as a logarithm.
FLAG_COST = math.log(WIN_MARGIN)


class Standing(NamedTuple):
    """Less is better."""

    unfinished: int
    # The logarithm of its time over the fastest one's, without the benefit of the doubt.
    lag: float


class Ranking:
    def __init__(self, field: Field, evidence: Evidence, models: Sequence[int]) -> None:
        self._field = field
        self._evidence = evidence
        self._models = models

    def standing(self, name: str) -> Standing:
        evidence = self._evidence
        finished = [model for model in self._models if evidence.has_finished(name, model)]
        total = noise = 0.0
        for model in finished:
            if level := evidence.level(name, model):
                total += level.mean - evidence.pace(model)
                noise += evidence.noise(model) ** 2 / level.runs
        lag = (total + math.sqrt(noise)) / len(self._models) + FLAG_COST * self._field.flags(name)
        return Standing(len(self._models) - len(finished), lag)

    def steadiest(self, leader: str, names: Sequence[str]) -> str:
        """The leader, unless it owes its place to few of the models.

        From the default, each step goes to the contender whose lead is largest after a standard
        error over the models is taken off. The first step is always made, as the final tests it.
        """
        default = self._field.default
        standings = {name: self.standing(name) for name in (leader, *names)}
        lags = {
            name: one.lag
            for name, one in standings.items()
            if name != default and one.unfinished == standings[leader].unfinished
        }

        def step_from(base: str) -> str:
            return min(lags, key=lambda name: lags[name] + self._unsteadiness(name, base))

        if leader == default:
            return leader
        choice = step_from(default)
        while (better := step_from(choice)) != choice:
            choice = better
        return choice

    def _unsteadiness(self, name: str, other: str) -> float:
        """The standard error of their gap that comes from the models, and not from replicates."""
        gaps = [self._evidence.gap(name, other, [model]) for model in self._models]
        gaps = [gap for gap in gaps if math.isfinite(gap.error)]
        if len(gaps) < MIN_PAIRS:
            return 0
        excess = variance(gap.mean for gap in gaps) - fmean(gap.error**2 for gap in gaps)
        return math.sqrt(max(0, excess) / len(gaps))
