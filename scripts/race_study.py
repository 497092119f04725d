#!/usr/bin/env python3
"""Tests the advice of `amk compare` on models that the race did not see.

    python3 -m scripts.race_study -o study FOLDER...

Each folder is a family of four or more models. In the order of their names, every third from the
second on is held back, as long as three remain to be raced. On those held back, every encoding runs
once in every order. The fastest few, the recommendation and the default then run on fresh
replicates. Times there are processor times, so that a busy machine matters less.
"""

import argparse
import json
import subprocess
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from plots.names import escape_filter
from plots.results import FINISHED, Run, load
from plots.stats import Ratio, Sample, Samples, paired_ratio

LEAST_RACED, MOST_HELD_BACK = 3, 2
SHORTLIST = 3
# No race comes near these seeds.
SURVEY_SEED, FRESH_SEED = 1_000_000, 2_000_000


class Finding(NamedTuple):
    family: str
    raced: int
    held_back: int
    seconds: float
    verdict: str
    choice: str
    best: str
    # The recommendation's time over the best contender's, and the default's over the former.
    regret: float
    gain: Ratio


def contender_of(run: Run) -> str:
    order = run.cell.get("order")
    return f"{run.encoding}/{order}" if order else run.encoding


def by_contender(runs: Iterable[Run]) -> dict[str, dict[str, Sample]]:
    samples: dict[str, dict[str, Sample]] = {}
    for run in runs:
        if run.label in FINISHED or run.label == "timeout":
            sample = Sample(run.seconds * run.attended, run.label == "timeout")
            key = f"{run.cell.get('model')} {run.replicate}"
            samples.setdefault(contender_of(run), {})[key] = sample
    return samples


def typical(samples: Samples) -> float:
    return geometric_mean(sample.value for sample in samples.values())


class Family:
    def __init__(self, folder: Path, options: argparse.Namespace) -> None:
        self.name, self.options = folder.name, options
        self.output = options.output / folder.name
        models = sorted(folder.iterdir())
        if len(models) <= LEAST_RACED:
            raise SystemExit(f"{folder}: a family needs {LEAST_RACED + 1} models")
        self.held_back = models[1::3][: min(MOST_HELD_BACK, len(models) - LEAST_RACED)]
        self.raced = [model for model in models if model not in self.held_back]

    def study(self) -> Finding:
        start = time.monotonic()
        self._call(
            "amk", "compare", *self.raced, "-o", self.output, f"--budget={self.options.budget}"
        )
        seconds = time.monotonic() - start
        advice = json.loads((self.output / "recommendation.json").read_text())
        table = json.loads((self.output / "results.json").read_text())["context"]["amk_compare"][0]
        default = next(row["contender"] for row in table["table"] if row["default"])
        choice = advice["contender"]

        runs = self._replicate(choice)
        fresh = by_contender(runs)
        for name in [default, *self._shortlist(runs)]:
            fresh |= {} if name in fresh else by_contender(self._replicate(name))
        best = min(fresh, key=lambda name: typical(fresh[name]))
        regret = typical(fresh[choice]) / typical(fresh[best])
        gain = paired_ratio(fresh[default], fresh[choice]) or Ratio(1, 0, float("inf"), 0)
        counts = len(self.raced), len(self.held_back)
        return Finding(self.name, *counts, seconds, advice["verdict"], choice, best, regret, gain)

    def _shortlist(self, own: list[Run]) -> list[str]:
        """Only what could beat the recommendation matters, so runs end soon after its time."""
        runs = []
        for model in self.held_back:
            usual = geometric_mean(
                run.seconds for run in own if run.cell.get("model") == model.name
            )
            runs += self._measure(
                [model], 1, SURVEY_SEED, 1.5 * usual, "--amk_order=given,grouped,random"
            )
        survey = by_contender(runs)
        whole = [name for name in survey if len(survey[name]) == len(self.held_back)]
        return sorted(whole, key=lambda name: typical(survey[name]))[:SHORTLIST]

    def _replicate(self, contender: str) -> list[Run]:
        encodings, _, order = contender.partition("/")
        encoding, _, weighted = encodings.partition("+weighted=")
        flags = [f"--amk_encoding={encoding}", f"--amk_order={order or 'given'}"]
        flags += [f"--amk_weighted={weighted}"] * bool(weighted)
        flags.append(f"--benchmark_filter=^Model/{escape_filter(encodings)}/")
        options = self.options
        return self._measure(
            self.held_back, options.replicates, FRESH_SEED, options.timeout, *flags
        )

    def _measure(
        self, models: Sequence[Path], replicates: int, seed: int, timeout: float, *flags: str
    ) -> list[Run]:
        results = self.output / "held-back.json"
        self._call(
            "bench_amk",
            *(f"--amk_model={model}" for model in models),
            *("--amk_solver=cadical", f"--amk_seed={seed}", f"--amk_timeout={timeout:.4f}"),
            *(f"--benchmark_repetitions={replicates}", f"--benchmark_out={results}", *flags),
        )
        return load(results).runs

    def _call(self, program: str, *arguments: str | Path) -> None:
        self.output.mkdir(parents=True, exist_ok=True)
        with (self.output / "log.txt").open("a") as log:
            command = [self.options.bin / program, *arguments]
            subprocess.run(command, stdout=log, stderr=log, check=True)


def line_of(one: Finding) -> str:
    gain = f"{one.gain.estimate:.2f} ({one.gain.low:.2f} to {one.gain.high:.2f})"
    return (
        f"| {one.family} | {one.raced} + {one.held_back} | {one.seconds:.0f} s | {one.verdict} |"
        f" {one.choice} | {gain} | {one.best} | {one.regret:.2f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("families", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--bin", type=Path, default=Path("build/bin"))
    parser.add_argument("--budget", default="60", help="of each race")
    parser.add_argument("--replicates", type=int, default=5, help="fresh ones, on each model")
    parser.add_argument("--timeout", type=float, default=2, help="of a fresh replicate")
    options = parser.parse_args()

    print("| Family | Models | Race | Verdict | Advice | Gain on those held back | Best | Regret |")
    print("|---|---|--:|---|---|---|---|--:|")
    findings = []
    for folder in options.families:
        findings.append(Family(folder, options).study())
        print(line_of(findings[-1]), flush=True)
    decided = sum(one.verdict != "undecided" for one in findings)
    print(f"\nA winner or a tie: {decided} of {len(findings)}")
    print(f"Regret, in the geometric mean: {geometric_mean(one.regret for one in findings):.2f}")
    print(f"Shown slower than the default: {sum(one.gain.high < 1 for one in findings)}")


if __name__ == "__main__":
    main()
