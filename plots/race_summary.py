"""What `amk compare` concluded, as the context's `amk_compare` records it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from plots.names import CellName, decode
from plots.results import ResultsFile, amount, printable
from plots.stats import Ratio
from plots.verdict import Doubt, Outcome, Verdict


@dataclass(frozen=True)
class TableRow:
    """One line of a race's table, with its time over the recommendation's."""

    contender: str
    status: str
    is_default: bool
    ratio: Ratio | None
    runs: float | None
    seconds: float | None
    clauses: float | None


@dataclass(frozen=True, eq=False)
class RaceSummary:
    """Version 1.0 raced each model alone, and left no `advice`, `models` or `best_cases`."""

    model: str
    solver: str
    summary: str
    verdict: str
    outcome: str
    advice: str
    command: str
    answer: str
    choice: str
    measure: str
    # Whether every contender ran on every model.
    is_study: bool
    # Each of the user's own contenders, the best built-in one, and their ratio.
    own: tuple[tuple[str, str, Ratio | None], ...]
    notes: tuple[str, ...]
    best: tuple[str, ...]
    best_cases: frozenset[str]
    table: tuple[TableRow, ...]
    # Each model's name, with the file of its formula if one was written.
    models: Mapping[str, str]

    def covers(self, cell: CellName) -> bool:
        model = str(cell.get("model"))
        names = self.models or [self.model]
        return self.solver == cell.solver and (model in names or decode(model) in names)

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
        if best[:1] == verdict.best[:1] and agrees:
            if self.outcome == Outcome.WINNER and len(best) == 1:
                return Verdict(Outcome.WINNER, best, verdict.ratios)
            if self.outcome == Outcome.TIE and len(best) > 1:
                return Verdict(Outcome.TIE, best, verdict.ratios)
        standing = tuple(dict.fromkeys((*verdict.best, *best)))
        return Verdict(Outcome.UNDECIDED, standing, verdict.ratios, Doubt.RACE)

    def _is_among_best(self, encoding: str, cell: CellName) -> bool:
        if self.models:
            return cell.case(encoding) in self.best_cases
        return (encoding, cell.get("order")) in set(map(split_contender, self.best))


def split_contender(contender: str) -> tuple[str, str | None]:
    """The encoding, and the literal order unless it is the given one."""
    encoding, _, order = contender.partition("/")
    return encoding, order.removeprefix("order:") or None


@cache
def races(file: ResultsFile) -> list[RaceSummary]:
    return [_summary(race) for race in _objects(file.context.get("amk_compare"))]


def find_race(file: ResultsFile, cell: CellName) -> RaceSummary | None:
    return next((race for race in races(file) if race.covers(cell)), None)


def _summary(race: Mapping[str, Any]) -> RaceSummary:
    texts = ("model", "solver", "summary", "verdict", "outcome", "advice", "command")
    return RaceSummary(
        **{key: printable(race.get(key)) for key in (*texts, "answer", "choice")},
        is_study=race.get("study") is True,
        own=tuple(
            (printable(one.get("contender")), printable(one.get("against")), _ratio(one))
            for one in _objects(race.get("own"))
        ),
        measure="gap" if race.get("measure") == "gap" else "time",
        notes=_texts(race.get("notes")),
        best=_texts(race.get("best")),
        best_cases=frozenset(_texts(race.get("best_cases"))),
        table=tuple(map(_table_row, _objects(race.get("table")))),
        models={
            printable(one.get("name")): printable(one.get("cnf"))
            for one in _objects(race.get("models"))
        },
    )


def _table_row(line: Mapping[str, Any]) -> TableRow:
    numbers = (amount(line.get(key)) for key in ("runs", "seconds", "clauses"))
    contender, status = printable(line.get("contender")), printable(line.get("status"))
    return TableRow(contender, status, line.get("default") is True, _ratio(line), *numbers)


def _ratio(entry: Mapping[str, Any]) -> Ratio | None:
    ratio, low, high = (amount(entry.get(key)) for key in ("ratio", "low", "high"))
    top, bottom = (entry.get(key) is True for key in ("cut_off", "other_cut_off"))
    return Ratio(ratio, low or 0, high or math.inf, 0, top, bottom) if ratio else None


def _texts(value: Any) -> tuple[str, ...]:
    return tuple(map(printable, value)) if isinstance(value, list) else ()


def _objects(value: Any) -> list[Mapping[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
