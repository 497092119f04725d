"""Runs two builds' benchmarks in turn, cell by cell, so that noise falls on both alike."""

import json
import subprocess
import sys
import uuid
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from plots.cells import group_by
from plots.check.gate import INTERLEAVED
from plots.names import CellName, escape_filter, parse_name
from plots.results import ResultsError

DEFAULT_ROUNDS = 8


@dataclass
class Build:
    """A benchmark program, and what it has measured so far."""

    program: Path
    flags: list[str]
    context: dict[str, Any] = field(default_factory=dict)
    rows: list[dict[str, Any]] = field(default_factory=list)

    def list_cells(self) -> dict[CellName, list[str]]:
        names = self._call("--benchmark_list_tests=true").splitlines()
        try:
            return group_by(names, lambda name: parse_name(name)[0])
        except ValueError as error:
            raise ResultsError(f"{self.program}: not a benchmark of amk's: {error}") from error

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
            raise ResultsError(f"{self.program}: printed no results for {names[0]}") from error
        self.context = self.context or results["context"]
        self.context["amk_solvers"] |= results["context"]["amk_solvers"]
        self.rows += results["benchmarks"]

    def _call(self, *flags: str) -> str:
        command = [str(self.program), "--amk_suite=ci", *self.flags, *flags]
        done = subprocess.run(command, capture_output=True, errors="replace", check=False)
        # 1 is a wrong answer or a crash. Its row is the gate's to report.
        if done.returncode not in (0, 1):
            raise ResultsError(
                f"{self.program}: exit code {done.returncode}: {done.stderr.strip()}"
            )
        return done.stdout


def run_interleaved(
    locations: list[Path], flags: list[str], rounds: int, first_seed: int
) -> list[dict[str, Any]]:
    """The results of each location: a benchmark program, or the folder that holds bench_amk."""
    builds = [
        Build((path / "bench_amk" if path.is_dir() else path).absolute(), flags)
        for path in locations
    ]
    listings = [build.list_cells() for build in builds]
    cells = list(dict.fromkeys(cell for listing in listings for cell in listing))
    for done in range(rounds):
        print(f"round {done + 1} of {rounds}, {len(cells)} cells", file=sys.stderr)
        # Each seed runs twice, and the faster run counts. A-B-B-A cancels a steady drift.
        turns = (0, 1, 1, 0) if done % 2 == 0 else (1, 0, 0, 1)
        for cell in cells:
            for turn in turns:
                if cell in listings[turn]:
                    builds[turn].measure(listings[turn][cell], first_seed + done)

    shared = {INTERLEAVED: uuid.uuid4().hex, "amk_replicates": rounds}
    return [{"context": build.context | shared, "benchmarks": build.rows} for build in builds]


def is_interleaved(document: Any) -> bool:
    """Whether run_interleaved() made this."""
    context = document.get("context") if isinstance(document, dict) else None
    return isinstance(context, dict) and INTERLEAVED in context
