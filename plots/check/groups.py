"""Cases are also judged together: a rise too small to show in one can be plain in many."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from scipy.stats.mstats import trimmed_mean, trimmed_mean_ci

from plots.cells import group_by
from plots.check.findings import CasePair
from plots.stats import ALPHA, Ratio, Sample, paired_ratio

# A busy machine makes a few times wild, and a changed search a few counts.
_TRIMMED = (0.2, 0.2)
_FEWEST_TO_TRIM = 7


@dataclass(frozen=True)
class Group:
    name: str
    members: list[CasePair]
    # The chance of a false alarm that falls to this group.
    tail: float

    @property
    def is_single(self) -> bool:
        return self.name == self.members[0].name

    def interval(self, ratios: Sequence[float]) -> Ratio | None:
        """From independent ratios of new to base. Given enough, the extremes are trimmed."""
        if len(ratios) < _FEWEST_TO_TRIM:
            samples = {str(index): Sample(ratio) for index, ratio in enumerate(ratios)}
            return paired_ratio(samples, dict.fromkeys(samples, Sample(1)), self.tail)
        logs = [math.log(ratio) for ratio in ratios]
        ends = trimmed_mean_ci(logs, _TRIMMED, alpha=2 * self.tail)
        estimate, low, high = (
            math.exp(min(one, 700)) for one in (trimmed_mean(logs, _TRIMMED), *ends)
        )
        return Ratio(estimate, low, high, len(ratios))


def make_groups(pairs: list[CasePair], alpha: float = ALPHA) -> list[Group]:
    """Each width gets an equal share of `alpha`, which its groups split (Bonferroni)."""
    widths = (
        group_by(pairs, lambda pair: f"*/*/{pair.cell.solver}"),
        group_by(pairs, lambda pair: f"*/{pair.encoding}/*"),
        group_by(pairs, lambda pair: f"{pair.cell.workload}/{pair.encoding}/*"),
        group_by(pairs, lambda pair: pair.name),
    )
    groups = (
        Group(name, members, alpha / len(widths) / len(width))
        for width in widths
        for name, members in width.items()
    )
    return [group for group in groups if group.is_single or len(group.members) > 1]
