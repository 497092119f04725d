"""Turns a finished race into an entry of the context's `amk_compare`. See docs/results.md."""

from typing import Any

from plots.race import advice, standings
from plots.race.judgement import NO_GAIN
from plots.race.referee import Race
from plots.stats import Ratio, combine, paired_ratio
from plots.verdict import Outcome


def conclude(race: Race) -> dict[str, Any]:
    judgement = race.contest.judgement if race.contest and not race.unconfirmed else None
    objection = advice.objection(race)
    choice, table = race.choice, standings.table(race)
    untested_gain = NO_GAIN if choice == race.field.default else None
    gain = judgement.gain if judgement else untested_gain
    best = [judgement.choice, *judgement.standing] if judgement else []
    return {
        "outcome": judgement.outcome if judgement and not objection else Outcome.UNDECIDED,
        "verdict": objection or advice.verdict(race),
        "choice": choice,
        "advice": advice.recommendation(race, gain),
        "gain": standings.figures(gain),
        "measure": race.measure,
        "notes": advice.notes(race),
        "best": list(filter(race.field.is_eligible, best)),
        "table": table,
        "models": [_model(race, model) for model in range(len(race.models))],
        "printed_table": standings.printed(table, race.measure),
    }


def _model(race: Race, model: int) -> dict[str, Any]:
    """The recommendation's time on it in the final, and the default's over that."""
    seconds = None
    gain: Ratio | None = None
    if race.contest:
        pairs, choice = race.contest.final.pairs, race.contest.judgement.choice
        if own := pairs.of(choice, model):
            seconds = combine(own.values()).value
        if choice != race.field.default:
            gain = paired_ratio(pairs.of(race.field.default, model), own)
    return {"answer": race.answer(model), "seconds": seconds, "gain": standings.figures(gain)}
