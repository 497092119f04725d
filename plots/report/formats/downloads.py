"""The files that hold one figure or table by itself."""

from collections.abc import Callable
from typing import Any, NamedTuple

from plots.report.document import Document, Figure, Table
from plots.report.figures import canvas, svg
from plots.report.formats import latex, spreadsheet


class Download(NamedTuple):
    format: str
    path: str
    render: Callable[[Any], str | bytes]


def downloads(block: Figure | Table) -> list[Download]:
    if isinstance(block, Table):
        return [
            Download("CSV", f"tables/{block.name}.csv", spreadsheet.render),
            Download("LaTeX", f"tables/{block.name}.tex", latex.render),
        ]
    return [
        Download("SVG", f"figures/{block.name}.svg", svg.standalone),
        Download("PDF", f"figures/{block.name}.pdf", lambda figure: canvas.pdf(figure.panels)),
        Download("CSV", f"figures/{block.name}.csv", spreadsheet.render_figure),
        Download("LaTeX", f"figures/{block.name}.tex", latex.render_figure),
    ]


def files_of(document: Document) -> dict[str, str | bytes]:
    return {one.path: one.render(block) for block in document.labels for one in downloads(block)}
