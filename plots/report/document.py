"""A report's content, free of any format. All text is plain; each format escapes it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

# The note of an entry that a table sets off.
FASTEST = "fastest"


class Number(NamedTuple):
    """A table entry that sorts by `value` and shows `text`. CSV gives `note` its own column."""

    text: str
    value: float
    note: str = ""
    unit: str = ""
    # What became of the proof of the answer that this time is of.
    proof: str = ""


class Span(NamedTuple):
    """A table entry from one number to another. An open end is 0 or infinity."""

    text: str
    low: float
    high: float


class Command(NamedTuple):
    """A shell command, as a block or as a table entry."""

    text: str


Entry = str | Number | Span | Command


def text_of(entry: Entry) -> str:
    return entry if isinstance(entry, str) else entry.text


@dataclass(frozen=True, eq=False)
class Table:
    """A folded table opens on request. A listing grows with the run, so it can be filtered."""

    name: str
    caption: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Entry]]
    folded: bool = False
    is_listing: bool = False
    # Its rows are models, and its columns from the third on are contenders' times.
    is_matrix: bool = False

    @property
    def numeric(self) -> list[bool]:
        return [
            any(isinstance(row[index], Number | Span) for row in self.rows)
            for index in range(len(self.columns))
        ]


@dataclass(frozen=True)
class Panel:
    """One plot as SVG elements, with the CSS classes and the markers that they refer to."""

    title: str
    width: float
    height: float
    body: str
    styles: Mapping[str, str]
    markers: Mapping[str, str]
    # What is plotted: for each point, its values by column.
    data: Sequence[Mapping[str, str | float]] = ()
    # Matplotlib's figure.
    source: Any = None


class Figure:
    """Panels stand side by side on a laptop and in a column on a phone."""

    def __init__(self, name: str, caption: str, panels: Iterable[Panel | None]) -> None:
        self.name, self.caption = name, caption
        self.panels = [panel for panel in panels if panel]


class Heading(NamedTuple):
    text: str


class Link(NamedTuple):
    """`target` is a file, by its path from the report's folder."""

    text: str
    target: str


Block = str | Heading | Command | Link | Table | Figure


@dataclass
class Section:
    """`finding` is its conclusion, which opens it.

    The first screen shows `answer`, a few short lines, and one section's `picture`.
    """

    name: str
    title: str
    finding: str = ""
    blocks: list[Block] = field(default_factory=list)
    answer: list[Block] = field(default_factory=list)
    picture: Panel | None = None

    def add(self, *blocks: Block) -> None:
        """Leaves out what has nothing to show, as in a filtered run."""
        self.blocks.extend(filter(_has_content, blocks))

    def add_under(self, heading: str, *blocks: Block) -> None:
        if any(map(_has_content, blocks)):
            self.add(Heading(heading), *blocks)


def _has_content(block: Block) -> bool:
    if isinstance(block, Table):
        return bool(block.rows)
    return bool(block.panels if isinstance(block, Figure) else block)


@dataclass(frozen=True)
class Document:
    title: str
    byline: str
    warnings: Sequence[str]
    # The sections that have an answer for the first screen.
    answers: Sequence[Section]
    sections: Sequence[Section]

    @property
    def picture(self) -> Panel | None:
        return next((one.picture for one in self.answers if one.picture), None)

    @property
    def verdict(self) -> str:
        """The first screen's text, for a terminal."""
        paragraphs = []
        for section in self.answers:
            lines = [line for line in section.answer if isinstance(line, str)]
            titled = [f"{section.title}:", *(f"  {line}" for line in lines)]
            paragraphs.append("\n".join(titled if len(self.answers) > 1 else lines))
        return "\n\n".join(paragraphs)

    @property
    def blocks(self) -> Iterable[Block]:
        return (block for section in self.sections for block in section.blocks)

    @property
    def figures(self) -> list[Figure]:
        return [block for block in self.blocks if isinstance(block, Figure)]

    @property
    def tables(self) -> list[Table]:
        return [block for block in self.blocks if isinstance(block, Table)]

    @cached_property
    def labels(self) -> dict[Figure | Table, str]:
        figures = {one: f"Figure {number}" for number, one in enumerate(self.figures, 1)}
        return figures | {one: f"Table {number}" for number, one in enumerate(self.tables, 1)}
