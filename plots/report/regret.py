"""What it costs to use one contender everywhere, instead of the best in each cell."""

from collections.abc import Sequence
from dataclasses import dataclass

from plots.cells import Cell
from plots.stats import RESOLUTION, Sample, combine


@dataclass(frozen=True)
class Regret:
    """`by_cell` holds the contender's time over the cell's least."""

    contender: str
    by_cell: Sequence[Sample]

    @property
    def typical(self) -> Sample:
        return combine(self.by_cell)

    @property
    def worst(self) -> Sample:
        return max(self.by_cell)


def is_informative(cell: Cell) -> bool:
    """Whether it has a choice to make, and a contender that always finished."""
    times = [case.time for case in cell.contenders.values() if case.time]
    return len(times) > 1 and not cell.is_disputed and not all(time.censored for time in times)


def regrets(cells: Sequence[Cell]) -> list[Regret]:
    """Of the contenders that have a time in every cell, least first.

    One that hit a limit comes after all that did not, as its regret is only a lower bound.
    """
    found: dict[str, list[Sample]] = {}
    for cell in cells:
        times = {name: case.time for name, case in cell.contenders.items() if case.time}
        least = max(min(time.value for time in times.values() if not time.censored), RESOLUTION)
        for name, time in times.items():
            found.setdefault(name, []).append(Sample(max(time.value / least, 1), time.censored))
    complete = [Regret(name, own) for name, own in found.items() if len(own) == len(cells)]
    return sorted(complete, key=lambda one: (one.typical.censored, one.typical.value))
