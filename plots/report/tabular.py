"""Tables from plain values."""

from collections.abc import Container, Sequence
from typing import Any, cast

from plots import wording
from plots.cells import Case
from plots.report.document import Entry, Number, Span, Table
from plots.stats import Ratio, Sample

# One row's values by heading.
Record = dict[str, Any]


def table(
    name: str, caption: str, rows: Sequence[Record], optional: Container[str] = (), **kinds: bool
) -> Table:
    """A column that is None throughout is left out if `optional`. `kinds` are a Table's flags."""
    columns = [
        heading
        for heading in dict.fromkeys(heading for row in rows for heading in row)
        if heading not in optional or any(row.get(heading) is not None for row in rows)
    ]
    entries = [[entry(row.get(heading)) for heading in columns] for row in rows]
    return Table(name, caption, columns, entries, **kinds)


def entry(value: object) -> Entry:
    """A number is a count, a sample a time, and a case its time or why it has none."""
    if value is None:
        return wording.NONE
    if isinstance(value, Case):
        return entry(value.time or value.fault or "too large")
    if isinstance(value, Sample):
        return Number(wording.time(value), value.value, "at least" * value.censored, "s")
    if isinstance(value, Ratio):
        text = wording.sign(value) + wording.factor(value.estimate)
        return Number(text, value.estimate, wording.sign_in_words(value).strip())
    if isinstance(value, int | float):
        return Number(wording.count(value), value)
    return cast(Entry, value)


def with_interval(ratio: Ratio | None) -> Record:
    text = wording.interval(ratio) if ratio else wording.NONE
    span = Span(text, ratio.low, ratio.high) if ratio and text != wording.NONE else None
    return {"Ratio": ratio, "Interval": span}
