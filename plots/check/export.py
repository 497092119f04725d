"""Results as github-action-benchmark's `customSmallerIsBetter`."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from plots.cells import Case

_NAME = re.compile(r"[^/]+/[^/]+/.+ (time|clauses|assertions|conflicts)")


def smaller_is_better(cases: Mapping[str, Case], with_time: bool) -> list[dict[str, Any]]:
    # The figures of a wrong or crashed case would show as a gain.
    return [
        entry
        for name, case in cases.items()
        if not case.fault
        for entry in _entries(name, case, with_time)
    ]


def is_export(content: Any) -> bool:
    """Whether smaller_is_better() made this, and not another benchmark for the same action."""
    return isinstance(content, list) and all(
        isinstance(entry, dict) and _NAME.fullmatch(str(entry.get("name"))) for entry in content
    )


def _entries(name: str, case: Case, with_time: bool) -> Iterator[dict[str, Any]]:
    cut_short = not case.finished
    if with_time and case.time:
        times = [sample.value * 1e3 for sample in case.samples.values()]
        yield {
            "name": f"{name} time",
            "unit": "ms",
            "value": case.time.value * 1e3,
            "range": f"± {(max(times) - min(times)) / 2:.3g}",
            "extra": "a lower bound" if cut_short else f"geometric mean of {len(times)}",
        }
    for counter in ("clauses", "assertions", *([] if cut_short else ["conflicts"])):
        if (value := case.counter(counter)) is not None:
            yield {"name": f"{name} {counter}", "unit": counter, "value": value}
