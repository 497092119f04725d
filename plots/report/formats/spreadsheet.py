"""CSV that a spreadsheet does not run."""

import csv
import io
import math
import re
from collections.abc import Iterable

from plots.report.document import Entry, Figure, Number, Span, Table, text_of
from plots.wording import NONE

# A plain negative number is no formula.
_FORMULA = re.compile(r"\s*[=+@]|\s*-(?![\d.]+$)")

Column = tuple[str, list[str]]


def render(table: Table) -> str:
    """A column holds numbers or words, never both. Words about a number stand beside it."""
    columns = [
        column
        for index, (heading, numeric) in enumerate(zip(table.columns, table.numeric, strict=True))
        for column in _columns(heading, [row[index] for row in table.rows], numeric)
    ]
    return lines(map(list, zip(*([heading, *values] for heading, values in columns), strict=True)))


def _columns(heading: str, entries: list[Entry], numeric: bool) -> list[Column]:
    if not numeric:
        return [(heading, list(map(_words, entries)))]
    if any(isinstance(one, Span) for one in entries):
        spans = [one if isinstance(one, Span) else None for one in entries]
        found = [
            (f"{heading} low", [number(one.low) if one else "" for one in spans]),
            (f"{heading} high", [number(one.high) if one else "" for one in spans]),
        ]
    else:
        numbers = [one if isinstance(one, Number) else None for one in entries]
        unit = next((f" ({one.unit})" for one in numbers if one and one.unit), "")
        found = [(heading + unit, [number(one.value) if one else "" for one in numbers])]
        proofs = [one.proof if one else "" for one in numbers]
        found += [(f"{heading} proof", proofs)] * any(proofs)
    notes = [one.note if isinstance(one, Number) else _words(one) for one in entries]
    return [*found, (f"{heading} note", notes)] if any(notes) else found


def _words(entry: Entry) -> str:
    return "" if isinstance(entry, Span) or entry == NONE else text_of(entry)


def render_figure(figure: Figure) -> str:
    """The points of all its panels."""
    points: list[dict[str, str | float]] = [
        {"panel": panel.title, **point} for panel in figure.panels for point in panel.data
    ]
    headings = list(dict.fromkeys(key for point in points for key in point))
    values = ([point.get(key, "") for key in headings] for point in points)
    return lines(
        [headings, *([v if isinstance(v, str) else number(v) for v in row] for row in values)]
    )


def lines(rows: Iterable[list[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_defused, row) for row in rows)
    return text.getvalue()


def number(value: float) -> str:
    """Counts in full; anything else to three digits, which is finer than a clock repeats."""
    if not math.isfinite(value):
        return ""
    if float(value).is_integer() and abs(value) < 2**53:
        return str(int(value))
    return min(f"{value:.3g}", f"{value:.2e}".replace("e-0", "e-"), key=len)


def _defused(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text
