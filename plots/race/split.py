"""Tells when the models of a family want different contenders, and what sets them apart."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from plots.race.choice import NOTABLE
from plots.race.judgement import Judgement
from plots.race.pairs import Pairs
from plots.stats import ALPHA, paired_ratio
from plots.verdict import is_slower


class Split(NamedTuple):
    rival: str
    # The models on which the rival is ahead of the recommendation, and those on which it is not.
    ahead: list[int]
    behind: list[int]


def find_split(pairs: Pairs, judgement: Judgement) -> Split | None:
    """The first finalist that is shown to be notably faster on one model, and slower on another."""
    models = pairs.models(judgement.choice)
    for rival in judgement.ratios:
        tail = ALPHA / (len(models) * len(judgement.ratios))
        ratios = {
            model: ratio
            for model in models
            if (
                ratio := paired_ratio(
                    pairs.of(rival, model), pairs.of(judgement.choice, model), tail
                )
            )
        }
        is_faster_somewhere = any(ratio.high < 1 / NOTABLE for ratio in ratios.values())
        if is_faster_somewhere and any(map(is_slower, ratios.values())):
            ahead = [model for model, ratio in ratios.items() if ratio.estimate < 1]
            return Split(rival, ahead, [model for model in ratios if model not in ahead])
    return None


def along_what(split: Split, answers: Sequence[str], traits: Sequence[Mapping[str, int]]) -> str:
    """What the rival's models share that no other has, such as "the satisfiable ones"; or empty."""
    ahead, behind = ({answers[model] for model in side} for side in (split.ahead, split.behind))
    if len(ahead) == 1 and "" not in ahead | behind and not ahead & behind:
        return f"the {ahead.pop()} ones"
    for trait in traits[0]:
        own = [traits[model][trait] for model in split.ahead]
        others = [traits[model][trait] for model in split.behind]
        if max(own) < min(others):
            return f"those with at most {max(own):,} {trait}"
        if min(own) > max(others):
            return f"those with at least {min(own):,} {trait}"
    return ""
