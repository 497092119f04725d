"""What a race found, in sentences."""

import math
from collections import Counter

from plots import wording
from plots.race import standings
from plots.race.controller import Race, Stages
from plots.race.judgement import Doubt, Judgement, close_outsiders
from plots.race.split import along_what, find_split
from plots.stats import MIN_PAIRS, Ratio
from plots.verdict import WIN_MARGIN, Outcome

NAMES_SHOWN = 4
# A race that decides needs about this many times the leader's time on its models.
RUNS_IN_A_RACE = 200


def recommendation(race: Race, gain: Ratio | None) -> str:
    choice = race.choice
    if choice is None:
        return "There is nothing to recommend."
    if choice == race.field.default:
        return f"Keep the default, {choice}."
    if gain is None:
        return f"Use {choice}. Its gain over the default could not be measured."
    figure = wording.in_words(wording.bound(gain.numerator_censored, gain.denominator_censored))
    figure += wording.ratio(gain.estimate)
    lead = "It is {} times as fast as the default"
    if race.measure == "gap":
        lead = "The default leaves {} times its gap to the bound"
    advice = f"Use {choice}" if gain.estimate > 1 else f"Of those named, use {choice}"
    return f"{advice}. {lead.format(figure)} ({_interval(gain)}){_assurance(race, gain)}."


def objection(race: Race) -> str:
    """What rules out a verdict, however the times fell; or empty."""
    if crashed := race.runner.crashed:
        return f"No verdict: {_listed(crashed)} crashed."
    if race.choice is None:
        return "No verdict: every formula is too large, or runs out of memory."
    if race.stages and race.unconfirmed:
        return (
            f"No verdict: none of amk's own encodings finished {_models(race, race.unconfirmed)},"
            f" so nothing confirms the answer of {race.stages.judgement.choice}."
            " A wrong formula can be very fast."
        )
    return ""


def verdict(race: Race) -> str:
    if not race.stages:
        longest = max((one.seconds for one in race.runner.results), default=0)
        tried = f", though one had {wording.seconds(longest)}" if longest else ""
        budget = _budget(max(10 * race.runner.budget, RUNS_IN_A_RACE * longest))
        return f"Needs more time: no run finished{tried}. Try {budget}, or a smaller instance."
    judgement = race.stages.judgement
    rivals = [name for name in judgement.ratios if race.field.is_eligible(name)]
    standing = [name for name in judgement.standing if name in rivals]
    if judgement.outcome == Outcome.WINNER:
        return f"Winner: {judgement.choice} beat {_listed(rivals)} on fresh replicates."
    if judgement.outcome == Outcome.TIE:
        return _tie(judgement, standing)
    return _undecided(race, race.stages, standing)


def notes(race: Race) -> list[str]:
    if not race.stages:
        return []
    stages = race.stages
    found = [_passed_over(stages), _split(race, stages), _reach(race, stages)]
    found += [_field(race, stages), _unfit(race), _never_solved(race)]
    if race.runner.fixed_seconds:
        found.append(
            "Few optima were proved, so the race compared gaps: 1 plus the distance from the cost"
            f" reached in {wording.seconds(race.runner.fixed_seconds)} to the best bound known."
        )
    if race.field.user_contenders:
        found.append("The times of your own contenders leave out the making of their clauses.")
    return list(filter(None, found))


def _assurance(race: Race, gain: Ratio) -> str:
    """A few models give a wide interval, even where each of them leaves no doubt."""
    if race.stages and len(race.models) > 1:
        pairs, choice = race.stages.final.pairs, race.stages.judgement.choice
        least = pairs.lowest_on_a_model(race.field.default, choice)
        if least > max(WIN_MARGIN, gain.low):
            return f", and {wording.ratio(least)} times or more on each model of the final"
    return ", which may be chance" if gain.low <= 1 < gain.estimate else ""


def _tie(judgement: Judgement, standing: list[str]) -> str:
    tie = f"Tie: {judgement.choice} is not shown to beat {_listed(standing)}"
    floors = [judgement.floors[name] for name in standing]
    where = " on these models" if any(floor.is_by_model for floor in floors) else ""
    worst = 1 / min(floors).ratio
    if worst > 1.005:
        return f"{tie}, and trails by a factor of {wording.ratio(worst)} at most{where}."
    return f"{tie} by over 5%, and does not trail{where}."


def _undecided(race: Race, stages: Stages, standing: list[str]) -> str:
    judgement, final = stages.judgement, stages.final
    choice = judgement.choice
    pace = sum(math.exp(race.evidence.pace(model)) for model in final.models)
    needed = RUNS_IN_A_RACE * pace / race.runner.jobs if race.measure == "time" else 0
    retry = f"Try {_budget(max(3 * race.runner.budget, needed))}."
    if judgement.doubt == Doubt.UNOPPOSED:
        return "Nothing to choose: the race had only one formula."
    if judgement.doubt == Doubt.FEW_RUNS:
        return f"Needs more time: the final had too few runs for an interval. {retry}"
    if judgement.doubt == Doubt.CLOSE_OUTSIDERS:
        close = _listed(close_outsiders(stages.screen, final))
        return f"Needs more time: {choice} won the final, which had no room for {close}. {retry}"
    if judgement.doubt == Doubt.REVERSED:
        return f"Needs more time: {standing[0]} led the final, but not the screen. {retry}"
    in_the_way = [name for name in standing if not judgement.floors[name].allows_a_tie] or standing
    unsure = f"{choice} is not shown to beat {_listed(in_the_way)}, nor to be close"
    if _models_differ(stages, in_the_way):
        return f"Needs more models: {unsure}, as the ratios differ from model to model."
    return f"Needs more time: {unsure}. {retry}"


def _models_differ(stages: Stages, rivals: list[str]) -> bool:
    """Whether a rival's interval is far wider than its replicates make it."""
    judgement, pairs = stages.judgement, stages.final.pairs
    if len(pairs.models(judgement.choice)) < MIN_PAIRS:
        return False
    return bool(find_split(pairs, judgement)) or any(
        ratio.low
        and math.log(ratio.estimate / ratio.low) > 2 * pairs.noise_in(name, judgement.choice)
        for name, ratio in judgement.ratios.items()
        if name in rivals
    )


def _passed_over(stages: Stages) -> str:
    """Why the default is kept though the candidate led it."""
    candidate = stages.final.candidate
    ratio = stages.judgement.ratios.get(candidate)
    is_kept = stages.judgement.choice == stages.screen.field.default
    if not (is_kept and ratio) or ratio.estimate * WIN_MARGIN > 1:
        return ""
    lead = wording.ratio(1 / ratio.estimate)
    return f"{candidate} was {lead} times as fast as the default, but that may well be chance."


def _split(race: Race, stages: Stages) -> str:
    split = find_split(stages.final.pairs, stages.judgement)
    if not split:
        return ""
    answers = [race.answer(model) for model in range(len(race.models))]
    along = "" if race.optimizing else along_what(split, answers, [m.traits for m in race.models])
    return (
        f"The family splits: {split.rival} is ahead on {_models(race, split.ahead)}"
        + (f" ({along})" if along else "")
        + f", and {stages.judgement.choice} on the rest. Race the two parts apart."
    )


def _reach(race: Race, stages: Stages) -> str:
    """Which models the intervals speak of."""
    raced = stages.final.pairs.models(stages.judgement.choice)
    if len(race.models) == 1 or not raced:
        return ""
    reach = f"Intervals are over {len(raced)} models."
    if len(raced) < MIN_PAIRS:
        reach = f"Intervals hold for {_models(race, raced)} alone: a family needs three models."
    left_out = [model for model in range(len(race.models)) if model not in raced]
    too_hard = f"The limits left no room for {_models(race, left_out)}." if left_out else ""
    return wording.sentences(reach, too_hard)


def _field(race: Race, stages: Stages) -> str:
    """Whom the verdict covers."""
    rows = standings.table(race)
    counts = Counter(row["status"] for row in rows if not row["ratio"])
    finalists = sum(bool(row["ratio"]) for row in rows)
    if finalists < 2 or objection(race) or stages.judgement.doubt == Doubt.UNOPPOSED:
        return ""
    covered = f"The verdict covers the {finalists} finalists"
    if counts[standings.DROPPED]:
        covered += f" and {counts[standings.DROPPED]} that the screen dropped as slower"
    others = {
        "trailed in too few runs": counts[standings.SET_ASIDE] + counts[standings.CUT_OFF],
        "never ran": counts[standings.NOT_RUN],
    }
    uncovered = [f"{count} that {words}" for words, count in others.items() if count]
    return covered + (f", but not {' or '.join(uncovered)}." if uncovered else ".")


def _unfit(race: Race) -> str:
    names = [name for name in race.evidence.tallies if race.evidence.unfit[name]]
    names = [name for name in names if name not in race.runner.crashed]
    return f"Too large for the limits: {_listed(names)}." if names else ""


def _never_solved(race: Race) -> str:
    choice = race.choice
    if choice is None or not race.field.contenders[choice].needs_confirming:
        return ""
    if any(one.contender == choice and one.label == "sat" for one in race.runner.results):
        return ""
    return (
        f"{choice} gave no solution that could be checked. A formula that forbids too much would"
        " look just as good here."
    )


def _interval(ratio: Ratio) -> str:
    if math.isfinite(ratio.high):
        return f"95% interval {wording.interval(ratio.low, ratio.high)}"
    if ratio.low:
        return f"95% interval from {wording.ratio(ratio.low)} up"
    return "too few finished runs for an interval"


def _budget(seconds: float) -> str:
    minutes = math.ceil(seconds / 60)
    return f"--budget {minutes}m" if minutes < 120 else f"--budget {math.ceil(minutes / 60)}h"


def _models(race: Race, models: list[int]) -> str:
    return _listed([race.models[model].name for model in models])


def _listed(names: list[str]) -> str:
    return wording.listed(names, NAMES_SHOWN)
