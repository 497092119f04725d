"""How much of a slowdown between two separate runs may be the machine's doing."""

from collections.abc import Iterable
from statistics import median

from plots.cells import group_by
from plots.check.findings import CasePair
from plots.stats import quotient

# More than this is not put down to the machine, whatever the witnesses say.
MAX_DRIFT = 2.0


class Drift:
    """Two kinds of witness tell the machine's speed.

    The other encodings ran beside the suspect. Where there are none, or all are suspects, there is
    the solving phase: the time that an unchanged solver took for an unchanged search.
    """

    def __init__(self, pairs: list[CasePair]) -> None:
        self._cells = group_by(pairs, lambda pair: pair.cell)
        self._others = {
            encoding: _median(pair.slowdown for pair in pairs if pair.encoding != encoding)
            for encoding in {pair.encoding for pair in pairs}
        }
        self._solving = _median(ratio for pair in pairs for ratio in _solving_ratios(pair))

    def of_case(self, suspect: CasePair) -> float:
        """What to divide a lone case's ratio by. It gets the benefit of the doubt."""
        return _credible(max(self._witnessed([suspect])))

    def of_cell(self, suspects: list[CasePair]) -> float:
        """The same for a group's cases in one cell. Over many cells, doubts cancel."""
        in_run, in_cell = self._witnessed(suspects)
        return _credible(in_run) * in_cell / in_run

    def _witnessed(self, suspects: list[CasePair]) -> tuple[float, float]:
        """The drift over the whole run, and in the suspects' cell."""
        cell = self._cells[suspects[0].cell]
        if len(suspects) == 1 and (in_run := self._others[suspects[0].encoding]):
            in_cell = _median(pair.slowdown for pair in cell if pair not in suspects)
        else:
            in_run = self._solving or MAX_DRIFT
            in_cell = _median(ratio for pair in cell for ratio in _solving_ratios(pair))
        return in_run, in_cell or in_run


def _credible(drift: float) -> float:
    """Never below 1: that the witnesses became faster makes nothing slower."""
    return min(MAX_DRIFT, max(1, drift))


def _median(ratios: Iterable[float]) -> float | None:
    listed = list(ratios)
    return median(listed) if listed else None


def _solving_ratios(pair: CasePair) -> list[float]:
    counters = ((base.counters, new.counters) for base, new in pair.paired_runs.values())
    return [
        quotient(new["solve_s"], base["solve_s"])
        for base, new in counters
        if base.get("solve_s") and new.get("solve_s")
        if all(base.get(key) == new.get(key) for key in ("conflicts", "literals"))
    ]
