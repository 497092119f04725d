#!/usr/bin/env python3
"""Runs the controller of `amk compare` on made-up contenders whose true speeds are known.

    python3 -m scripts.race_simulation --races 1000

A winner is false if any contender that was screened is truly at least as fast, and a tie if a
finalist is truly twice as fast. The truth of a family is that of the population from which its
models are drawn.
"""

import argparse
import math
import random
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from statistics import fmean, geometric_mean

from plots.race.controller import Model, Race, Stages, run_race
from plots.race.field import Contender, Field
from plots.race.runner import INSPECT, Block, Result, Runner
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
        self.field = Field([Contender(name, {"encoding": name}) for name in self.truth])
        self.models = [Model(f"m{n}", {"variables": 10 + n}) for n in range(world.models)]
        self.left = world.budget

    def run(self, optimizing: bool = False) -> Race:
        world = self.world
        runner = Runner(self.measure, world.budget, world.models, world.jobs, None)
        return run_race(self.field, self.models, runner, optimizing)

    def result(self, stage: str, block: Block, name: str, timeout: float) -> Result:
        if stage == INSPECT:
            return Result(block.model, 0, name, "ok", 0, OVERHEAD, formula=name)
        seconds = self.usual[name, block.model] * math.exp(self.world.noise(self.generator))
        label, seconds = ("unsat", seconds) if seconds < timeout else ("timeout", timeout)
        return Result(block.model, block.replicate, name, label, seconds, seconds + OVERHEAD)

    def measure(self, stage: str, blocks: Sequence[Block]) -> tuple[list[Result], float]:
        busy = [0.0] * self.world.jobs
        results = []
        for block in blocks:
            job = busy.index(min(busy))
            for run in block.runs:
                result = self.result(stage, block, *run)
                busy[job] += result.spent
                if busy[job] <= self.left:
                    results.append(result)
        self.left = max(0, self.left - max(busy))
        return results, self.left

    def is_far_behind(self, stages: Stages) -> bool:
        """Whether a finalist is twice as fast as the advice, on the models that a tie speaks of."""
        judgement, choice = stages.judgement, stages.judgement.choice

        def lead(name: str) -> float:
            if not judgement.floors[name].is_by_model:
                return self.truth[choice] / self.truth[name]
            models = stages.final.pairs.models(choice)
            return max(self.usual[choice, model] / self.usual[name, model] for model in models)

        return any(lead(name) > TIE_MARGIN for name in judgement.ratios)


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
        race, truth = simulation.run(), simulation.truth
        assert race.stages, "the world is too hard for its budget"
        judgement = race.stages.judgement
        own, gain = truth[judgement.choice], judgement.gain
        met = filter(race.stages.screen.runs, truth)
        others = (truth[name] for name in met if name != judgement.choice)
        outcomes.append(judgement.outcome)
        false.append(judgement.outcome == Outcome.WINNER and min(others, default=math.inf) <= own)
        false_ties.append(
            judgement.outcome == Outcome.TIE and simulation.is_far_behind(race.stages)
        )
        covered.append(gain is None or gain.low <= truth["E0"] / own <= gain.high)
        if judgement.choice != "E0":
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
}


def line_of(name: str, races: int) -> str:
    *rates, regret = vars(simulate(WORLDS[name], races)).values()
    return f"| {name} | {' | '.join(f'{rate:.1%}' for rate in rates)} | {regret:.2f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--races", type=int, default=1000, help="for each world")
    races = parser.parse_args().races
    shares = ["Winner", "Tie", "False winner", "False tie", "Gain covered", "After a change"]
    print(f"| World | {' | '.join(shares)} | Regret |\n|---{'|--:' * (len(shares) + 1)}|")
    with ProcessPoolExecutor() as pool:
        for line in pool.map(line_of, WORLDS, [races] * len(WORLDS)):
            print(line, flush=True)


if __name__ == "__main__":
    main()
