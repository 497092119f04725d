"""The advice and the verdict, from the runs of a study or of a race's final. See docs/races.md."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from statistics import fmean

from plots.compare.task import Grid
from plots.stats import ALPHA, MIN_PAIRS, Ratio, Sample, combine, log, paired_ratio
from plots.verdict import TIE_MARGIN, Outcome, is_slower, tail_for

# A rival that is shown to be faster by this factor rules out a tie.
NOTABLE = 1.2
# A lead that is shown only for the models at hand must be this large, to hold on others too.
WORTH_A_RISK = 1.5
# Runs that were cut off look alike, so their ratios are taken to scatter twofold between models.
CUT_OFF_SCATTER = math.log(2)
# A contender is chosen for its gain, often on these very models, so that interval is held stricter.
GAIN_STRICTNESS = 3
# As a share of a study's runs.
FEW_CUT_OFF = 0.1


def level(samples: Iterable[Sample]) -> float:
    """The mean logarithm, with twice its bound for a run that was cut off. For ranking alone."""
    return fmean(log(one.value * (1 + one.censored)) for one in samples)


class Judgement:
    """`unconfirmed` contenders may stand in a winner's way, but are never advised."""

    def __init__(
        self,
        grid: Grid,
        default: str | None,
        unconfirmed: Collection[str] = (),
        is_study: bool = False,
    ) -> None:
        self.grid, self.default, self.unconfirmed = grid, default, unconfirmed
        self._is_study = is_study
        self.models = sorted({model for own in grid.values() for model in own})
        self.is_family = len(self.models) >= MIN_PAIRS
        # One share more than a cell's, for a race's mistakes in dropping.
        self._tail = tail_for(len(grid) + 1)

    @cached_property
    def ranking(self) -> list[str]:
        levels = {
            name: {model: level(samples.values()) for model, samples in own.items()}
            for name, own in self.grid.items()
        }
        best = {m: min(own[m] for own in levels.values() if m in own) for m in self.models}
        return sorted(levels, key=lambda name: fmean(v - best[m] for m, v in levels[name].items()))

    @cached_property
    def choice(self) -> str | None:
        """The fastest of those for which there is evidence against the default."""
        for name in self.ranking:
            if name not in self.unconfirmed and self._may_be_advised(name):
                return name
        return self.default

    @cached_property
    def ratios(self) -> dict[str, Ratio | None]:
        """Each rival's time over the choice's, fastest first."""
        choice = self.choice or ""
        return {name: self.ratio(name, choice) for name in self.ranking if name != choice}

    @cached_property
    def standing(self) -> list[str]:
        """The rivals that are not shown to be slower."""
        return [name for name, ratio in self.ratios.items() if not is_slower(ratio)]

    @cached_property
    def outcome(self) -> Outcome:
        """A winner must beat all, so no test needs a stricter level."""
        if self.ratios and not self.standing:
            return Outcome.WINNER
        near = (one and one.estimate <= TIE_MARGIN for one in map(self.ratios.get, self.standing))
        is_tie = any(near) and min(map(self.floor, self.standing)) >= 1 / TIE_MARGIN
        return Outcome.TIE if is_tie else Outcome.UNDECIDED

    def floor(self, rival: str) -> float:
        """How low its ratio can be: in the family or, failing that, on the models at hand."""
        ratio = self.ratios[rival]
        if not ratio or ratio.denominator_censored or ratio.high < 1 / NOTABLE:
            return 0
        if ratio.low >= 1 / TIE_MARGIN or not self.is_family or self.split:
            return ratio.low
        here = self.ratio_here(rival, self.choice or "")
        return here.low if here else 0

    @cached_property
    def split(self) -> tuple[str, list[int]] | None:
        """A rival that is shown faster on one model and slower on another, and where it leads."""
        own = self.grid.get(self.choice or "", {})
        for rival in self.ratios:
            tail = ALPHA / (len(self.models) * len(self.ratios))
            ratios = {
                model: ratio
                for model, samples in self.grid[rival].items()
                if (ratio := paired_ratio(samples, own.get(model, {}), tail))
            }
            is_faster_somewhere = any(one.high < 1 / NOTABLE for one in ratios.values())
            if is_faster_somewhere and any(map(is_slower, ratios.values())):
                return rival, [model for model, one in ratios.items() if one.estimate < 1]
        return None

    def shown_ratio(self, top: str, bottom: str) -> Ratio | None:
        """As `ratios` has it, if it does, so that one ratio is never told with two intervals."""
        if top != self.choice:
            return self.ratio(top, bottom)
        ratio = self.ratios.get(bottom)
        return ratio and ratio.inverse()

    def ratio(self, top: str, bottom: str) -> Ratio | None:
        """Each model weighs the same. With three or more, the interval is over models."""
        if not self.is_family:
            return self.ratio_here(top, bottom)
        units = {str(m): list(pairs.values()) for m, pairs in self._pairs(top, bottom).items()}
        cut_off = sum(any(one.censored for one, _ in pairs) for pairs in units.values())
        scatter = CUT_OFF_SCATTER * math.sqrt(cut_off / max(1, len(units)))
        return self._over(top, units, scatter)

    def ratio_here(self, top: str, bottom: str) -> Ratio | None:
        """The interval is over replicates, so it speaks of these very models alone."""
        by_model = list(self._pairs(top, bottom).values())
        whole = (key for one in by_model[:1] for key in one if all(key in p for p in by_model))
        return self._over(top, {key: [pairs[key] for pairs in by_model] for key in whole})

    def _pairs(self, top: str, bottom: str) -> dict[int, dict[str, tuple[Sample, Sample]]]:
        others = self.grid.get(bottom, {})
        return {
            model: pairs
            for model, own in self.grid.get(top, {}).items()
            if (pairs := {k: (own[k], one) for k, one in others.get(model, {}).items() if k in own})
        }

    def _over(
        self, top: str, units: Mapping[str, Sequence[tuple[Sample, Sample]]], scatter: float = 0
    ) -> Ratio | None:
        tops, bottoms = (
            {key: combine(pair[side] for pair in pairs) for key, pairs in units.items()}
            for side in (0, 1)
        )
        runs = [pair for pairs in units.values() for pair in pairs]
        top_cut, bottom_cut = (sum(pair[side].censored for pair in runs) for side in (0, 1))
        if self._is_study and bottom_cut <= min(top_cut, FEW_CUT_OFF * len(runs)):
            # All had one limit. Otherwise a single timeout would outweigh a thousand models.
            bottoms = {key: Sample(one.value) for key, one in bottoms.items()}
        tail = self._tail / (GAIN_STRICTNESS if top == self.default else 1)
        return paired_ratio(tops, bottoms, tail, scatter)

    def _may_be_advised(self, name: str) -> bool:
        if self.default in (None, name):
            return True
        if is_slower(lead := self.ratio(str(self.default), name)):
            return True
        here = self.ratio_here(str(self.default), name)
        if lead and here and min(lead.estimate, here.low) > WORTH_A_RISK:
            return True
        # Too few runs for an interval leave no doubt if one finished all, and the other none.
        pairs = [p for one in self._pairs(str(self.default), name).values() for p in one.values()]
        is_clean = all(usual.censored and not own.censored for usual, own in pairs)
        return is_clean and lead is not None and lead.estimate > TIE_MARGIN
