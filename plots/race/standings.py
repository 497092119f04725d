"""A race's table: the finalists with their ratios, and then what became of the others."""

import math
from collections.abc import Sequence
from typing import Any

from plots import wording
from plots.race.controller import Race, Stages
from plots.race.judgement import NO_GAIN
from plots.race.screen import DROP_SCORE
from plots.results import FAULTS, TOO_LARGE
from plots.stats import MIN_PAIRS, Ratio, combine, geometric_mean
from plots.verdict import is_slower

DROPPED, SET_ASIDE, NOT_RUN = "dropped as slower", "set aside for time", "not reached"
CUT_OFF = "cut off"
_UNFIT = {TOO_LARGE: "too large", "memout": "out of memory"} | dict.fromkeys(FAULTS, "failed")
Row = dict[str, Any]


def figures(ratio: Ratio | None) -> Row:
    """JSON has no infinity, so an open upper end is null."""
    if ratio is None:
        return {"ratio": None, "low": 0, "high": None, "cut_off": False}
    high = ratio.high if math.isfinite(ratio.high) else None
    cut_off = ratio.numerator_censored
    return {"ratio": ratio.estimate, "low": ratio.low, "high": high, "cut_off": cut_off}


def table(race: Race) -> list[Row]:
    rows = _finalists(race, race.stages) if race.stages else []
    listed = {row["contender"] for row in rows}
    others = [name for name in _everyone(race) if name not in listed]
    if race.stages:
        screen = race.stages.screen
        others.sort(key=lambda name: screen.gap(name).mean if screen.runs(name) else math.inf)
    for name in others:
        runs = sum(one.contender == name for one in race.runner.results)
        rows.append(_row(race, name, status(race, name), runs, None))
    return rows


def status(race: Race, name: str) -> str:
    """Of one that has no ratio."""
    unfit = race.evidence.unfit[name]
    for model in race.stages.final.models if race.stages else unfit:
        if model in unfit:
            return _UNFIT[unfit[model]]
    if race.stages:
        screen = race.stages.screen
        if name in screen.duplicates.repeats:
            return f"the same formula as {screen.duplicates.repeats[name]}"
        if screen.runs(name):
            return DROPPED if screen.gap(name).score >= DROP_SCORE else SET_ASIDE
    return CUT_OFF if name in race.evidence.tallies else NOT_RUN


def printed(rows: Sequence[Row], measure: str) -> list[str]:
    """The finalists, for a terminal."""
    lines = [["contender", measure, "ratio", "interval", "runs", "clauses", "status"]]
    for row in rows:
        if row["ratio"]:
            sign = ">" * row["cut_off"]
            value = row["seconds"]
            amount = wording.seconds(value) if measure == "time" else wording.rounded(value)
            is_choice = row is rows[0]
            lines.append(
                [
                    row["contender"] + " (default)" * row["default"],
                    sign + amount.replace("µ", "u"),
                    sign + wording.ratio(row["ratio"]),
                    "" if is_choice else _interval(row["low"], row["high"]),
                    str(row["runs"]),
                    "" if row["clauses"] is None else wording.count(row["clauses"]),
                    row["status"],
                ]
            )
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    layout = "  ".join(f"{{:{side}{width}}}" for side, width in zip("<>><>><", widths, strict=True))
    return [layout.format(*line).rstrip() for line in lines] if len(lines) > 1 else []


def _interval(low: float, high: float | None) -> str:
    if high is None:
        return f"{wording.ratio(low)} or more" if low else ""
    return wording.interval(low, high)


def _everyone(race: Race) -> list[str]:
    screen = race.stages.screen if race.stages else None
    waiting = [*screen.duplicates.repeats, *screen.unmet()] if screen else race.field.starters()
    return list(dict.fromkeys([*race.evidence.tallies, *waiting]))


def _finalists(race: Race, stages: Stages) -> list[Row]:
    """A rival may leave early. Its time is the choice's times its ratio, so the two agree."""
    pairs, judgement = stages.final.pairs, stages.judgement
    choice = judgement.choice
    times = [combine(pairs.of(choice, model).values()).value for model in pairs.models(choice)]
    standing = "unconfirmed" if race.unconfirmed else "recommended"
    rows = [_row(race, choice, standing, pairs.runs(choice), NO_GAIN if times else None)]
    for name, ratio in judgement.ratios.items():
        rows.append(_row(race, name, _place(ratio), pairs.runs(name), ratio))
    for row in rows:
        row["seconds"] = row["ratio"] and row["ratio"] * geometric_mean(times)
    return rows


def _place(ratio: Ratio) -> str:
    if ratio.pairs < MIN_PAIRS:
        return "too few runs"
    if ratio.high < 1:
        return "faster"
    return "slower" if is_slower(ratio) else "not shown slower"


def _row(race: Race, name: str, standing: str, runs: int, ratio: Ratio | None) -> Row:
    sizes = {one.model: one.clauses for one in race.runner.results if one.contender == name}
    return {
        "contender": name,
        "status": standing,
        "default": name == race.field.default,
        "usable": standing not in _UNFIT.values(),
        "runs": runs,
        "seconds": None,
        **figures(ratio),
        "clauses": sizes.get(0) if len(race.models) == 1 else None,
    }
