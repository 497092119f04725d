"""The files of a report, by name."""

from plots.report import exports
from plots.report.document import Document
from plots.report.figures import svg
from plots.report.formats import html, latex, markdown, spreadsheet
from plots.report.study import Study


def files_of(study: Study, document: Document) -> dict[str, str]:
    files = {f"figures/{figure.name}.svg": svg.standalone(figure) for figure in document.figures}
    for table in document.tables:
        if not table.is_listing:
            files[f"tables/{table.name}.tex"] = latex.render(table)
            files[f"tables/{table.name}.csv"] = spreadsheet.render(table)
    return files | {
        "runs.csv": exports.runs_csv(study),
        "verdicts.json": exports.verdicts_json(study),
        "report.md": markdown.render(document),
        "index.html": html.render(document),
    }
