"""An entry of the context's `amk_compare`, which docs/results.md describes."""

import json
import math
import shlex
from collections.abc import Sequence
from typing import Any

from plots import wording
from plots.cells import group_by
from plots.compare import sentences
from plots.compare.judgement import Judgement
from plots.compare.race import Study
from plots.compare.task import Contender, Model, Result, Task
from plots.race_summary import Standing
from plots.stats import MIN_PAIRS, Ratio, combine, geometric_mean
from plots.verdict import is_slower

_SAME = Ratio(1, 1, 1, 0)
Row = dict[str, Any]


def conclude(study: Study) -> Row:
    """`printed` is for the terminal, and `context` for the results file's."""
    task, runs, judgement = study.task, study.runs, study.judge()
    outcome, verdict = sentences.verdict(study, judgement)
    choice = judgement.choice
    is_broken = 2 * len(runs.faulty("crash")) > len({one.contender for one in runs.results})
    if is_unsound := bool(runs.faulty("wrong")):
        judgement = Judgement({}, None)
    if is_unsound or is_broken or sentences.is_too_large(runs.results):
        choice = None
    chosen = task.by_name[choice] if choice else None
    own = sentences.against_built_in(study, judgement)
    gain = _SAME if choice and choice == task.default else judgement.ratios.get(task.default or "")
    by_model = {} if is_unsound else group_by(runs.results, lambda one: one.model)
    models = [
        {"name": one.name, "answer": sentences.answer(study, by_model.get(m, []), one.decimals)}
        for m, one in enumerate(task.models)
    ]
    is_single = len(models) == 1
    found: Row = {
        "model": models[0]["name"] if is_single else f"{len(models)} models",
        "solver": task.solver,
        "summary": task.models[0].summary * is_single,
        "answer": models[0]["answer"] * is_single,
        "study": task.replicates > 0,
        "outcome": outcome,
        "verdict": verdict,
        "choice": choice,
        "advice": sentences.advice(study, judgement, choice),
        "flags": _flags(task, chosen) if chosen else [],
        "command": _command(task, chosen, task.models[0]) if chosen else "",
        "gain": _figures(gain if choice else None),
        "measure": "gap" if runs.fixed_seconds else "time",
        "notes": [sentence for *_, sentence in own] + sentences.notes(study, judgement),
        "own": [{"contender": name, "against": best, **_figures(r)} for name, best, r, _ in own],
        "best": [choice, *judgement.standing] if choice and judgement.grid else [],
        "table": [] if is_unsound else _table(study, judgement),
        "models": models,
    }
    if chosen and not task.optimizing:
        _hand_over(
            task, found, [chosen.name, *judgement.ranking, *study.field], study.unconfirmed()
        )
    settings = {"amk_replicates": task.replicates, "amk_timeout_s": task.timeout}
    return found | {"printed": _printed(found), "context": settings if task.replicates else {}}


def recommendation(conclusion: Row) -> str:
    """The text of recommendation.json."""
    fields = {
        "flags": conclusion["flags"],
        "verdict": conclusion["outcome"],
        "gain": {key: conclusion["gain"][key] for key in ("ratio", "low", "high")},
        "measure": conclusion["measure"],
        "contender": conclusion["choice"],
        "advice": conclusion["advice"],
        "reason": conclusion["verdict"],
        "notes": conclusion["notes"],
    }
    return json.dumps(fields, indent=2, ensure_ascii=False) + "\n"


def _hand_over(task: Task, found: Row, names: Sequence[str], unconfirmed: Sequence[str]) -> None:
    """The formulas are the recommendation's or, if it has none, those of the best that has."""
    for one in (task.by_name[name] for name in names if name not in unconfirmed):
        if one.kind not in ("native", "program"):
            found["formula_by"] = one.name
            for entry, model in zip(found["models"], task.models, strict=True):
                entry["command"] = _command(task, one, model)
            return


def _flags(task: Task, contender: Contender, solving: bool = True) -> list[str]:
    flags = list(contender.flags)
    if task.bound is not None:
        flags += ["--bound", task.bound]
    if contender.solver and contender.kind != "program" and solving:
        flags += ["--solver", contender.solver]
    return flags


def _command(task: Task, contender: Contender, model: Model) -> str:
    if not contender.is_trusted:
        return contender.command
    verb = "optimize" if task.optimizing else "solve" if contender.kind == "native" else "encode"
    words = ["amk", verb, *_flags(task, contender, solving=verb != "encode")]
    # The default may choose by this limit, so a lower one matters too.
    words += ["--max-literals", str(task.max_literals)] * bool(task.max_literals)
    is_like_a_flag = model.path.startswith("-") and model.path != "-"
    return shlex.join([*words, "./" * is_like_a_flag + model.path])


def _figures(ratio: Ratio | None) -> Row:
    """JSON has no infinity, so an open upper end is null."""
    if ratio is None:
        return {"ratio": None, "low": 0, "high": None, "cut_off": False, "other_cut_off": False}
    return {
        "ratio": ratio.estimate,
        "low": ratio.low,
        "high": ratio.high if math.isfinite(ratio.high) else None,
        "cut_off": ratio.numerator_censored,
        "other_cut_off": ratio.denominator_censored,
    }


def _table(study: Study, judgement: Judgement) -> list[Row]:
    """Those that were judged, then the rest. A time is the choice's times the ratio."""
    task, choice = study.task, judgement.choice or ""
    results = group_by(study.runs.results, lambda one: one.contender)
    times = [combine(own.values()).value for own in judgement.grid.get(choice, {}).values()]
    ratios: dict[str, Ratio | None] = {choice: _SAME} if times else {}
    ratios |= judgement.ratios if times else {}
    typical = geometric_mean(times or [1])
    rows = []
    for name in dict.fromkeys([*ratios, *results, *study.field]):
        own, ratio = results.get(name, []), ratios.get(name)
        judged = [one for one in own if one.replicate in study.judged]
        sizes = [one.row["clauses"] for one in own if "clauses" in one.row]
        rows.append(
            {
                "contender": name,
                "status": _status(study, judgement, name, ratio, own),
                "default": name == task.default,
                "named": task.by_name[name].named,
                "runs": len(judged or own),
                "seconds": ratio.estimate * typical if ratio else None,
                **_figures(ratio),
                "clauses": sizes[-1] if sizes and len(task.models) == 1 else None,
            }
        )
    return rows


def _status(
    study: Study, judgement: Judgement, name: str, ratio: Ratio | None, own: list[Result]
) -> str:
    cases = (
        (not own, "not reached"),
        (name in study.runs.wrong, "wrong"),
        (any(one.label == "crash" for one in own), "crashed"),
        (sentences.is_too_large(own), "too large"),
        (ratio and name == judgement.choice, "recommended"),
        (ratio and is_slower(ratio), "slower"),
        (ratio and name in judgement.unconfirmed, "unconfirmed"),
        (ratio and ratio.pairs < MIN_PAIRS, "too few runs"),
        (ratio and ratio.high < 1, "faster"),
        (ratio, "not shown slower"),
        (name in study.repeats, f"the same formula as {study.repeats.get(name)}"),
        (not any(one.finished for one in own), "cut off"),
    )
    return next((words for holds, words in cases if holds), "dropped")


def _line(one: Standing, measure: str) -> list[str]:
    """In ASCII, for any terminal."""
    figures = ["", "", ""]
    if (ratio := one.ratio) and one.seconds is not None:
        mean = wording.seconds(one.seconds) if measure == "time" else wording.rounded(one.seconds)
        sign = {"": "", "≥ ": ">", "≤ ": "<", "≈ ": "~"}[wording.sign(ratio)]
        figures = [
            ">" * ratio.numerator_censored + mean.replace("µ", "u"),
            sign + wording.ratio(ratio.estimate),
            wording.interval(ratio).replace(" to ∞", " or more").strip(wording.NONE),
        ]
    clauses = "" if one.clauses is None else wording.count(one.clauses)
    return [one.label, *figures, f"{one.runs:.0f}", clauses, one.status]


def _printed(found: Row) -> str:
    lines = [["contender", found["measure"], "ratio", "interval", "runs", "clauses", "status"]]
    shown = (row for row in found["table"] if row["ratio"] or row["named"] or found["study"])
    lines += [_line(Standing(row), found["measure"]) for row in shown]
    layout = "  ".join(
        f"{{{index}:{'<>><>><'[index]}{max(map(len, column))}}}"
        for index, column in enumerate(zip(*lines, strict=True))
        if any(column[1:])
    )
    table = "".join(f"  {layout.format(*line).rstrip()}\n" for line in lines) * (len(lines) > 1)
    answer = f"The model is {found['answer']}." * bool(found["answer"])
    flags = f"Flags: {shlex.join(found['flags'])}" * bool(found["flags"])
    findings = [line for line in (table, answer, found["verdict"], *found["notes"]) if line]
    return "\n".join(["", *findings, "", f"{found['advice']}\n{flags}".rstrip(), ""])
