"""The verdict on one cell, from its contenders' paired samples. See docs/method.md."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from statistics import fmean

from plots.stats import ALPHA, MIN_PAIRS, Ratio, Samples, geometric_mean, paired_ratio

# Replicates do not average out a bias such as code alignment, so a win must exceed this factor.
WIN_MARGIN = 1.05
# A tie is a positive finding: every contender still standing is within this factor of the leader.
TIE_MARGIN = 2.0


class Outcome(StrEnum):
    WINNER = "winner"
    TIE = "tie"
    UNDECIDED = "undecided"


class Doubt(StrEnum):
    """Why a cell is undecided."""

    UNMEASURED = "nothing measured"
    UNOPPOSED = "one contender"
    DISAGREEMENT = "answers disagree"
    FEW_REPLICATES = "too few replicates"
    LIMITS = "limits reached"
    NOISE = "too noisy"
    UNCONFIRMED = "screened only"
    RACE = "judged by the race"


@dataclass(frozen=True)
class Verdict:
    """`best` holds the leader, then all that are not shown to be slower than it.

    `ratios` holds each rival's time over the leader's, fastest first, where the two can be paired.
    """

    outcome: Outcome
    best: tuple[str, ...] = ()
    ratios: Mapping[str, Ratio] = field(default_factory=dict)
    doubt: Doubt | None = None

    @property
    def leader(self) -> str | None:
        return self.best[0] if self.best else None


def tail_for(contenders: int) -> float:
    """The error allowed to each end of an interval.

    A false winner must beat a rival that is truly as fast. Any of the contenders could be the
    lucky one, so dividing by their number also pays for picking the leader from the same data.
    """
    return ALPHA / max(contenders, 2)


def rank(contenders: Mapping[str, Samples]) -> list[str]:
    """Fewest unfinished runs first, then lowest geometric mean, on shared replicates if enough."""
    replicates = [set(samples) for samples in contenders.values()]
    shared = set.intersection(*replicates) if replicates else set()

    def standing(name: str) -> tuple[float, float, str]:
        samples = contenders[name]
        used = [samples[key] for key in (shared if len(shared) >= MIN_PAIRS else samples)]
        return fmean(s.censored for s in used), geometric_mean(s.value for s in used), name

    return sorted(contenders, key=standing)


def is_slower(ratio: Ratio | None) -> bool:
    """Whether the numerator is shown to be the slower."""
    return ratio is not None and ratio.low > WIN_MARGIN


def is_close(ratio: Ratio) -> bool:
    return not ratio.censored and ratio.low >= 1 / TIE_MARGIN and ratio.high <= TIE_MARGIN


def judge(contenders: Mapping[str, Samples], tail: float | None = None) -> Verdict:
    """Names a false winner with probability ALPHA at most, unless `tail` is given."""
    measured = {name: samples for name, samples in contenders.items() if samples}
    if not measured:
        return Verdict(Outcome.UNDECIDED, doubt=Doubt.UNMEASURED)
    leader, *rivals = rank(measured)
    if all(sample.censored for sample in measured[leader].values()):
        return Verdict(Outcome.UNDECIDED, doubt=Doubt.LIMITS)
    if not rivals:
        return Verdict(Outcome.UNDECIDED, (leader,), doubt=Doubt.UNOPPOSED)

    tail = tail or tail_for(len(measured))
    ratios = {
        name: ratio
        for name in rivals
        if (ratio := paired_ratio(measured[name], measured[leader], tail))
    }
    standing = [name for name in rivals if not is_slower(ratios.get(name))]
    best = (leader, *standing)
    if not standing:
        return Verdict(Outcome.WINNER, best, ratios)
    if any(len(measured[name].keys() & measured[leader].keys()) < MIN_PAIRS for name in standing):
        return Verdict(Outcome.UNDECIDED, best, ratios, Doubt.FEW_REPLICATES)
    if any(name not in ratios or ratios[name].censored for name in standing):
        return Verdict(Outcome.UNDECIDED, best, ratios, Doubt.LIMITS)
    if all(is_close(ratios[name]) for name in standing):
        return Verdict(Outcome.TIE, best, ratios)
    return Verdict(Outcome.UNDECIDED, best, ratios, Doubt.NOISE)
