"""`amk check BASE NEW`. cli/ holds the help."""

import argparse
from pathlib import Path

from plots.check.export import is_export, smaller_is_better
from plots.check.gate import cases_of, compare, passes
from plots.check.interleave import DEFAULT_ROUNDS, is_interleaved, run_interleaved
from plots.check.table import render
from plots.check.times import DEFAULT_THRESHOLD
from plots.files import print_text, require_own_json, write_json
from plots.results import ResultsFile, load, parse_results
from plots.stats import MIN_PAIRS


def parse(arguments: list[str] | None) -> tuple[argparse.Namespace, list[str]]:
    """The options, and the flags that go on to the benchmarks."""
    parser = argparse.ArgumentParser(
        prog="amk check", usage="%(prog)s [OPTIONS] BASE NEW", allow_abbrev=False
    )
    parser.add_argument("base", type=Path)
    parser.add_argument("new", type=Path)
    parser.add_argument("--no-time", action="store_true")
    parser.add_argument("--threshold", type=int, default=100 * DEFAULT_THRESHOLD)
    parser.add_argument("--size-tolerance", type=int)
    parser.add_argument("--export", type=Path)
    parser.add_argument("--ab", action="store_true")
    parser.add_argument("--output", type=Path)
    parser.add_argument("--benchmark_repetitions", dest="rounds", type=int)
    parser.add_argument("--amk_seed", dest="seed", type=int)
    options, flags = parser.parse_known_args(arguments)
    if flags and not options.ab:
        parser.error(f"unknown argument {flags[0]!r}; benchmark flags need --ab")
    if not options.ab and (options.output, options.rounds, options.seed) != (None, None, None):
        parser.error("--output and benchmark flags need --ab")
    if options.rounds is not None and options.rounds < MIN_PAIRS:
        parser.error(f"--benchmark_repetitions: an interval needs {MIN_PAIRS} or more")
    if any(flag.startswith("--benchmark_out") for flag in flags):
        parser.error("--benchmark_out would be overwritten; -o DIR keeps both builds' results")
    inputs = options.base.resolve(), options.new.resolve()
    if options.export and options.export.resolve() in inputs:
        parser.error("--export would overwrite the results")
    return options, flags


def measure(options: argparse.Namespace, flags: list[str]) -> list[ResultsFile]:
    paths = [(options.output or Path()) / name for name in ("base.json", "new.json")]
    kept = paths if options.output else []
    for path in kept:
        require_own_json(path, is_interleaved)
    documents = run_interleaved(
        [options.base, options.new],
        flags,
        options.rounds or DEFAULT_ROUNDS,
        1 if options.seed is None else options.seed,
    )
    for path, document in zip(kept, documents, strict=False):
        write_json(path, document, is_interleaved)
    return list(map(parse_results, paths, documents))


def main(arguments: list[str] | None = None) -> int:
    options, flags = parse(arguments)
    if options.export:
        require_own_json(options.export, is_export)
    base, new = measure(options, flags) if options.ab else map(load, (options.base, options.new))
    threshold = None if options.no_time else options.threshold / 100
    aspects = compare(base, new, threshold, options.size_tolerance)
    print_text(render(base, new, aspects))
    if options.export:
        write_json(options.export, smaller_is_better(cases_of(new), not options.no_time), is_export)
    return 0 if passes(aspects) else 1
