"""`amk report RESULTS.json... -o DIR`. cli/report.cpp holds the help."""

import argparse
import io
import sys
from pathlib import Path

from plots.report import write_report
from plots.results import ResultsError, printable


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="amk report")
    parser.add_argument("results", nargs="+", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True)
    options = parser.parse_args(arguments)
    try:
        report = write_report(options.results, options.output)
    except ResultsError as error:
        print(printable(error), file=sys.stderr)
        return 2
    except OSError as error:
        cause = f"{options.output}: cannot write the report: {error.strerror}"
        print(printable(cause), file=sys.stderr)
        return 2
    print(f"{report.verdict}\n\nReport: {printable(report.page)}")
    return 0


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
