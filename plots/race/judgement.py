"""The recommendation's gain and the verdict, from the final's pairs."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from plots.race.choice import NOTABLE, choose, selection_bias
from plots.race.final import Final
from plots.race.pairs import CLIPPED
from plots.race.screen import Screen
from plots.stats import MIN_PAIRS, Ratio
from plots.verdict import TIE_MARGIN, WIN_MARGIN, Outcome, is_slower

# A contender outside the final that is fewer standard errors behind than this rules out a winner.
HOPELESS_SCORE = 2
JUST_SLOWER = math.nextafter(WIN_MARGIN, 2)
NO_GAIN = Ratio(1, 1, 1, 0)


class Doubt(Enum):
    """Why a race is undecided."""

    UNOPPOSED = auto()
    FEW_RUNS = auto()
    REVERSED = auto()
    CLOSE_OUTSIDERS = auto()
    WIDE = auto()


class Floor(NamedTuple):
    """How low a finalist's ratio can be, as far as a tie goes."""

    ratio: float
    # Whether that is known of each model that was raced, and not of the family.
    is_by_model: bool = False

    @property
    def allows_a_tie(self) -> bool:
        return self.ratio >= 1 / TIE_MARGIN


@dataclass(frozen=True)
class Judgement:
    choice: str
    outcome: Outcome
    doubt: Doubt | None
    # Each other finalist's time over the choice's.
    ratios: Mapping[str, Ratio]
    # The default's time over the choice's, if it could be measured.
    gain: Ratio | None
    floors: Mapping[str, Floor]

    @property
    def standing(self) -> list[str]:
        """The finalists that are not shown to be slower."""
        return [name for name, ratio in self.ratios.items() if not is_slower(ratio)]


def judge_race(screen: Screen, final: Final) -> Judgement:
    default = screen.field.default
    choice = choose(screen, final)
    finalists = [name for name in final.finalists() if name != choice]
    comparisons = {
        name: found for name in finalists if (found := final.pairs.compare(name, choice))
    }
    ratios = {name: _sharpened(final, name, choice, one.ratio) for name, one in comparisons.items()}
    ratios = dict(sorted(ratios.items(), key=lambda item: item[1].estimate))
    contested = list(filter(screen.field.is_eligible, ratios))
    beats_all = all(is_slower(ratios[name]) for name in contested)
    is_clear = not close_outsiders(screen, final)
    if default in ratios:
        low = comparisons[default].ratio.low / selection_bias(
            screen, final, choice, comparisons[default]
        )
        # A winner's lead over the runner-up was not flattered, and the default is no closer.
        is_beaten = beats_all and is_clear and default in contested
        low = max(low, JUST_SLOWER) if is_beaten else low
        ratios[default] = _sharpened(final, default, choice, replace(ratios[default], low=low))
    floors = {name: _floor(final, name, choice, ratio) for name, ratio in ratios.items()}

    outcome, doubt = _outcome({name: ratios[name] for name in contested}, floors)
    if not ratios and (finalists or screen.unmet()):
        doubt = Doubt.FEW_RUNS
    if outcome == Outcome.WINNER and not is_clear:
        outcome, doubt = Outcome.UNDECIDED, Doubt.CLOSE_OUTSIDERS
    gain = NO_GAIN if choice == default else ratios.get(default)
    return Judgement(choice, outcome, doubt, ratios, gain, floors)


def close_outsiders(screen: Screen, final: Final) -> list[str]:
    """Those that ran, did not trail by much, and had no room in the final."""
    return [
        name
        for name in screen.measured()
        if name not in (final.candidate, *final.rivals)
        and screen.runs(name)
        and screen.gap(name).score < HOPELESS_SCORE
    ]


def _sharpened(final: Final, name: str, choice: str, ratio: Ratio) -> Ratio:
    """Ratios of 5, 50 and 1,000 scatter widely, and yet show who is slower."""
    bounded = final.pairs.compare(name, choice, CLIPPED)
    if bounded and is_slower(bounded.ratio) and not is_slower(ratio):
        return replace(ratio, low=JUST_SLOWER)
    return ratio


def _floor(final: Final, name: str, choice: str, ratio: Ratio) -> Floor:
    """Ratios of 1, 3 and 9 give a wide interval, and yet leave no model on which it is ahead."""
    if (floor := Floor(ratio.low)).allows_a_tie:
        return floor
    return Floor(final.pairs.lowest_on_a_model(name, choice), is_by_model=True)


def _outcome(
    ratios: Mapping[str, Ratio], floors: Mapping[str, Floor]
) -> tuple[Outcome, Doubt | None]:
    """A winner must beat all, so no test needs a stricter level."""
    if not ratios:
        return Outcome.UNDECIDED, Doubt.UNOPPOSED
    standing = [ratio for ratio in ratios.values() if not is_slower(ratio)]
    if not standing:
        return Outcome.WINNER, None
    if any(ratio.pairs < MIN_PAIRS for ratio in standing):
        return Outcome.UNDECIDED, Doubt.FEW_RUNS
    if any(ratio.high < 1 / NOTABLE for ratio in standing):
        return Outcome.UNDECIDED, Doubt.REVERSED
    none_far_ahead = all(floors[name].allows_a_tie for name in ratios)
    if none_far_ahead and any(ratio.estimate <= TIE_MARGIN for ratio in standing):
        return Outcome.TIE, None
    return Outcome.UNDECIDED, Doubt.WIDE
