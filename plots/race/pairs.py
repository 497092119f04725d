"""The final's fresh samples, and the ratios that they give. docs/races.md has the reasoning."""

import math
from collections import defaultdict
from statistics import fmean
from typing import NamedTuple

from scipy.special import nctdtrit, stdtrit

from plots.stats import ALPHA, MIN_PAIRS, Ratio, Sample, Samples, log, paired_ratio

# Each end of an interval may be wrong this often. It is less than half the allowed error, as the
# rest pays for the screen's mistakes and for keeping the default when a lead is not repeated.
TAIL = ALPHA * 0.3
# As a share of all runs.
MANY_CAPPED = 1 / 3


class Rule(NamedTuple):
    tail: float
    # The ratio on a model counts as this at most, which can only understate the mean.
    ceiling: float
    # Caps make ratios alike, so many capped ones are taken to scatter this much between models.
    capped_scatter: float


# With either rule, three ratios of 10 just show a rival slower.
USUAL = Rule(TAIL, math.inf, 0.69)
# This is a second chance, so its tail is small.
CLIPPED = Rule(ALPHA * 0.1, 10, 0.39)


class Difference(NamedTuple):
    """The mean logarithm of times over others, and the share of each that a limit cut short."""

    value: float
    top_censored: float
    bottom_censored: float


class Comparison(NamedTuple):
    ratio: Ratio
    # The standard error of the ratio's logarithm; infinite if there is no interval.
    error: float

    def allowance_for(self, bias: float) -> float:
        """What to divide the low end by, if the estimate is so many standard errors too high.

        The error is itself an estimate, so the quantile is that of the noncentral t distribution.
        """
        units = self.ratio.pairs
        quantile = float(nctdtrit(units - 1, bias, 1 - TAIL))
        return math.exp((quantile - _quantile(units, TAIL)) * self.error)


class Pairs:
    def __init__(self) -> None:
        self._samples: dict[str, dict[int, dict[str, Sample]]] = defaultdict(dict)

    def add(self, name: str, model: int, replicate: int, sample: Sample) -> None:
        self._samples[name].setdefault(model, {})[str(replicate)] = sample

    def of(self, name: str, model: int) -> Samples:
        return self._samples[name].get(model, {})

    def models(self, name: str) -> list[int]:
        return sorted(self._samples[name])

    def runs(self, name: str) -> int:
        return sum(map(len, self._samples[name].values()))

    def compare(self, top: str, bottom: str, rule: Rule = USUAL) -> Comparison | None:
        """The geometric mean of one's time over the other's, in which each model weighs the same.

        With three or more models the interval is over models; with fewer, over replicates.
        """
        by_model = self._differences(top, bottom)
        if len(by_model) >= MIN_PAIRS:
            units = [_mean(list(one.values())) for one in by_model]
            return _compare(units, rule)
        shared = [key for key in by_model[0] if key in by_model[-1]] if by_model else []
        units = [_mean([one[key] for one in by_model]) for key in shared]
        return _compare(units, rule._replace(capped_scatter=0)) if units else None

    def lowest_on_a_model(self, top: str, bottom: str) -> float:
        """The lowest end of the models' own intervals, which are over replicates."""
        ratios = (
            paired_ratio(self.of(top, model), self.of(bottom, model), TAIL)
            for model in self.models(bottom)
        )
        return min((ratio.low if ratio else 0 for ratio in ratios), default=0)

    def noise_in(self, top: str, bottom: str) -> float:
        """How much of the interval's reach comes from replicates, and so shrinks with more."""
        by_model = [[one.value for one in d.values()] for d in self._differences(top, bottom)]
        if not by_model or min(map(len, by_model)) < 2:
            return math.inf
        units = len(by_model) if len(by_model) >= MIN_PAIRS else min(map(len, by_model))
        error = math.sqrt(sum(_variance(values) / len(values) for values in by_model))
        return _quantile(units, TAIL) * error / len(by_model)

    def _differences(self, top: str, bottom: str) -> list[dict[str, Difference]]:
        by_model = []
        for model, above in self._samples[top].items():
            below = self.of(bottom, model)
            by_model.append({k: _difference(above[k], below[k]) for k in above if k in below})
        return [differences for differences in by_model if differences]


def _difference(top: Sample, bottom: Sample) -> Difference:
    value = 0 if top.censored and bottom.censored else log(top.value) - log(bottom.value)
    return Difference(value, top.censored, bottom.censored)


def _mean(differences: list[Difference]) -> Difference:
    return Difference(*map(fmean, zip(*differences, strict=True)))


def _variance(values: list[float]) -> float:
    mean = fmean(values)
    return sum((value - mean) ** 2 for value in values) / (len(values) - 1)


def _quantile(units: int, tail: float) -> float:
    return float(stdtrit(units - 1, 1 - tail))


def _compare(units: list[Difference], rule: Rule) -> Comparison:
    """Student's interval. An end past which a run that was cut off could lie is open."""
    top_censored, bottom_censored = (share > 0 for share in _mean(units)[1:])
    ceiling = math.log(rule.ceiling)
    values = [min(unit.value, ceiling) for unit in units]
    mean, error = fmean(values), math.inf
    low, high = 0.0, math.inf
    if len(values) >= MIN_PAIRS:
        capped = fmean(1 if unit.value > ceiling else unit.top_censored for unit in units)
        least_scatter = rule.capped_scatter * math.sqrt(min(1, capped / MANY_CAPPED))
        error = math.sqrt(max(_variance(values), least_scatter**2) / len(values))
        reach = _quantile(len(values), rule.tail) * error
        low = 0 if bottom_censored else math.exp(mean - reach)
        high = math.inf if top_censored else math.exp(mean + reach)
    ratio = Ratio(math.exp(mean), low, high, len(values), top_censored, bottom_censored)
    return Comparison(ratio, error)
