"""A document as GitHub-flavoured Markdown, with its figures as files beside it."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from plots.report.document import (
    Block,
    Command,
    Document,
    Entry,
    Figure,
    Heading,
    Link,
    Table,
    text_of,
)
from plots.report.formats.downloads import downloads
from plots.wording import escape_markdown as escape

# A longer listing is left to index.html, which can sort and filter it.
_LONGEST_LISTING = 60


def render(document: Document) -> str:
    parts = [
        f"# {escape(document.title)}",
        *(f"> **{escape(warning)}**" for warning in document.warnings),
    ]
    for section in document.answers:
        parts += [
            f"**{escape(section.title)}**",
            *(_block(one, document) for one in section.answer),
        ]
    for section in document.sections:
        parts += [f"## {escape(section.title)}", escape(section.finding)]
        parts += [_block(one, document) for one in section.blocks]
    return "\n\n".join(filter(None, parts)) + "\n"


def _block(block: Block, document: Document) -> str:
    if isinstance(block, str):
        return escape(block)
    if isinstance(block, Heading):
        return f"### {escape(block.text)}"
    if isinstance(block, Command):
        return f"    {block.text}"
    if isinstance(block, Link):
        return f"[{escape(block.text)}]({quote(block.target)})"
    label = document.labels[block]
    links = " · ".join(f"[{one.format}]({one.path})" for one in downloads(block))
    caption = f"**{label}.** {escape(block.caption)} {links}"
    if isinstance(block, Figure):
        return f"![{label}](figures/{block.name}.svg)\n\n{caption}"
    return f"{caption}\n\n{_table(block)}"


def _table(table: Table) -> str:
    if table.is_listing and len(table.rows) > _LONGEST_LISTING:
        return f"Its {len(table.rows):,} rows are in [index.html](index.html#table-{table.name})."
    rule = "|".join("--:" if numeric else "---" for numeric in table.numeric)
    return "\n".join([_row(table.columns), f"|{rule}|", *map(_row, table.rows)])


def _row(entries: Iterable[Entry]) -> str:
    return f"| {' | '.join(map(_entry, entries))} |"


def _entry(entry: Entry) -> str:
    if not isinstance(entry, Command):
        return escape(text_of(entry))
    fence = "`" * (1 + max(map(len, re.findall("`+", entry.text)), default=0))
    code = entry.text.replace("|", r"\|")
    return f"{fence} {code} {fence}"
