"""What the screen has seen. These rough figures steer the race; no interval comes from them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from plots.race.runner import SCREEN, Block, Result, Run, Runner
from plots.stats import log

# Standard deviations of a logarithm: between replicates until runs tell it, and between models.
USUAL_NOISE = 0.6
USUAL_NOISE_WEIGHT = 2
MODEL_EFFECT = 0.7
# A run that was cut off would have gone on for about this many standard deviations.
OVERSHOOT = 0.5


class Level(NamedTuple):
    """The mean logarithm of a contender's times on a model."""

    mean: float
    runs: int


class Gap(NamedTuple):
    """The logarithm of a contender's time over another's, and its standard error."""

    mean: float
    error: float

    @property
    def score(self) -> float:
        return self.mean / self.error


@dataclass
class Tally:
    """One contender on one model."""

    finished: list[float] = field(default_factory=list)
    cut_off: list[float] = field(default_factory=list)
    mean: float = math.inf
    squares: float = 0
    # What the finished runs took of the budget.
    spent: float = 0


class Evidence:
    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.tallies: dict[str, dict[int, Tally]] = {}
        # By contender and model, the label of a run that says it cannot take the model.
        self.unfit: dict[str, dict[int, str]] = defaultdict(dict)
        self.next_replicate = 1 + max((one.replicate for one in runner.results), default=-1)
        self._first_replicate = self.next_replicate
        self._noise: dict[int, float] = {}
        self._pace: dict[int, float] = {}
        self._levels: dict[tuple[str, int], Level] = {}

    def measure(self, runs: Iterable[tuple[str, int, float]]) -> None:
        """Makes each run, of a contender on a model with a cap, on that pair's next replicate."""
        planned: dict[tuple[str, int], int] = defaultdict(int)
        blocks = []
        for name, model, cap in runs:
            tally = self._tally(name, model)
            done = len(tally.finished) + len(tally.cut_off) + planned[name, model]
            planned[name, model] += 1
            blocks.append(Block(model, self._first_replicate + done, [Run(name, cap)]))
        for result in self.runner.run(SCREEN, blocks):
            self._add(result)
        self._summarise()

    def pace(self, model: int) -> float:
        """The mean logarithm of the fastest contender's times."""
        return self._pace.get(model, math.inf)

    def noise(self, model: int) -> float:
        return self._noise.get(model, USUAL_NOISE)

    def has_finished(self, name: str, model: int) -> bool:
        return bool(self._tally(name, model).finished)

    def fits(self, name: str, models: Sequence[int]) -> bool:
        return not any(model in self.unfit[name] for model in models)

    def level(self, name: str, model: int) -> Level | None:
        return self._levels.get((name, model))

    def runs(self, name: str, model: int) -> int:
        level = self.level(name, model)
        return level.runs if level else 0

    def gap(self, name: str, other: str, models: Sequence[int]) -> Gap:
        """Over the models that both have met, with an allowance for the rest."""
        total = variance = 0.0
        shared = 0
        for model in models:
            if (own := self.level(name, model)) and (theirs := self.level(other, model)):
                shared += 1
                total += own.mean - theirs.mean
                variance += self.noise(model) ** 2 * (1 / own.runs + 1 / theirs.runs)
        if not shared:
            return Gap(0, math.inf)
        unseen = MODEL_EFFECT**2 * (1 / shared - 1 / len(models))
        return Gap(total / shared, math.sqrt(variance / shared**2 + unseen))

    def cost(self, name: str, model: int, cap: float) -> float:
        """What one more run is likely to take of the budget."""
        tally = self._tally(name, model)
        return min(cap, tally.spent / len(tally.finished)) if tally.finished else cap

    def _tally(self, name: str, model: int) -> Tally:
        return self.tallies.get(name, {}).get(model) or Tally()

    def _add(self, result: Result) -> None:
        self.next_replicate = max(self.next_replicate, result.replicate + 1)
        tally = self.tallies.setdefault(result.contender, {}).setdefault(result.model, Tally())
        sample = self.runner.sample(result)
        if sample is None:
            self.unfit[result.contender][result.model] = result.label
        elif sample.censored:
            tally.cut_off.append(log(sample.value))
        else:
            tally.finished.append(log(sample.value))
            tally.mean = sum(tally.finished) / len(tally.finished)
            tally.squares = sum((value - tally.mean) ** 2 for value in tally.finished)
            tally.spent += result.spent

    def _summarise(self) -> None:
        squares: dict[int, float] = defaultdict(float)
        freedom: dict[int, int] = defaultdict(int)
        self._pace = {}
        for tallies in self.tallies.values():
            for model, tally in tallies.items():
                if tally.finished:
                    self._pace[model] = min(tally.mean, self.pace(model))
                    squares[model] += tally.squares
                    freedom[model] += len(tally.finished) - 1
        pooled = _shrunk(sum(squares.values()), sum(freedom.values()), USUAL_NOISE)
        self._noise = {model: _shrunk(squares[model], freedom[model], pooled) for model in squares}
        self._levels = {
            (name, model): Level(sum(logs) / len(logs), len(logs))
            for name, tallies in self.tallies.items()
            for model, tally in tallies.items()
            if (logs := tally.finished + self._guesses(tally, model))
        }

    def _guesses(self, tally: Tally, model: int) -> list[float]:
        """Where the cut-off runs might have ended. A cap below the usual time tells nothing."""
        usual = tally.mean if tally.finished else self.pace(model)
        return [cap + OVERSHOOT * self.noise(model) for cap in tally.cut_off if cap > usual]


def _shrunk(squares: float, freedom: int, usual: float) -> float:
    return math.sqrt((squares + USUAL_NOISE_WEIGHT * usual**2) / (freedom + USUAL_NOISE_WEIGHT))
