"""The files of a report, by name."""

from plots.report import exports
from plots.report.document import Document, Figure, Table
from plots.report.formats import html, markdown
from plots.report.formats.downloads import downloads
from plots.report.study import Study


def files_of(study: Study, document: Document) -> dict[str, str | bytes]:
    blocks: list[Figure | Table] = [*document.figures, *document.tables]
    files = {one.path: one.render(block) for block in blocks for one in downloads(block)}
    return files | {
        "runs.csv": exports.runs_csv(study),
        "verdicts.json": exports.verdicts_json(study),
        "report.md": markdown.render(document),
        "index.html": html.render(document),
    }
