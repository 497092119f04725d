"""`amk report RESULTS.json... -o DIR`. cli/ holds the help."""

import argparse
from pathlib import Path

from plots.files import print_text
from plots.report import require_room_for_report, write_report
from plots.results import printable


def main(arguments: list[str] | None = None) -> int:
    """With no results it only checks the folder, which `amk compare` does before it races."""
    parser = argparse.ArgumentParser(prog="amk report")
    parser.add_argument("results", nargs="*", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True)
    options = parser.parse_args(arguments)
    if options.results:
        report = write_report(options.results, options.output)
        print_text(f"{report.verdict}\n\nReport: {printable(report.page)}\n")
    else:
        require_room_for_report(options.output)
    return 0
