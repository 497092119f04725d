"""Paired, censoring-aware ratios of running times. docs/method.md gives the reasoning."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from scipy.special import stdtrit

ALPHA = 0.05
# Two pairs can agree by luck, and would then give an interval of no width.
MIN_PAIRS = 3
# Keeps the logarithm of a zero reading finite.
RESOLUTION = 1e-9


class Sample(NamedTuple):
    """One measurement. If `censored`, it was cut short and `value` is a lower bound."""

    value: float
    censored: bool = False


# One contender's samples by replicate. Equal keys make a pair.
Samples = Mapping[str, Sample]


@dataclass(frozen=True)
class Ratio:
    """A geometric mean of paired ratios, and its interval. An open end is 0 or infinity."""

    estimate: float
    low: float = 0
    high: float = math.inf
    pairs: int = 0
    numerator_censored: bool = False
    denominator_censored: bool = False

    @classmethod
    def of(cls, top: Sample, bottom: Sample) -> "Ratio":
        return cls(quotient(top.value, bottom.value), 0, math.inf, 1, top.censored, bottom.censored)

    @property
    def censored(self) -> bool:
        return self.numerator_censored or self.denominator_censored

    def inverse(self) -> "Ratio":
        return Ratio(
            1 / self.estimate,
            1 / self.high,
            1 / self.low if self.low else math.inf,
            self.pairs,
            self.denominator_censored,
            self.numerator_censored,
        )


def log(value: float) -> float:
    return math.log(max(value, RESOLUTION))


def geometric_mean(values: Iterable[float]) -> float:
    return math.exp(fmean(log(value) for value in values))


def combine(samples: Iterable[Sample]) -> Sample:
    """The geometric mean, which is a lower bound if any sample is."""
    values, censored = zip(*samples, strict=True)
    return Sample(values[0] if len(values) == 1 else geometric_mean(values), any(censored))


def quotient(top: float, bottom: float) -> float:
    return max(top, RESOLUTION) / max(bottom, RESOLUTION)


def mean_ratio(ratios: Sequence[Ratio]) -> Ratio:
    """Over instances. In place of an interval it has the least and the greatest estimate."""
    estimates = [ratio.estimate for ratio in ratios]
    return Ratio(
        geometric_mean(estimates),
        min(estimates),
        max(estimates),
        len(ratios),
        any(ratio.numerator_censored for ratio in ratios),
        any(ratio.denominator_censored for ratio in ratios),
    )


def paired_ratio(
    numerator: Samples, denominator: Samples, tail: float = ALPHA / 2, least_deviation: float = 0
) -> Ratio | None:
    """Student's interval on the log ratios; each end is wrong with probability `tail`.

    A censored sample enters at its bound. If its partner finished, the true ratio may lie any
    distance further out, so that end of the interval is open. A pair censored on both sides is a
    draw. None if no pair has a finished side.
    """
    pairs = [(top, denominator[key]) for key, top in numerator.items() if key in denominator]
    if all(top.censored and bottom.censored for top, bottom in pairs):
        return None
    logs = [
        0.0 if top.censored and bottom.censored else log(top.value) - log(bottom.value)
        for top, bottom in pairs
    ]
    count, mean = len(logs), fmean(logs)
    low, high = 0.0, math.inf
    if count >= MIN_PAIRS:
        variance = math.fsum((value - mean) ** 2 for value in logs) / (count - 1)
        reach = float(stdtrit(count - 1, 1 - tail)) * math.sqrt(
            max(variance, least_deviation**2) / count
        )
        if not any(bottom.censored and not top.censored for top, bottom in pairs):
            low = _exp(mean - reach)
        if not any(top.censored and not bottom.censored for top, bottom in pairs):
            high = _exp(mean + reach)
    return Ratio(
        math.exp(mean),
        low,
        high,
        count,
        any(top.censored for top, _ in pairs),
        any(bottom.censored for _, bottom in pairs),
    )


def rank_correlation(first: Sequence[float], second: Sequence[float]) -> float | None:
    """Spearman's; None if either side is constant."""
    # scipy.stats is slow to import, and races and checks never need it.
    from scipy.stats import spearmanr

    is_constant = len(set(first)) < 2 or len(set(second)) < 2
    return None if is_constant else float(spearmanr(first, second)[0])


def _exp(exponent: float) -> float:
    """Few pairs and a small tail give intervals wider than a float."""
    return math.exp(exponent) if exponent < 700 else math.inf
