"""Which runs to make. A study makes all; a race drops contenders early. See docs/races.md."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from statistics import fmean, variance

from plots.cells import CONFIRM, SCREEN
from plots.compare.judgement import NOTABLE, Judgement, level
from plots.compare.task import OVERHEAD, Model, Result, Round, Runs
from plots.stats import MIN_PAIRS, log
from plots.verdict import TIE_MARGIN, WIN_MARGIN, Outcome

# Each stage has replicates of its own, so the final's had no part in choosing the finalists.
SCREEN_REPLICATES, FINAL_REPLICATES = range(100, 1000), range(1000, 10_000)
# Shares of the budget.
OPENING_SHARE, FINAL_SHARE = 0.25, 0.45
MOST_SCREENED, SURVIVORS, MOST_REPLICATES = 8, 3, 30
# A run is cut off at this many times the leader's time, but never sooner than LEAST_SECONDS.
BRIEF_CAP, SCREEN_CAP, FINAL_CAP, LEAST_SECONDS = 0.3, 4, 16, 0.05
# Where costs are compared, the budget is cut into this many runs for each of three or more models.
RUNS_PER_MODEL = 20
# A final with fewer rounds than this seldom shows even a tenfold gain on noisy runs.
LEAST_ROUNDS = 10
# The final ends when no interval over replicates spans more than this factor.
NARROW = 1.2
# The standard deviation of a log ratio between models, for contenders with too few runs to tell.
MODEL_EFFECT = 0.5


class Study:
    def __init__(self, runs: Runs) -> None:
        self.runs, self.task = runs, runs.task
        # Those that the verdict is meant to cover.
        self.field = list(self.task.by_name)
        # Each contender that repeats another's formula, with that other.
        self.repeats: dict[str, str] = {}
        self.judged = range(self.task.replicates)

    def run(self) -> None:
        models, limit = range(len(self.task.models)), self.task.timeout or 0
        self.runs.make("", [Round(m, r, limit, self.field) for r in self.judged for m in models])
        if self.task.optimizing and 2 * len(self.runs.solved()) < len(models):
            self.runs.fixed_seconds = limit

    def judge(self) -> Judgement:
        grid, is_study = self.runs.grid(self.judged), self.task.replicates > 0
        return Judgement(grid, self.task.default, self.unconfirmed(), is_study)

    def unconfirmed(self) -> list[str]:
        """Solutions are checked, but only another contender can vouch for a proof.

        A ready formula that has no solution may have nothing to do with the model.
        """
        finished: dict[int, set[str]] = defaultdict(set)
        proofs, solvers = [], set()
        for one in self.runs.results:
            if one.finished and one.contender not in self.runs.wrong:
                finished[one.model].add(one.contender)
                if one.label == "unsat" or self.task.optimizing:
                    proofs.append(one)
                else:
                    solvers.add(one.contender)
        alone = {one.contender for one in proofs if len(finished[one.model]) == 1}
        return [
            one.name
            for one in self.task.contenders
            if (one.kind == "program" and one.name in alone)
            or (one.kind == "formula" and one.name not in solvers)
        ]

    def unreached(self) -> list[str]:
        ran = {one.contender for one in self.runs.results}
        return [name for name in self.field if name not in ran]

    def close_outsiders(self, judgement: Judgement) -> list[str]:
        """Those that were dropped, and yet did not trail the choice by two standard errors."""
        return []


class Race(Study):
    def __init__(self, runs: Runs) -> None:
        super().__init__(runs)
        self.judged = FINAL_REPLICATES
        self._sure = [one.name for one in self.task.contenders if one.default or one.named]
        self._sure.sort(key=lambda name: name != self.task.default)
        favourites = [one.name for one in self.task.contenders if one.favourite]
        first = self.task.contenders[0].name
        self.field = list(dict.fromkeys([*self._sure, *favourites, *self._variations(first)]))
        self._models = _spread(self.task.models)
        self._crowded_out: list[str] = []
        # By model and contender.
        self._seen: dict[int, dict[str, list[Result]]] = defaultdict(dict)

    def run(self) -> None:
        screened = self._open(self._models[:MOST_SCREENED])
        if not screened:
            return
        survivors = self._screen(self.field, screened)
        # What gains alone may gain more together, so the leader's own variations get a turn.
        if survivors and survivors[0] != self.task.default:
            ran = {one.contender for one in self.runs.results}
            new = [name for name in self._variations(survivors[0]) if name not in ran]
            survivors = self._screen(survivors + new, screened) or survivors
        self._final(survivors)

    def _open(self, models: list[int]) -> list[int]:
        """Triples the limit until someone finishes each model. Returns those that are of use."""
        runs, limit = self.runs, 2 * LEAST_SECONDS
        for replicate in range(0, SCREEN_REPLICATES.start, 2):
            solved = runs.solved()
            may_use_all = not solved and not self.task.optimizing
            seconds = runs.left - (0 if may_use_all else (1 - OPENING_SHARE) * self.task.budget)
            limit = self._within_timeout(limit)
            rounds = [
                Round(model, replicate, limit, [name])
                for name in self.field[: SURVIVORS + 1]
                for model in models
                if model not in solved
            ]
            if not self._make(SCREEN, rounds, seconds, least=not replicate):
                break
            if limit == self.task.timeout:
                break
            limit *= 3
        solved = runs.solved()
        if self.task.optimizing and 2 * len(solved) < len(models):
            count = RUNS_PER_MODEL * max(MIN_PAIRS, len(models))
            seconds = max(LEAST_SECONDS, runs.left * self.task.jobs / count)
            runs.fixed_seconds = self._within_timeout(seconds)
            return models
        return [model for model in models if model in solved]

    def _screen(self, names: list[str], models: list[int]) -> list[str]:
        """Successive halving. Each step runs those that are left on more models and replicates."""
        units: list[tuple[int, int]] = []
        while True:
            spare = self.runs.left - FINAL_SHARE * self.task.budget
            steps = max(1, math.ceil(math.log2(len(names) / SURVIVORS)))
            rounds: list[Round] = []
            for _ in range(max(MIN_PAIRS, len(models), len(units))):
                lap, place = divmod(len(units), len(models))
                unit = models[place], SCREEN_REPLICATES[lap]
                cap = self._cap(unit[0], SCREEN_CAP)
                if not units and not self.runs.fixed_seconds:
                    # Where time is short, a first try is brief, and only a great gain passes it.
                    share = spare * self.task.jobs / (2 * len(names))
                    cap = min(cap, max(share, self._cap(unit[0], BRIEF_CAP)))
                more = [Round(*unit, cap, [n]) for n in names if not self._result(n, *unit)]
                if rounds and self._cost(rounds + more) > spare / steps:
                    break
                if units and self._cost(rounds + more) > spare:
                    break
                units.append(unit)
                rounds += more
            # Where time is short, the rest run as long as it lasts, which their caps understate.
            while made := self._make(
                SCREEN, rounds, self.runs.left - FINAL_SHARE * self.task.budget
            ):
                rounds = rounds[made:]
            names = self._ranked(names, units, len(units) >= len(models))
            names = names[: max(SURVIVORS, math.ceil(len(names) / 2))]
            if len(names) <= SURVIVORS:
                return names

    def _ranked(self, names: list[str], units: list[tuple[int, int]], is_all: bool) -> list[str]:
        """Without those that did not run, crashed, or solve the same formulas as an earlier one."""
        grid = self.runs.grid(SCREEN_REPLICATES)
        faulty = {*self.runs.faulty("crash"), *self.runs.wrong}
        default = self.task.by_name[self.field[0]]
        originals: dict[tuple, str] = {}
        scores = {}
        for name in sorted(names, key=lambda name: self.task.by_name[name].distance(default)):
            own = grid.get(name, {})
            samples = [own[m][str(r)] for m, r in units if str(r) in own.get(m, {})]
            results = [self._result(name, *unit) for unit in units]
            searches = tuple(one and one.search for one in results)
            if is_all and all(searches) and originals.setdefault(searches, name) != name:
                self.repeats[name] = originals[searches]
            elif all(results) and name not in faulty:
                # Each flag must pay for itself. Where nobody finished, nothing else tells.
                flags = self.task.by_name[name].distance(default)
                scores[name] = (level(samples) if samples else 0) + flags * math.log(WIN_MARGIN)
        return sorted(scores, key=scores.__getitem__)

    def _final(self, survivors: list[str]) -> None:
        """A rival leaves once it is shown to take twice as long. No verdict ends the final."""
        names = list(dict.fromkeys(self._sure + survivors))
        done, models, factor = 0, self._models, FINAL_CAP
        # Where time is short, rounds matter most: the last survivors give way, then the long cap.
        while len(names) > max(2, len({*self._sure, *survivors[:1]})) and self._is_short(names):
            self._crowded_out.append(names.pop())
        if self._is_short(names):
            factor = SCREEN_CAP
        while len(names) > 1 and not self.runs.stopped:
            generous = self.runs.left * self.task.jobs / (10 * len(names) * len(models))
            replicates = FINAL_REPLICATES[done : done + max(MIN_PAIRS // len(models), 1, done // 2)]
            done += len(replicates)
            rounds = [
                Round(model, replicate, self._cap(model, factor, generous), names)
                for replicate in replicates
                for model in models
            ]
            while made := self._make(CONFIRM, rounds, self.runs.left):
                rounds = rounds[made:]
            judgement = self.judge()
            if rounds or not judgement.ranking:
                return
            models = [model for model in models if model in judgement.models]
            leader = judgement.choice or judgement.ranking[0]
            ratios = {n: judgement.ratio_here(n, leader) for n in names if n != leader}
            far = {n for n, one in judgement.ratios.items() if one and one.low > TIE_MARGIN}
            open_ = {n: one for n, one in ratios.items() if one and n not in far}
            most = max(2 * MIN_PAIRS, MOST_REPLICATES / len(models))
            if all(
                one.pairs >= most or (one.pairs > MIN_PAIRS and one.high < NARROW * one.low)
                for one in open_.values()
            ):
                is_won = judgement.outcome == Outcome.WINNER
                names = [leader, *self.close_outsiders(judgement)[: SURVIVORS * is_won]]
            else:
                names = [leader, *open_]

    def _is_short(self, names: list[str]) -> bool:
        models = islice(cycle(self._models[:MOST_SCREENED]), LEAST_ROUNDS)
        rounds = (Round(model, 0, self._cap(model, FINAL_CAP), names) for model in models)
        return self._cost(rounds) > self.runs.left

    def close_outsiders(self, judgement: Judgement) -> list[str]:
        final = judgement.grid.get(judgement.choice or "", {})
        logs = [[log(one.value) for one in samples.values()] for samples in final.values()]
        noise = fmean([variance(own) for own in logs if len(own) > 1] or [1])
        scores = {}
        for name, own in self.runs.grid(SCREEN_REPLICATES).items():
            shared = [model for model in own if model in final]
            if name in judgement.grid or name in self.repeats or not shared:
                continue
            lag = fmean(level(own[m].values()) - level(final[m].values()) for m in shared)
            spread = fmean(noise / len(own[m]) + noise / len(final[m]) for m in shared)
            spread += MODEL_EFFECT**2 * (len(final) > 1)
            scores[name] = lag - 2 * math.sqrt(spread / len(shared))
        near = (n for n in scores if scores[n] < math.log(NOTABLE) or n in self._crowded_out)
        return sorted(near, key=scores.__getitem__)

    def _variations(self, name: str) -> list[str]:
        base = self.task.by_name[name]
        return [one.name for one in self.task.contenders if base.levels and one.distance(base) <= 1]

    def _make(self, stage: str, rounds: list[Round], seconds: float, least: int = 0) -> int:
        """Makes the first rounds, as many as are likely to fit, and returns their number."""
        count, cost = 0, 0.0
        for one in rounds:
            cost += self._cost([one])
            if cost > seconds and count >= least:
                break
            count += 1
        before = len(self.runs.results)
        self.runs.make(stage, rounds[:count])
        for result in self.runs.results[before:]:
            self._seen[result.model].setdefault(result.contender, []).append(result)
        return 0 if self.runs.stopped else count

    def _result(self, name: str, model: int, replicate: int) -> Result | None:
        own = self._seen[model].get(name, [])
        return next((one for one in own if one.replicate == replicate), None)

    def _cost(self, rounds: Iterable[Round]) -> float:
        """One that has not finished the model so far is taken to run until it is cut off."""
        seconds = 0.0
        for model, _, cap, names in rounds:
            for name in names:
                own = self._seen[model].get(name, [])
                spent = [one.spent if one.finished else cap for one in own[-MIN_PAIRS:]]
                seconds += OVERHEAD + fmean(spent or [cap])
        return seconds / self.task.jobs

    def _cap(self, model: int, factor: float, least: float = 0) -> float:
        if self.runs.fixed_seconds:
            return self.runs.fixed_seconds
        # A model that nobody has finished is taken to be like the hardest so far.
        pace = self._pace(model) or max(map(self._pace, list(self._seen)))
        return self._within_timeout(max(factor * pace, least, LEAST_SECONDS))

    def _pace(self, model: int) -> float:
        """The time of its fastest contender, or 0."""
        levels = [
            level(one.time for one in own)
            for name, own in self._seen[model].items()
            if any(one.finished for one in own) and self.task.by_name[name].is_trusted
        ]
        return math.exp(min(levels)) if levels else 0

    def _within_timeout(self, seconds: float) -> float:
        return min(seconds, self.task.timeout or math.inf)


def _spread(models: Sequence[Model]) -> list[int]:
    """All models, in an order of which every beginning has small and large ones alike."""
    by_size = sorted(range(len(models)), key=lambda model: list(models[model].traits.values()))
    golden_ratio = (1 + 5**0.5) / 2
    places = sorted(range(len(models)), key=lambda place: place * golden_ratio % 1)
    return [by_size[place] for place in places]
