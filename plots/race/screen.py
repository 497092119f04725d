"""Looks for the best contender: one factor at a time, with runs capped by the leader's time."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from plots.race.duplicates import Duplicates
from plots.race.evidence import Evidence, Gap
from plots.race.field import Field
from plots.race.ranking import Ranking

# Of the whole budget, what is kept for the final.
FINAL_SHARE = 0.42
# Of the screen's time, what goes on meeting newcomers before the close ones are told apart.
BREADTH_SHARE = 0.65
# A newcomer's first runs are kept so short that this many could be tried.
WANTED_NEWCOMERS = 30
LEAST_RUNS = 3
MOST_RUNS = 40
# The leader sets everyone's cap, so it runs again after this many newcomers.
NEWCOMERS_PER_RUN = 4
# A run is cut off at this multiple of the leader's time: more where replicates differ more.
LEAST_FACTOR, MOST_FACTOR = 2.5, 6
# In standard errors behind the leader.
DROP_SCORE = 2.6
# Gaps are logarithms.
FINE_ERROR = 0.04
MOST_CREDIT = 3
WORTH_A_MOVE = math.log(1.15)


class Request(NamedTuple):
    name: str
    model: int
    # A cap that goes before the usual one.
    limit: float = math.inf


class Screen:
    def __init__(self, field: Field, evidence: Evidence, models: Sequence[int]) -> None:
        self.field = field
        self.evidence = evidence
        self.models = sorted(models, key=evidence.pace)
        self.duplicates = Duplicates(evidence.runner)
        self._ranking = Ranking(field, evidence, self.models)
        self.leader = self._find_leader()
        self._runner = evidence.runner
        # Those whose factors are varied, the latest first.
        self._bases = [field.starters()[0]]
        self._tried: set[str] = set()
        self._end = self._runner.budget * FINAL_SHARE
        self._breadth = max(0, self._runner.left - self._end) * BREADTH_SHARE
        self._end_of_breadth = self._runner.left - self._breadth

    def run(self) -> None:
        for name in self.measured():
            self._is_new(name)
        self.leader = self._find_leader()
        while self._runner.left > self._end and (requests := self._next_requests()):
            self.evidence.measure(
                (request.name, request.model, self._cap(request)) for request in requests
            )
            self.leader = self._runner.likely_choice = self._find_leader()
            if self.gap(self._bases[0]).mean > WORTH_A_MOVE and self._is_firm(self.leader):
                self._bases = list(dict.fromkeys([self.leader, *self._bases]))
        firm = list(filter(self._is_firm, self.measured()))
        self.leader = self._runner.likely_choice = self._ranking.steadiest(self.leader, firm)

    def measured(self) -> list[str]:
        """Those that have run, and could be recommended."""
        return [
            name
            for name in self.evidence.tallies
            if self.field.is_eligible(name)
            and name not in self.duplicates.repeats
            and self.evidence.fits(name, self.models)
        ]

    def gap(self, name: str) -> Gap:
        return self.evidence.gap(name, self.leader, self.models)

    def runs(self, name: str) -> int:
        return sum(self.evidence.runs(name, model) for model in self.models)

    def unmet(self) -> list[str]:
        """Those that would run next, given time."""
        starters = self.field.starters()
        early = [name for name in starters if self._comes_early(name)]
        varied = [name for base in self._bases[:2] for name in self.field.variations(base)]
        return [
            name
            for name in dict.fromkeys([*early, *varied, *starters])
            if name not in self.duplicates.repeats
            and self.evidence.fits(name, self.models)
            and not self.runs(name)
        ]

    def _comes_early(self, name: str) -> bool:
        contender = self.field.contenders[name]
        return contender.favourite or contender.from_user or name == self.field.default

    def _is_firm(self, name: str) -> bool:
        return self.runs(name) >= max(LEAST_RUNS, len(self.models))

    def _find_leader(self) -> str:
        # Where nobody fits all models, the final finds that out.
        anyone = filter(self.field.is_eligible, self.evidence.tallies)
        return min(self.measured() or anyone, key=self._ranking.standing)

    def _is_new(self, name: str) -> bool:
        if self.field.contenders[name].from_user:
            return True
        return self.duplicates.is_new(
            name, {model: self._usual_cap(model) for model in self.models}
        )

    def _usual_cap(self, model: int, credit: float = 0) -> float:
        level = self.evidence.level(self.leader, model)
        pace = level.mean if level else self.evidence.pace(model)
        factor = min(MOST_FACTOR, max(LEAST_FACTOR, math.exp(1.5 * self.evidence.noise(model))))
        return self._runner.cap(factor * math.exp(pace + credit))

    def _cap(self, request: Request) -> float:
        """What a contender has gained on other models, it may lose on this one."""
        name, model, limit = request
        others = [other for other in self.models if other != model]
        gained = -sum(self.evidence.gap(name, self.leader, [other]).mean for other in others)
        credit = max(gained, 1 if name == self.leader else 0)
        return min(self._usual_cap(model, min(credit, MOST_CREDIT)), limit, self._runner.left)

    def _cost(self, request: Request) -> float:
        name, model, limit = request
        return self.evidence.cost(name, model, min(limit, self._usual_cap(model)))

    def _one_more(self, name: str) -> Request:
        return Request(name, min(self.models, key=lambda model: self.evidence.runs(name, model)))

    def _next_requests(self) -> list[Request]:
        """The most urgent kinds of run, until every job has one."""
        gaps = {name: self.gap(name) for name in self.measured() if name != self.leader}
        breadth_first = self._runner.left > self._end_of_breadth
        broad, deep = self._newcomers(), self._close_ones(gaps)
        kinds = [self._front(gaps), *((broad, deep) if breadth_first else (deep, broad))]
        requests: list[Request] = []
        for kind in kinds:
            if len(requests) < self._runner.jobs:
                requests += [request for request in kind if self._is_affordable(request)]
        return requests

    def _is_affordable(self, request: Request) -> bool:
        return self._cost(request) <= self._runner.left - self._end

    def _front(self, gaps: dict[str, Gap]) -> Iterator[Request]:
        """The leader must not owe its place to luck, and whoever looks faster gets its chance."""
        if not self.evidence.fits(self.leader, self.models):
            return
        runs = self.runs(self.leader)
        wanted = max([LEAST_RUNS, len(self.models), *map(self.runs, gaps)])
        if runs < min(MOST_RUNS, max(wanted, LEAST_RUNS + len(gaps) // NEWCOMERS_PER_RUN)):
            yield self._one_more(self.leader)
        for name, gap in gaps.items():
            if gap.mean < -WORTH_A_MOVE and self.runs(name) < min(runs, 2 * len(self.models) + 1):
                yield self._one_more(name)

    def _newcomers(self) -> Iterator[Request]:
        admitted = 0
        unmet = self.unmet()
        if self._runner.left > self._end_of_breadth:
            unmet.sort(key=lambda name: name in self._tried)
        for name in unmet:
            requests = self._first_runs(name)
            if admitted == self._runner.jobs or not self._is_affordable(requests[0]):
                return
            if self._is_new(name):
                admitted += 1
                self._tried.add(name)
                yield from requests

    def _first_runs(self, name: str) -> list[Request]:
        """The cheap models, and a short try at the hardest, which only a great gain can pass."""
        if name in self._tried or self._runner.fixed_seconds:
            return [Request(name, self.models[0])]
        allowance = self._breadth * self._runner.jobs / WANTED_NEWCOMERS
        totals = accumulate(map(self._usual_cap, self.models))
        cheap = [
            Request(name, model) for model in self.models[: sum(t <= allowance for t in totals)]
        ]
        if len(cheap) == len(self.models):
            return cheap
        if self._comes_early(name):
            return [*cheap, Request(name, self.models[len(cheap)])]
        return [*cheap, Request(name, self.models[-1], self._runner.cap(allowance * 0.6))]

    def _close_ones(self, gaps: dict[str, Gap]) -> Iterator[Request]:
        """A round for the best of those not yet dropped. It narrows as the time runs out."""
        allowance = (self._runner.left - self._end) * self._runner.jobs / 4
        for name in sorted(gaps, key=lambda name: gaps[name].score):
            gap = gaps[name]
            is_open = gap.score < DROP_SCORE and gap.error > FINE_ERROR
            request = self._one_more(name)
            if is_open and 0 < self.runs(name) < MOST_RUNS and self._is_affordable(request):
                yield request
                allowance -= self._cost(request)
                if allowance < 0:
                    return
