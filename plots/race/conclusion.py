"""Turns a finished race into an entry of the context's `amk_compare`. See docs/results.md."""

import json
from typing import Any

from plots.race import advice, standings
from plots.race.controller import Race
from plots.race.judgement import NO_GAIN
from plots.stats import Ratio, combine, paired_ratio
from plots.verdict import Outcome

_PROBE = (
    "Auto probes with CaDiCaL. Where that settles a model, its time says nothing of your solver."
)


def conclude(race: Race, unsound: bool = False, default_solver: bool = True) -> dict[str, Any]:
    """`printed` is for the terminal. An `unsound` race met a wrong answer, and gives no advice."""
    found = _findings(race)
    if unsound:
        found |= {key: [] for key in ("notes", "best", "table")} | {
            "outcome": Outcome.UNDECIDED,
            "verdict": "FAILED: a contender gave a wrong answer, so there is no verdict.",
            "choice": None,
            "advice": "There is nothing to recommend.",
            "gain": standings.figures(None),
            "models": [{} for _ in race.models],
        }
    if found["choice"] and not default_solver and not race.optimizing:
        found["notes"].append(_PROBE)
    if len(race.models) == 1 and not unsound:
        found["answer"] = race.answer(0)
    table = "".join(f"  {line}\n" for line in standings.printed(found["table"], race.measure))
    answer = [f"The model is {found['answer']}."] if found.get("answer") else []
    lines = ["", *filter(None, [table]), *answer, found["verdict"], *found["notes"]]
    return found | {"printed": "\n".join([*lines, "", found["advice"], ""])}


def recommendation(conclusion: dict[str, Any], flags: list[str]) -> str:
    """The text of recommendation.json."""
    fields = {
        "flags": flags,
        "verdict": conclusion["outcome"],
        "gain": {key: conclusion["gain"][key] for key in ("ratio", "low", "high")},
        "measure": conclusion["measure"],
        "contender": conclusion["choice"],
        "advice": conclusion["advice"],
        "reason": conclusion["verdict"],
        "notes": conclusion["notes"],
    }
    return json.dumps(fields, indent=2, ensure_ascii=False) + "\n"


def _findings(race: Race) -> dict[str, Any]:
    judgement = race.stages.judgement if race.stages and not race.unconfirmed else None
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
    }


def _model(race: Race, model: int) -> dict[str, Any]:
    """The recommendation's time on it in the final, and the default's over that."""
    seconds = None
    gain: Ratio | None = None
    if race.stages:
        pairs, choice = race.stages.final.pairs, race.stages.judgement.choice
        if own := pairs.of(choice, model):
            seconds = combine(own.values()).value
        if choice != race.field.default:
            gain = paired_ratio(pairs.of(race.field.default, model), own)
    return {"answer": race.answer(model), "seconds": seconds, "gain": standings.figures(gain)}
