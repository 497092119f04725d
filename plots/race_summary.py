"""What `amk compare` concluded, as the context's `amk_compare` records it."""

import math
from collections.abc import Mapping
from functools import cache
from typing import Any

from plots.names import CellName, decode
from plots.results import ResultsFile, amount, items, printable
from plots.stats import Ratio
from plots.verdict import Doubt, Outcome, Verdict


class Standing:
    """A contender's line in a race's table, with its time over that of another."""

    def __init__(self, line: Mapping[str, Any]) -> None:
        self.contender = printable(line.get("contender"))
        self.label = self.contender + " (default)" * (line.get("default") is True)
        self.status = printable(line.get("status"))
        # Empty where the other is the recommendation.
        self.against = printable(line.get("against"))
        self.runs = amount(line.get("runs"))
        self.seconds = amount(line.get("seconds"))
        self.clauses = amount(line.get("clauses"))
        ratio, low, high = (amount(line.get(key)) for key in ("ratio", "low", "high"))
        top, bottom = (line.get(key) is True for key in ("cut_off", "other_cut_off"))
        self.ratio = Ratio(ratio, low or 0, high or math.inf, 0, top, bottom) if ratio else None


class RaceSummary:
    """Version 1.0 raced each model alone, and left no `advice`, `models` or `best_cases`."""

    def __init__(self, race: Mapping[str, Any]) -> None:
        self.source = race
        self.choice, self.outcome = self.text("choice"), self.text("outcome")
        self.measure = "gap" if race.get("measure") == "gap" else "time"
        self.table = list(map(Standing, _objects(race.get("table"))))
        # The user's own contenders, against the best built-in one.
        self.own = list(map(Standing, _objects(race.get("own"))))
        # Each model's name, with the file of its formula if one was written.
        self.models = {
            printable(one.get("name")): printable(one.get("cnf"))
            for one in _objects(race.get("models"))
        }
        self._best_cases = set(self.texts("best_cases"))

    def text(self, key: str) -> str:
        return printable(self.source.get(key))

    def texts(self, key: str) -> list[str]:
        return list(map(printable, items(self.source.get(key))))

    def covers(self, cell: CellName) -> bool:
        model = str(cell.get("model"))
        names = self.models or [self.text("model")]
        return self.text("solver") == cell.solver and (model in names or decode(model) in names)

    def ratio(self, top: str, bottom: str) -> Ratio | None:
        """Of two contenders' times on its one model, if its table has that."""
        rival = {top: bottom, bottom: top}.get(self.choice)
        ratio = next((one.ratio for one in self.table if one.contender == rival), None)
        if not ratio or len(self.models) != 1 or self.measure != "time":
            return None
        return ratio if rival == top else ratio.inverse()

    def overrule(self, verdict: Verdict, cell: CellName) -> Verdict:
        """A cell holds one model in one literal order, and the race saw all, so it has the say."""
        # The ratios are taken against the cell's leader, so it must be one that the race named.
        ranked = (*verdict.best[:1], *verdict.ratios)
        best = tuple(name for name in ranked if self._is_among_best(name, cell))
        # What holds for a family need not hold for each of its models.
        agrees = len(self.models) <= 1 or verdict.outcome == self.outcome
        outcome = Outcome.WINNER if len(best) == 1 else Outcome.TIE
        if best[:1] == verdict.best[:1] and agrees and outcome == self.outcome:
            return Verdict(outcome, best, verdict.ratios)
        standing = tuple(dict.fromkeys((*verdict.best, *best)))
        return Verdict(Outcome.UNDECIDED, standing, verdict.ratios, Doubt.RACE)

    def _is_among_best(self, encoding: str, cell: CellName) -> bool:
        if self.models:
            return cell.case(encoding) in self._best_cases
        order = cell.get("order")
        best = (name.replace("/order:", "/") for name in self.texts("best"))
        return (f"{encoding}/{order}" if order else encoding) in best


@cache
def races(file: ResultsFile) -> list[RaceSummary]:
    return list(map(RaceSummary, _objects(file.context.get("amk_compare"))))


def find_race(file: ResultsFile, cell: CellName) -> RaceSummary | None:
    return next((race for race in races(file) if race.covers(cell)), None)


def _objects(value: Any) -> list[Mapping[str, Any]]:
    return [item for item in items(value) if isinstance(item, dict)]
