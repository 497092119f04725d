#!/usr/bin/env python3
"""Tests the advice of `amk compare` on models that the race did not see.

    python3 -m scripts.race_study -o study FOLDER...

Each folder is a family of four or more models, and is raced with --optimize if its name ends so.
docs/races.md has the method.
"""

import argparse
import json
import math
import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import geometric_mean
from typing import Any, NamedTuple

from plots.race.duplicates import Duplicates
from plots.race.field import Contender, Field
from plots.race.runner import CONFIRM, Block, Result, Run, Runner
from plots.stats import Ratio, Sample, paired_ratio

LEAST_RACED, MOST_HELD_BACK = 3, 3
# The survey cuts a run off at this multiple of the advice's time.
SURVEY_CAP = 2
# So many contenders go on to so many further replicates, which are cut off later.
ROUNDS, ROUND_CAP = ((12, 2), (5, 5)), 6
SHORTLIST = 2
# No race comes near this replicate.
FIRST_REPLICATE = 1_000_000

Times = dict[str, Sample]


class Finding(NamedTuple):
    family: str
    raced: int
    held_back: int
    seconds: float
    verdict: str
    choice: str
    # The default's time over the advice's.
    gain: Ratio
    surveyed: int
    contenders: int
    best: str
    # The advice's time over the best contender's.
    regret: float


class RunsProgram:
    """Makes runs through `race_runs`, which measures as `amk compare` does."""

    def __init__(self, programs: Path, models: Sequence[Path], flags: Sequence[str]) -> None:
        self.process = subprocess.Popen(
            [programs / "race_runs", *flags, *models],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.description = self._receive()
        self.field = Field([Contender(**one) for one in self.description["contenders"]])

    def measure(self, stage: str, blocks: Sequence[Block]) -> tuple[list[Result], float]:
        results = []
        for block in blocks:
            request = {"batch": "", "stage": stage, **block.spelled()}
            print(json.dumps(request), file=self.process.stdin, flush=True)
            results += [Result(**result) for result in self._receive()]
        return results, math.inf

    def _receive(self) -> Any:
        assert self.process.stdout
        return json.loads(self.process.stdout.readline())


class Survey:
    """Looks for the best contender of a whole field, on the models that were held back."""

    def __init__(self, field: Field, runner: Runner) -> None:
        self.field, self.runner = field, runner
        self.models = range(runner.models)
        self.surveyed = 0
        self._replicate = FIRST_REPLICATE

    def times(
        self, names: Sequence[str], replicates: int, cap: Callable[[int], float]
    ) -> dict[str, Times]:
        """On replicates not used before. A contender that cannot take a model is cut off."""
        times: dict[str, Times] = {name: {} for name in names}
        for replicate in range(self._replicate, self._replicate + replicates):
            for model in self.models:
                runs = [Run(name, cap(model)) for name in names][:: 1 if replicate % 2 else -1]
                for one in self.runner.run(CONFIRM, [Block(model, replicate, runs)]):
                    sample = self.runner.sample(one) or Sample(cap(model), censored=True)
                    times[one.contender][f"{model} {replicate}"] = sample
        self._replicate += replicates
        return times

    def shortlist(self, advice: str, seconds: float) -> list[str]:
        own = self.times([advice], 3, lambda _: self.runner.timeout)[advice]
        pace = [typical(own, f"{model} ") for model in self.models]
        duplicates, deadline = Duplicates(self.runner), time.monotonic() + seconds
        times: dict[str, Times] = {}
        for name in self._nearest_first([self.field.default, advice]):
            if time.monotonic() > deadline:
                break
            self.surveyed += 1
            if duplicates.is_new(name, dict(enumerate(pace))):
                times |= self.times([name], 1, lambda model: SURVEY_CAP * pace[model])
        for size, replicates in ROUNDS:
            again = self.times(fastest(times)[:size], replicates, lambda m: ROUND_CAP * pace[m])
            times = {name: times[name] | again[name] for name in again}
        return fastest(times)[:SHORTLIST]

    def _nearest_first(self, starts: Sequence[str]) -> list[str]:
        contenders = self.field.contenders
        return sorted(
            contenders,
            key=lambda name: min(
                contenders[name].distance(contenders[one].levels) for one in starts
            ),
        )


def typical(times: Times, prefix: str = "") -> float:
    return geometric_mean(one.value for key, one in times.items() if key.startswith(prefix))


def fastest(times: dict[str, Times]) -> list[str]:
    return sorted(times, key=lambda name: typical(times[name]))


def divided(folder: Path) -> tuple[list[Path], list[Path]]:
    """The models to race, and those to hold back: by name, every third from the second on."""
    models = sorted(folder.iterdir())
    if len(models) <= LEAST_RACED:
        raise SystemExit(f"{folder}: a family needs {LEAST_RACED + 1} models")
    held_back = models[1::3][: min(MOST_HELD_BACK, len(models) - LEAST_RACED)]
    return [model for model in models if model not in held_back], held_back


def study(folder: Path, options: argparse.Namespace) -> Finding:
    raced, held_back = divided(folder)
    flags = ["--optimize"] * folder.name.endswith("optimize")
    output = options.output / folder.name
    output.mkdir(parents=True, exist_ok=True)
    start = time.monotonic()
    with (output / "log.txt").open("w") as log:
        command = [options.bin / "amk", "compare", *raced, *flags, "-o", output]
        subprocess.run([*command, "--budget", options.budget], stdout=log, stderr=log, check=True)
    seconds = time.monotonic() - start
    advice = json.loads((output / "recommendation.json").read_text())
    choice = advice["contender"]

    program = RunsProgram(options.bin, held_back, flags)
    with program.process:
        field = program.field
        survey = Survey(
            field, Runner(program.measure, math.inf, len(held_back), 1, options.timeout)
        )
        names = dict.fromkeys([choice, field.default, *survey.shortlist(choice, options.survey)])
        fresh = survey.times(list(names), options.replicates, lambda _: options.timeout)
    best = fastest(fresh)[0]
    return Finding(
        *(folder.name, len(raced), len(held_back), seconds, advice["verdict"], choice),
        gain=paired_ratio(fresh[field.default], fresh[choice]) or Ratio(1, 0, math.inf, 0),
        surveyed=survey.surveyed,
        contenders=len(field.contenders),
        best=best,
        regret=typical(fresh[choice]) / typical(fresh[best]),
    )


def line_of(one: Finding) -> str:
    gain = f"{one.gain.estimate:.2f} ({one.gain.low:.2f} to {one.gain.high:.2f})"
    return (
        f"| {one.family} | {one.raced} + {one.held_back} | {one.seconds:.0f} s | {one.verdict} |"
        f" {one.choice} | {gain} | {one.surveyed} of {one.contenders} | {one.best} |"
        f" {one.regret:.2f} |"
    )


def summary(findings: Iterable[Finding]) -> str:
    verdicts, regrets, gains = zip(*((o.verdict, o.regret, o.gain) for o in findings), strict=True)
    return (
        f"A winner or a tie: {len(verdicts) - verdicts.count('undecided')} of {len(verdicts)}\n"
        f"Regret, in the geometric mean: {geometric_mean(regrets):.2f}\n"
        f"Gain, in the geometric mean: {geometric_mean(gain.estimate for gain in gains):.2f}\n"
        f"Shown slower than the default: {sum(gain.high < 1 for gain in gains)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("families", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--bin", type=Path, default=Path("build/bin"))
    parser.add_argument("--budget", default="60", help="of each race")
    parser.add_argument("--survey", type=float, default=300, help="seconds to try the whole field")
    parser.add_argument("--replicates", type=int, default=15, help="fresh ones, on each model")
    parser.add_argument("--timeout", type=float, default=5, help="of a fresh replicate")
    parser.add_argument("--jobs", type=int, default=1, help="families at once")
    options = parser.parse_args()

    print("| Family | Models | Race | Verdict | Advice | Gain | Surveyed | Best | Regret |")
    print("|---|---|--:|---|---|---|--:|---|--:|")
    findings = []
    with ThreadPoolExecutor(options.jobs) as pool:
        for finding in pool.map(lambda folder: study(folder, options), options.families):
            findings.append(finding)
            print(line_of(finding), flush=True)
    print(f"\n{summary(findings)}")


if __name__ == "__main__":
    main()
