"""Turns results files into a report folder. docs/report.md describes what it holds."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from plots.files import require_own_files, write_folder

_IN_EVERY_REPORT = ("index.html", "report.md", "runs.csv", "verdicts.json")
_SUBFOLDERS = ("figures", "tables")


class Report(NamedTuple):
    verdict: str
    page: Path


def require_room_for_report(directory: Path) -> None:
    """Raises InputError if a report there would replace a file that is not amk's."""
    require_own_files(directory, _IN_EVERY_REPORT)


def write_report(results: Iterable[str | Path], directory: str | Path) -> Report:
    """Raises InputError or OSError, and then leaves an earlier report as it was."""
    # These take a second to load, and `python -m plots.report` loads this file before it can
    # take charge of Ctrl-C.
    from plots.report.contents import files_of
    from plots.report.sections import compose
    from plots.report.study import Study
    from plots.results import load

    directory = Path(directory)
    require_room_for_report(directory)
    study = Study([load(path) for path in results])
    document = compose(study)
    write_folder(directory, files_of(study, document), _SUBFOLDERS)
    return Report("\n\n".join([*document.warnings, document.verdict]), directory / "index.html")
