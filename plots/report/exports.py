"""The report's data for other programs: runs.csv and verdicts.json."""

import json
import math
from collections.abc import Iterable
from typing import Any

from plots.cells import Cell
from plots.report.formats import spreadsheet
from plots.report.reproduce import reproduce
from plots.report.study import Study, differences
from plots.results import COUNTERS, PHASES, TOO_LARGE, Run, Setting
from plots.stats import Ratio

_ALWAYS = ("workload", "encoding", "solver", "n", "k", "params", "seed", "label", "total_us")
# Most runs last microseconds, and spelling them in seconds would add a tenth to the file.
_PHASES = {key: key.removesuffix("_s") + "_us" for key in PHASES}
_TEXTS = ("proof", "contender", "topic", "stage")
_COUNTERS = [_PHASES.get(key, key) for key in COUNTERS]
_WHERE_PRESENT = (*_COUNTERS, "cost", "lower_bound", *_TEXTS, "input", "setting", "host")


def runs_csv(study: Study) -> str:
    """One line per run. Beyond _ALWAYS, a column that would be empty throughout is left out."""
    settings = _setting_names(study)
    several_hosts = len({run.host for run in study.runs}) > 1
    records = [
        _record(run) | {"setting": settings[run.setting], "host": run.host * several_hosts}
        for cell in study.all_cells
        for run in cell.runs
    ]
    used = [key for key in _WHERE_PRESENT if any(record.get(key, "") != "" for record in records)]
    columns = [*_ALWAYS, *used]
    return spreadsheet.lines([columns, *([one.get(key, "") for key in columns] for one in records)])


def _record(run: Run) -> dict[str, str]:
    name = run.cell
    costs = {"cost": run.outcome.cost, "lower_bound": run.outcome.proved} if run.outcome else {}
    return {
        "workload": name.workload,
        "encoding": run.encoding,
        "solver": name.solver,
        **{key: str(value) for key, value in name.params if key in ("n", "k")},
        "params": "/".join(name.without("n", "k").spelled_params()),
        "seed": run.replicate,
        "label": run.label,
        "total_us": "" if run.label == TOO_LARGE else _microseconds(run.seconds),
        "input": run.input or name.origin,
        **{key: getattr(run, key) for key in _TEXTS},
        **{key: str(cost) for key, cost in costs.items() if cost is not None},
        **{
            _PHASES.get(key, key): _microseconds(n) if key in _PHASES else spreadsheet.number(n)
            for key, n in run.counters.items()
        },
    }


def _microseconds(seconds: float) -> str:
    return spreadsheet.number(float(f"{seconds * 1e6:.3g}"))


def verdicts_json(study: Study) -> str:
    """One line per cell, so that the file stays small and diffs well."""
    settings = _setting_names(study)
    lines = [
        json.dumps(_verdict(cell, settings[cell.setting]), separators=(",", ":"), allow_nan=False)
        for cell in study.all_cells
    ]
    return "[\n" + ",\n".join(lines) + "\n]\n"


def _verdict(cell: Cell, setting: str) -> dict[str, Any]:
    verdict = cell.verdict
    where_present = {
        "reason": verdict.doubt,
        "answer": cell.answer,
        "excluded": dict(_excluded(cell)),
        "setting": setting,
        "input": cell.runs[0].input or cell.name.origin,
    }
    return {
        "workload": cell.name.workload,
        "params": dict(cell.name.params),
        "solver": cell.name.solver,
        "verdict": verdict.outcome,
        "best": verdict.best,
        "ratios": {name: _ratio(ratio) for name, ratio in verdict.ratios.items()},
        **{key: value for key, value in where_present.items() if value},
        "command": reproduce(cell),
    }


def _excluded(cell: Cell) -> Iterable[tuple[str, str]]:
    for name, case in cell.contenders.items():
        if not case.samples:
            yield name, case.fault or TOO_LARGE
        elif name not in cell.judged:
            yield name, "screened out"


def _ratio(ratio: Ratio) -> dict[str, Any]:
    def short(value: float) -> float | None:
        return float(f"{value:.3g}") if math.isfinite(value) else None

    numbers = {"ratio": short(ratio.estimate), "low": short(ratio.low), "high": short(ratio.high)}
    return numbers | ({"censored": True} if ratio.censored else {})


def _setting_names(study: Study) -> dict[Setting, str]:
    """Empty unless one cell was measured under several settings."""
    ambiguous = len({cell.name for cell in study.all_cells}) < len(study.all_cells)
    named = differences(study.all_cells)
    return {setting: ", ".join(parts) if ambiguous else "" for setting, parts in named.items()}
