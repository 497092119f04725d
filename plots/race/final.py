"""Measures the screen's candidate against the default and its best rivals, on fresh replicates."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from plots.race.opening import open_models
from plots.race.pairs import Pairs
from plots.race.runner import CONFIRM, Block, Result, Run
from plots.race.screen import DROP_SCORE, Screen
from plots.stats import MIN_PAIRS
from plots.verdict import TIE_MARGIN

LEAST_RIVALS, MOST_RIVALS = 2, 6
# A further rival joins only if this many blocks still fit.
WANTED_BLOCKS = 8
# A rival is cut off at this multiple of the candidate's time: less where time is short.
LEAST_PATIENCE, MOST_PATIENCE = 2.5, 10
# The default and the user's own may run longer, on this share of the final: their ratios matter.
LONG_RUNS_SHARE = 0.3
# A rival has run enough after so many blocks, if the noise in its logarithm is within so much.
# These do not look at who is ahead: stopping at a good-looking result would flatter it.
ENOUGH = ((10, 0.04), (30, 0.2), (1000, math.inf))


class Final:
    def __init__(self, screen: Screen, unscreened: Sequence[int]) -> None:
        self.candidate = screen.leader
        self.models = list(screen.models)
        self.pairs = Pairs()
        self._screen = screen
        self._evidence = screen.evidence
        self._runner = screen.evidence.runner
        self._patience: float = LEAST_PATIENCE
        self._long_cap = 0.0
        self._spent: dict[tuple[str, int], list[float]] = defaultdict(list)
        self.rivals = self._choose_rivals()
        self._add_models(unscreened)
        self._fit_to_budget()

    def run(self) -> None:
        replicate = self._evidence.next_replicate
        share = self._capacity() / (len(self.rivals) + 1)
        racing = list(self.rivals)
        while racing and self._evidence.fits(self.candidate, self.models):
            passes = math.ceil(self._runner.jobs / len(self.models))
            blocks = self._blocks(range(replicate, replicate + passes), [self.candidate, *racing])
            if not blocks:
                break
            self._keep_whole_blocks(blocks, self._runner.run(CONFIRM, blocks))
            replicate += passes
            racing = [name for name in racing if not self._is_done(name, share)]

    def finalists(self) -> list[str]:
        """Those that could take all the models."""
        names = (self.candidate, *self.rivals)
        return [name for name in names if self._evidence.fits(name, self.models)]

    def _capacity(self) -> float:
        return self._runner.left * self._runner.jobs

    def _least_passes(self) -> int:
        return 1 if len(self.models) >= MIN_PAIRS else MIN_PAIRS

    def _cap(self, name: str, model: int) -> float:
        if name == self.candidate:
            return self._runner.cap(math.inf)
        level = self._evidence.level(self.candidate, model)
        cap = self._patience * math.exp(level.mean if level else self._evidence.pace(model))
        return self._runner.cap(max(cap, self._long_cap) if self._is_wanted(name) else cap)

    def _is_wanted(self, name: str) -> bool:
        return name == self._screen.field.default or self._screen.field.contenders[name].from_user

    def _cost(self, names: Sequence[str], models: Sequence[int]) -> float:
        def cost(name: str, model: int) -> float:
            if spent := self._spent[name, model]:
                return sum(spent) / len(spent)
            return self._evidence.cost(name, model, self._cap(name, model))

        return sum(cost(name, model) for name in names for model in models)

    def _choose_rivals(self) -> list[str]:
        """The default, the user's own, and the closest. The best of the dropped may come too."""
        screen = self._screen
        rivals = [
            name
            for name in dict.fromkeys([screen.field.default, *screen.field.user_contenders])
            if name != self.candidate and self._evidence.fits(name, self.models)
        ]
        met = [name for name in screen.measured() if name != self.candidate and screen.runs(name)]
        met = [name for name in met or screen.unmet()[:1] if name not in rivals]
        # The runner-up always comes: a win over it cannot be the mere luck of being chosen.
        runner_up = sorted(met, key=lambda name: screen.gap(name).mean)[:1]
        others = list(dict.fromkeys(runner_up + sorted(met, key=self._distance)))
        passes = max(self._least_passes(), WANTED_BLOCKS / len(self.models))
        for name in others[: MOST_RIVALS - 1]:
            is_close = screen.gap(name).score < DROP_SCORE or self._is_specialist(name)
            fits = passes * self._cost([self.candidate, *rivals, name], self.models)
            if name == others[0] or (
                fits <= self._capacity() and (is_close or len(rivals) < LEAST_RIVALS)
            ):
                rivals.append(name)
        return rivals

    def _distance(self, name: str) -> float:
        return min(self._screen.gap(name).score, 0 if self._is_specialist(name) else math.inf)

    def _is_specialist(self, name: str) -> bool:
        """Whether it is far ahead on some model, so that the family may split."""
        gaps = (self._evidence.gap(name, self.candidate, [model]) for model in self.models)
        return any(gap.mean < -math.log(TIE_MARGIN) and gap.score < -DROP_SCORE for gap in gaps)

    def _add_models(self, unscreened: Sequence[int]) -> None:
        """Models say more than replicates, so as many join as one pass has room for.

        Those that nobody finished at first get another try, now that the best are known.
        """
        names = [self.candidate, *self.rivals]
        usual = self._cost(names, self.models) / len(self.models)
        room = int(self._capacity() / (2 * usual)) - len(self.models)
        if wanted := unscreened[: max(0, room, MIN_PAIRS - len(self.models))]:
            eligible = list(filter(self._screen.field.is_eligible, names))
            self.models += open_models(self._evidence, eligible, wanted, may_use_all=False)

    def _fit_to_budget(self) -> None:
        """Gives up the costliest models if it must, and spends what is over on higher caps."""
        names = [self.candidate, *self.rivals]

        def need() -> float:
            return self._least_passes() * self._cost(names, self.models)

        # By the fastest contender's time, so that none is left out for being hard on the candidate.
        self.models.sort(key=self._evidence.pace)
        while len(self.models) > MIN_PAIRS and need() > self._capacity():
            self.models.pop()
        self._patience = MOST_PATIENCE
        while self._patience > LEAST_PATIENCE and 2 * need() > self._capacity():
            self._patience = max(LEAST_PATIENCE, self._patience / 1.3)
        spare = min(LONG_RUNS_SHARE * self._capacity(), (self._capacity() - need()) / 2)
        long_runs = self._least_passes() * len(self.models) * sum(map(self._is_wanted, self.rivals))
        self._long_cap = spare / max(long_runs, self._runner.jobs)

    def _blocks(self, replicates: range, names: list[str]) -> list[Block]:
        """Those that are likely to fit. Every contender takes each place in a block in turn."""
        blocks = []
        room = self._capacity()
        for replicate in replicates:
            for model in self.models:
                cost = self._cost(names, [model])
                # A pass that is needed for any interval at all is worth the risk.
                is_needed = len(self.pairs.of(self.candidate, model)) < self._least_passes()
                if room > 0 and (is_needed or cost <= min(room, self._runner.left)):
                    room -= cost
                    turn = (replicate // 2 + model) % len(names)
                    order = (names[turn:] + names[:turn])[:: 1 if replicate % 2 else -1]
                    runs = [Run(name, self._cap(name, model)) for name in order]
                    blocks.append(Block(model, replicate, runs))
        return blocks

    def _keep_whole_blocks(self, blocks: list[Block], results: list[Result]) -> None:
        """Of a block that the deadline cut, only the quick runs would be left."""
        made = Counter((one.model, one.replicate) for one in results)
        whole = {key for key, count in made.items() if count == len(blocks[0].runs)}
        for one in results:
            self._spent[one.contender, one.model].append(one.spent)
            sample = self._runner.sample(one)
            if sample is None:
                self._evidence.unfit[one.contender][one.model] = one.label
            elif (one.model, one.replicate) in whole:
                self.pairs.add(one.contender, one.model, one.replicate, sample)

    def _is_done(self, name: str, share: float) -> bool:
        if not self._evidence.fits(name, self.models):
            return True
        blocks = self.pairs.runs(name)
        comparison = self.pairs.compare(name, self.candidate)
        if comparison and comparison.ratio.low > TIE_MARGIN:
            spent = sum(sum(self._spent[name, model]) for model in self.models)
            if blocks >= ENOUGH[0][0] or spent > share / 2:
                return True
        noise = self.pairs.noise_in(name, self.candidate) if blocks >= ENOUGH[0][0] else math.inf
        return any(blocks >= least and noise <= most for least, most in ENOUGH)
