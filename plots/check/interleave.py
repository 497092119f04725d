"""Runs two builds' benchmarks in turn, cell by cell, so that noise falls on both alike."""

import json
import subprocess
import sys
import uuid
from pathlib import Path
from typing import Any

from plots.cells import group_by
from plots.check.gate import INTERLEAVED
from plots.names import escape_filter, parse_name
from plots.program import InputError

DEFAULT_ROUNDS = 8


class Build:
    """A benchmark program, and what it has measured so far."""

    def __init__(self, location: Path, flags: list[str]) -> None:
        """`location` is the program, or the folder that holds bench_amk."""
        self.program = (location / "bench_amk" if location.is_dir() else location).absolute()
        self.flags = flags
        self.context: dict[str, Any] = {}
        self.rows: list[dict[str, Any]] = []
        names = self._call("--benchmark_list_tests=true").splitlines()
        try:
            self.cells = group_by(names, lambda name: parse_name(name)[0])
        except ValueError as error:
            raise InputError(f"{self.program}: not a benchmark of amk's: {error}") from error

    def measure(self, names: list[str], seed: int) -> None:
        choices = "|".join(map(escape_filter, names))
        output = self._call(
            f"--benchmark_filter=^({choices})$",
            f"--amk_seed={seed}",
            "--benchmark_repetitions=1",
            "--benchmark_format=json",
        )
        try:
            results = json.loads(output)
        except ValueError as error:
            raise InputError(f"{self.program}: printed no results for {names[0]}") from error
        self.context = self.context or results["context"]
        self.context["amk_solvers"] |= results["context"]["amk_solvers"]
        self.rows += results["benchmarks"]

    def _call(self, *flags: str) -> str:
        command = [str(self.program), "--amk_suite=ci", *self.flags, *flags]
        done = subprocess.run(command, capture_output=True, errors="replace", check=False)
        # 1 is a wrong answer or a crash. Its row is the gate's to report.
        if done.returncode not in (0, 1):
            raise InputError(f"{self.program}: exit code {done.returncode}: {done.stderr.strip()}")
        return done.stdout


def run_interleaved(
    locations: list[Path], flags: list[str], rounds: int, first_seed: int
) -> list[dict[str, Any]]:
    """The results of each location's build."""
    builds = [Build(location, flags) for location in locations]
    cells = list(dict.fromkeys(cell for build in builds for cell in build.cells))
    for done in range(rounds):
        print(f"round {done + 1} of {rounds}, {len(cells)} cells", file=sys.stderr)
        # Each seed runs twice, and the faster run counts. A-B-B-A cancels a steady drift.
        turns = (0, 1, 1, 0) if done % 2 == 0 else (1, 0, 0, 1)
        for cell in cells:
            for build in (builds[turn] for turn in turns if cell in builds[turn].cells):
                build.measure(build.cells[cell], first_seed + done)

    shared = {INTERLEAVED: uuid.uuid4().hex, "amk_replicates": rounds}
    return [{"context": build.context | shared, "benchmarks": build.rows} for build in builds]


def is_interleaved(document: Any) -> bool:
    """Whether run_interleaved() made this."""
    context = document.get("context") if isinstance(document, dict) else None
    return isinstance(context, dict) and INTERLEAVED in context
