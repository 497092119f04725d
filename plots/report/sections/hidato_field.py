"""Hidato's cells, rearranged: puzzles, and the encodings that each solver tried on them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple

from plots import wording
from plots.cells import Case, agreed_answer, group_by
from plots.report import scores
from plots.report.study import Study, by_answer, conditions

SAT, SMT = "sat", "smt"


class Contender(NamedTuple):
    encoding: str
    solver: str
    switches: str = ""

    def __str__(self) -> str:
        return wording.sentences(self.encoding, self.switches, "on", self.solver)


@dataclass(eq=False)
class Puzzle:
    """`answer` is empty if it is unknown or disputed."""

    name: str
    answer: str
    cases: dict[Contender, Case] = field(default_factory=dict)

    def counter(self, key: str) -> float | None:
        """The median over the contenders, of a figure that describes the puzzle."""
        values = [value for case in self.cases.values() if (value := case.counter(key)) is not None]
        return median(values) if values else None


class Field:
    def __init__(self, study: Study) -> None:
        self.puzzles = []
        groups = group_by(
            study.of("Hidato"), lambda cell: (wording.instance(cell.name), conditions(cell.setting))
        )
        for (name, _), cells in groups.items():
            cases = {
                Contender(encoding, study.solver_of(cell), wording.switches(cell.name)): case
                for cell in cells
                for encoding, case in cell.contenders.items()
            }
            answer = agreed_answer([run for cell in cells for run in cell.runs])
            self.puzzles.append(Puzzle(name, answer, cases))
        self.contenders = sorted(
            {contender for puzzle in self.puzzles for contender in puzzle.cases}
        )
        self.solvers = sorted({contender.solver for contender in self.contenders})
        self.by_name = {str(contender): contender for contender in self.contenders}
        self._described = study.described("amk_hidato_encodings")

    def kind(self, contender: Contender) -> str:
        if kind := self._described.get(contender.encoding, {}).get("kind"):
            return str(kind)
        cases = (puzzle.cases[contender] for puzzle in self.puzzles if contender in puzzle.cases)
        return SMT if any(case.counter("assertions") is not None for case in cases) else SAT

    def by_answer(self) -> dict[str, list[Puzzle]]:
        return by_answer(self.puzzles)

    def best(self, wanted: Callable[[Contender], bool]) -> Contender | None:
        """The sound contender with the lowest PAR-2 on the first answer's puzzles that has one."""
        for puzzles in self.by_answer().values():
            for score in ranking(puzzles)[1:]:
                if not score.faulty and wanted(self.by_name[score.name]):
                    return self.by_name[score.name]
        return None


def ranking(puzzles: list[Puzzle]) -> list[scores.Score]:
    """Of the encodings as they come, with no switch set."""
    return scores.score(
        {
            puzzle: {str(one): case for one, case in puzzle.cases.items() if not one.switches}
            for puzzle in puzzles
        }
    )


def pairs(puzzles: list[Puzzle], changed: Contender, base: Contender) -> list[tuple[Case, Case]]:
    shared = (puzzle.cases for puzzle in puzzles if {changed, base} <= puzzle.cases.keys())
    return [(cases[changed], cases[base]) for cases in shared]
