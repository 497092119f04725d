"""Turns results files into a report folder. docs/report.md describes what it holds."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from plots.files import require_own_files, write_folder

IN_EVERY_REPORT = ("index.html", "report.md", "runs.csv", "verdicts.json")
IN_SUBFOLDERS = ("figures/*", "tables/*")


class Report(NamedTuple):
    verdict: str
    page: Path


def write_report(results: Iterable[str | Path], directory: str | Path) -> Report:
    """Raises InputError or OSError, and then leaves an earlier report as it was."""
    # These take a second to load, and `python -m plots.report` loads this file before it can
    # take charge of Ctrl-C.
    from plots.report import exports
    from plots.report.formats import downloads, html, markdown
    from plots.report.sections import compose
    from plots.report.study import Study
    from plots.results import load

    directory = Path(directory)
    require_own_files(directory, IN_EVERY_REPORT)
    study = Study([load(path) for path in results])
    document = compose(study)
    files = downloads.files_of(document) | {
        "runs.csv": exports.runs_csv(study),
        "verdicts.json": exports.verdicts_json(study),
        "report.md": markdown.render(document),
        "index.html": html.render(document),
    }
    write_folder(directory, files, IN_SUBFOLDERS)
    return Report("\n\n".join([*document.warnings, document.verdict]), directory / "index.html")
