#!/usr/bin/env python3
"""Runs the controller of `amk compare` on made-up contenders whose true speeds are known.

    python3 -m scripts.race_simulation --races 200

A winner is false if any contender is truly at least as fast, and a tie if a finalist is truly
twice as fast on the models that the tie speaks of. The truth of a family is that of the population
from which its models are drawn.
"""

import argparse
import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean, geometric_mean

from plots.compare.conclusion import conclude
from plots.compare.race import Race, Study
from plots.compare.task import Contender, Model, Reply, Result, Round, Runs, Task
from plots.verdict import TIE_MARGIN, Outcome

OVERHEAD = 0.004
# Each draws the logarithm of a factor on a run's time, with the same mean for every contender.
Noise = Callable[[random.Random], float]


def log_normal(deviation: float) -> Noise:
    return lambda generator: generator.gauss(0, deviation)


def exponential(generator: random.Random) -> float:
    return math.log(generator.expovariate(1))


def two_modes(generator: random.Random) -> float:
    return generator.gauss(0, 0.1) + 2 * (generator.random() < 0.3)


@dataclass(frozen=True)
class World:
    """The first of `seconds` is the default's; the others are met in a random order."""

    seconds: Sequence[float]
    noise: Noise = log_normal(0.3)  # noqa: RUF009 (a function has no state to share)
    models: int = 1
    # The deviation of the logarithm of a factor that each contender has on each model.
    model_effect: float = 0
    budget: float = 55
    jobs: int = 1
    # Makes it a study, whose runs get the budget each.
    replicates: int = 0


class Simulation:
    def __init__(self, world: World, seed: int) -> None:
        self.world = world
        self.generator = generator = random.Random(seed)
        rivals = generator.sample(world.seconds[1:], len(world.seconds) - 1)
        self.truth = {f"E{n}": seconds for n, seconds in enumerate([world.seconds[0], *rivals])}
        sizes = [generator.gauss(0, 0.7) * (world.models > 1) for _ in range(world.models)]
        self.usual = {
            (name, model): seconds * math.exp(size + generator.gauss(0, world.model_effect))
            for name, seconds in self.truth.items()
            for model, size in enumerate(sizes)
        }
        self.task = Task(
            [
                Contender(name, levels={"encoding": name}, default=name == "E0")
                for name in self.truth
            ],
            [Model(f"m{n}", {"variables": 10 + n}) for n in range(world.models)],
            world.budget,
            world.replicates,
            world.jobs,
            timeout=world.budget if world.replicates else None,
        )

    def run(self) -> Study:
        study = (Study if self.task.replicates else Race)(Runs(self.task, self.measure))
        study.run()
        return study

    def result(self, name: str, model: int, replicate: int, cap: float) -> Result:
        seconds = self.usual[name, model] * math.exp(self.world.noise(self.generator))
        label, seconds = ("unsat", seconds) if seconds < cap else ("timeout", cap)
        return Result(name, model, replicate, label, seconds, cap, seconds + OVERHEAD, {})

    def measure(self, _stage: str, rounds: Sequence[Round]) -> Reply:
        return Reply([self.result(name, *one[:3]) for one in rounds for name in one.contenders])

    def truth_for(self, verdict: str, models: Sequence[int]) -> dict[str, float]:
        """In the family, or on the models at hand if the verdict speaks of those alone."""
        if "on these models" not in verdict:
            return self.truth
        return {name: geometric_mean(self.usual[name, m] for m in models) for name in self.truth}


@dataclass(frozen=True)
class Rates:
    winners: float
    ties: float
    false_winners: float
    false_ties: float
    # Of the gain's interval: in all races, and in those that advise leaving the default.
    coverage: float
    coverage_of_changes: float
    # The recommendation's true time over the best contender's, in the geometric mean.
    regret: float


def simulate(world: World, races: int) -> Rates:
    outcomes, false, false_ties, covered, changed, regrets = [], [], [], [], [], []
    for seed in range(races):
        simulation = Simulation(world, seed)
        study = simulation.run()
        found, truth = conclude(study), simulation.truth
        choice, outcome, gain = found["choice"], found["outcome"], found["gain"]
        own, claimed = truth[choice], simulation.truth_for(found["verdict"], study.judge().models)
        leads = {name: claimed[choice] / claimed[name] for name in claimed if name != choice}
        outcomes.append(outcome)
        false.append(outcome == Outcome.WINNER and max(leads.values()) >= 1)
        is_far_behind = any(leads[name] > TIE_MARGIN for name in found["best"][1:])
        false_ties.append(outcome == Outcome.TIE and is_far_behind)
        covered.append(gain["low"] <= truth["E0"] / own <= (gain["high"] or math.inf))
        if choice != "E0":
            changed.append(covered[-1])
        regrets.append(own / min(truth.values()))
    return Rates(
        outcomes.count(Outcome.WINNER) / races,
        outcomes.count(Outcome.TIE) / races,
        fmean(false),
        fmean(false_ties),
        fmean(covered),
        fmean(changed) if changed else math.nan,
        geometric_mean(regrets),
    )


def _ladder(best: float) -> list[float]:
    """The default is three times as slow as the best, and the others up to thirty times."""
    return [3 * best, *(best * 1.2**step for step in range(20))]


TWO_FAST = [1.0, 0.1, 0.1, *[1.0] * 17]
WORLDS = {
    "20 equal": World([0.1] * 20),
    "20 equal, noisy": World([0.1] * 20, log_normal(1.2)),
    "20 equal, two modes": World([0.1] * 20, two_modes),
    "20 equal, short of time": World([0.7] * 20, log_normal(0.5)),
    "2 fast of 20": World(TWO_FAST),
    "2 fast of 20, exponential": World(TWO_FAST, exponential),
    "2 fast of 20, noisy, short of time": World([3 * s for s in TWO_FAST], log_normal(1)),
    "1 of 20 three times as fast": World([0.3] * 19 + [0.1]),
    "ladder": World(_ladder(0.1)),
    "ladder, 4 jobs": World(_ladder(0.4), jobs=4),
    "3 models, 20 equal": World([0.05] * 20, models=3, model_effect=0.5),
    "3 models, 20 equal, unlike models": World([0.03] * 20, models=3, model_effect=1),
    "8 models, 20 equal": World([0.03] * 20, models=8, model_effect=0.5),
    "3 models, 2 fast of 20": World(TWO_FAST, models=3, model_effect=0.5),
    "3 models, 2 equal, unlike models": World([0.05] * 2, models=3, model_effect=1.5),
    "3 models, 2 equal, very unlike models": World([0.02] * 2, models=3, model_effect=2),
    "3 models, 1 of 4 twice as fast": World([0.105] * 3 + [0.05], models=3, model_effect=0.6),
    "5 models, ladder": World(_ladder(0.05), models=5, model_effect=0.2),
    "30 models, ladder": World(_ladder(0.03), log_normal(0.6), models=30, model_effect=0.4),
    "study, 2 equal": World([0.1] * 2, replicates=3),
    "study, 10 models, 2 fast of 20": World(TWO_FAST, models=10, model_effect=0.5, replicates=3),
}


def line_of(name: str, races: int) -> str:
    *rates, regret = vars(simulate(WORLDS[name], races)).values()
    shares = ("" if math.isnan(rate) else f"{rate:.1%}" for rate in rates)
    return f"| {name} | {' | '.join(shares)} | {regret:.2f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--races", type=int, default=200, help="for each world")
    races = parser.parse_args().races
    shares = ["Winner", "Tie", "False winner", "False tie", "Gain covered", "After a change"]
    print(f"| World | {' | '.join(shares)} | Regret |\n|---{'|--:' * (len(shares) + 1)}|")
    for name in WORLDS:
        print(line_of(name, races), flush=True)


if __name__ == "__main__":
    main()
