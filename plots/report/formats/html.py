"""A document as one page that needs no other file."""

import html
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from plots.report.document import FASTEST, Command, Document, Entry, Number, Span, Table, text_of
from plots.report.figures import svg
from plots.report.formats.downloads import downloads

# Longer text may wrap in its cell.
_LONG_TEXT = 18


def render(document: Document) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "page"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    filters: dict[str, Callable[[Any], Any]] = {
        "kind": lambda block: type(block).__name__,
        "picture": lambda panel: Markup(svg.inline(panel)),
        "rows": _rows,
        "downloads": downloads,
        "address": quote,
    }
    environment.filters.update(filters)
    panels = [panel for figure in document.figures for panel in figure.panels]
    panels += [document.picture] if document.picture else []
    definitions = Markup(svg.definitions(panels, follows_theme=True))
    return environment.get_template("page.html").render(document=document, definitions=definitions)


def _rows(table: Table) -> Markup:
    """HTML lets the end tags of rows and cells go, which saves a tenth of a long table."""
    numeric = table.numeric
    rows = ("<tr>" + "".join(map(_entry, row, numeric)) for row in table.rows)
    return Markup("\n".join(rows))


def _entry(entry: Entry, is_numeric: bool) -> str:
    text = html.escape(text_of(entry), quote=False)
    if isinstance(entry, Number):
        kind = " class=fastest" if entry.note == FASTEST else " class=bound" * bool(entry.note)
        return f"<td data-v={entry.value:.6g}{kind}>{text}"
    if isinstance(entry, Span):
        return f"<td data-v={entry.low:.6g}>{text}"
    if isinstance(entry, Command):
        return f"<td><code>{text}</code>"
    kind = " class=number" if is_numeric else " class=long" if len(text) > _LONG_TEXT else ""
    return f"<td{kind}>{text}"
