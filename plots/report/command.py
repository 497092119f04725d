"""`amk report RESULTS.json... -o DIR`. cli/ holds the help."""

import argparse
from pathlib import Path

from plots.files import print_text
from plots.report import write_report
from plots.results import printable


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="amk report")
    parser.add_argument("results", nargs="+", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True)
    options = parser.parse_args(arguments)
    report = write_report(options.results, options.output)
    print_text(f"{report.verdict}\n\nReport: {printable(report.page)}\n")
    return 0
