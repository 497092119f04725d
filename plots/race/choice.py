"""Which finalist to recommend, with an allowance for the luck of being chosen."""

import math
from statistics import NormalDist

from plots.race.evidence import MODEL_EFFECT
from plots.race.final import Final
from plots.race.pairs import CLIPPED, Comparison
from plots.race.screen import DROP_SCORE, Screen
from plots.stats import MIN_PAIRS
from plots.verdict import WIN_MARGIN

# A rival that is shown to be faster by this factor rules out a tie, and keeping the default.
NOTABLE = 1.2
# A smaller lead over the default must be shown: it is too easily lost on the family's other models.
WORTH_A_RISK = 1.5


def choose(screen: Screen, final: Final) -> str:
    """The candidate or the default, unless another finalist is shown to be faster still."""
    planned = final.candidate if _keeps_candidate(screen, final) else screen.field.default
    leads = {
        name: lead.ratio.low / selection_bias(screen, final, name, lead)
        for name in filter(screen.field.is_eligible, final.finalists())
        if (lead := final.pairs.compare(planned, name))
    }
    ahead = [name for name in leads if leads[name] > WIN_MARGIN]
    return max(ahead, key=leads.__getitem__, default=planned)


def selection_bias(screen: Screen, final: Final, name: str, lead: Comparison) -> float:
    """By how much the low end of its lead is too high, as it was picked for looking good.

    Fresh replicates do not undo a choice that suits these very models by chance, nor one that was
    made on those replicates.
    """
    if math.isinf(lead.error):
        return 1
    models = final.pairs.models(final.candidate)
    bias = 0 if name == final.candidate else _best_of(len(final.rivals))
    if len(models) < MIN_PAIRS:
        return lead.allowance_for(bias)
    met = sum(screen.evidence.has_finished(one, screen.models[0]) for one in screen.measured())
    screened = len(set(models) & set(screen.models)) / len(models)
    bias = max(bias, _best_of(met) * math.sqrt(screened))
    # The allowance fears an error that is small by chance, which one of the usual size is not.
    ample_error = max(lead.error, MODEL_EFFECT * math.sqrt(2 / len(models)))
    return min(lead.allowance_for(bias), math.exp(bias * ample_error))


def _best_of(equals: int) -> float:
    """The lead that the luckiest is expected to have, in standard errors of a ratio (Blom)."""
    count = max(1, equals)
    return NormalDist().inv_cdf((count - 0.375) / (count + 0.25)) / math.sqrt(2)


def _keeps_candidate(screen: Screen, final: Final) -> bool:
    """The default stays unless fresh replicates repeat the candidate's lead."""
    default, fits = screen.field.default, screen.evidence.fits
    if not screen.field.is_eligible(default) or not fits(default, final.models):
        return True
    if not fits(final.candidate, final.models):
        return False
    usual = final.pairs.compare(default, final.candidate)
    gain = final.pairs.compare(default, final.candidate, CLIPPED)
    if usual and gain and gain.ratio.pairs >= MIN_PAIRS:
        is_shown = usual.ratio.low > min(
            NOTABLE, selection_bias(screen, final, final.candidate, usual)
        )
        least = WIN_MARGIN if is_shown else max(WORTH_A_RISK, math.exp(gain.error))
        return gain.ratio.estimate > least
    if gain and gain.ratio.estimate < WIN_MARGIN:
        return False
    finishes = any(screen.evidence.has_finished(default, model) for model in final.models)
    return not finishes or screen.gap(default).score > DROP_SCORE
