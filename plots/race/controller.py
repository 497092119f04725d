"""Runs a race from start to finish: the opening, the screen and the final. See docs/races.md."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from plots.race.evidence import Evidence
from plots.race.field import Field
from plots.race.final import Final
from plots.race.judgement import Judgement, judge_race
from plots.race.opening import open_models
from plots.race.runner import Result, Runner
from plots.race.screen import Screen
from plots.results import ANSWERS
from plots.wording import ANSWER_NAMES

MOST_SCREENED = 8
# Where costs are compared, the time that is left is cut into this many runs for each model,
# and never into fewer than for three.
RUNS_PER_MODEL = 20


class Model(NamedTuple):
    name: str
    # Counts such as {"variables": 40}. The first stands for the model's size.
    traits: Mapping[str, int]


class Stages(NamedTuple):
    screen: Screen
    final: Final
    judgement: Judgement


@dataclass
class Race:
    field: Field
    models: Sequence[Model]
    evidence: Evidence
    optimizing: bool
    # None if nobody finished any model.
    stages: Stages | None = None

    @property
    def runner(self) -> Runner:
        return self.evidence.runner

    @property
    def measure(self) -> str:
        return "gap" if self.runner.fixed_seconds else "time"

    @property
    def choice(self) -> str | None:
        if 2 * len(self.runner.crashed) > len(self.evidence.tallies):
            return None  # the solver is broken
        if self.stages and not self.unconfirmed:
            return self.stages.judgement.choice
        names = [*self.field.starters(), self.field.default]
        own = (name for name in names if not self.field.contenders[name].needs_confirming)
        return next((name for name in own if not self.evidence.unfit[name]), None)

    @property
    def unconfirmed(self) -> list[int]:
        """The models on which only a user's own contender, the final's best, vouches for itself."""
        if (
            not self.stages
            or not self.field.contenders[self.stages.judgement.choice].needs_confirming
        ):
            return []
        claims = [one for one in self.runner.results if one.finished]
        trusted = {one.model for one in claims if self._is_trusted(one)}
        return sorted({one.model for one in claims} - trusted)

    def _is_trusted(self, result: Result) -> bool:
        """A solution is checked against the model, but a proof only by other contenders."""
        is_proof = result.label == "unsat" or (self.optimizing and result.finished)
        return not (is_proof and self.field.contenders[result.contender].needs_confirming)

    def answer(self, model: int) -> str:
        results = [
            one for one in self.runner.results if one.model == model and self._is_trusted(one)
        ]
        if solutions := [one for one in results if one.cost is not None]:
            best = min(solutions, key=lambda one: (one.penalty, not one.finished))
            if best.finished:
                return f"optimal at cost {best.cost}"
            return f"satisfiable at cost {best.cost}, which is not proved best"
        return next((ANSWER_NAMES[one.label] for one in results if one.label in ANSWERS), "")


def run_race(
    field: Field, models: Sequence[Model], runner: Runner, optimizing: bool = False
) -> Race:
    spread = _spread(models)
    screened, unscreened = spread[:MOST_SCREENED], spread[MOST_SCREENED:]
    starters = field.starters()
    runner.likely_choice = starters[0]
    evidence = Evidence(runner)
    solved = open_models(evidence, starters, screened, may_use_all=not optimizing)
    if optimizing and 2 * len(solved) < len(screened) and runner.left > 0:
        seconds = runner.left * runner.jobs / (RUNS_PER_MODEL * max(3, len(screened)))
        runner.judge_by_penalty(runner.cap(seconds))
        evidence = Evidence(runner)
        solved = open_models(evidence, starters, screened, may_use_all=True)
    if not solved:
        return Race(field, models, evidence, optimizing)

    screen = Screen(field, evidence, solved)
    screen.run()
    final = Final(screen, unscreened + [model for model in screened if model not in solved])
    final.run()
    stages = Stages(screen, final, judge_race(screen, final))
    return Race(field, models, evidence, optimizing, stages)


def _spread(models: Sequence[Model]) -> list[int]:
    """All models, in an order of which every beginning has small and large ones alike."""
    by_size = sorted(range(len(models)), key=lambda model: list(models[model].traits.values()))
    golden_ratio = (1 + 5**0.5) / 2
    places = sorted(range(len(models)), key=lambda place: place * golden_ratio % 1)
    return [by_size[place] for place in places]
