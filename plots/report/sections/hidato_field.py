"""Hidato's cells, rearranged: puzzles, and the encodings that each solver tried on them."""

from collections.abc import Iterable
from statistics import median
from typing import NamedTuple

from plots import wording
from plots.cells import Cell, agreed_answer, group_by
from plots.report import scores
from plots.report.study import Study, by_answer, conditions

SAT, SMT = "sat", "smt"


class Contender(NamedTuple):
    encoding: str
    solver: str
    switches: str = ""

    def __str__(self) -> str:
        return wording.sentences(self.encoding, self.switches, "on", self.solver)


class Puzzle:
    def __init__(self, study: Study, cells: list[Cell]) -> None:
        self.name = wording.instance(cells[0].name)
        self.answer = agreed_answer([run for cell in cells for run in cell.runs])
        self.cases = {
            Contender(encoding, study.solver_of(cell), wording.switches(cell.name)): case
            for cell in cells
            for encoding, case in cell.contenders.items()
        }

    def counters(self, key: str) -> list[float]:
        return [value for case in self.cases.values() if (value := case.counter(key)) is not None]

    def counter(self, key: str) -> float | None:
        """The median over the contenders, of a figure that describes the puzzle."""
        return median(values) if (values := self.counters(key)) else None


class Field:
    def __init__(self, study: Study) -> None:
        groups = group_by(
            study.of("Hidato"), lambda cell: (wording.instance(cell.name), conditions(cell.setting))
        )
        self.puzzles = [Puzzle(study, cells) for cells in groups.values()]
        self.by_answer = by_answer(self.puzzles)
        self.solvable = self.by_answer.get("sat", [])
        cases = [pair for puzzle in self.puzzles for pair in puzzle.cases.items()]
        asserting = {one for one, case in cases if case.counter("assertions") is not None}
        described = study.described("amk_hidato_encodings")
        # For every contender: SAT or SMT.
        self.kinds = {
            one: str(
                described.get(one.encoding, {}).get("kind") or (SMT if one in asserting else SAT)
            )
            for one in sorted({one for one, _ in cases})
        }
        # Of the encodings as they come, with no switch set.
        names = {str(one): one for one in self.kinds if not one.switches}
        self.scores = {answer: ranking(own, names) for answer, own in self.by_answer.items()}
        self.ranked = {
            answer: [names[name] for name in own if name in names]
            for answer, own in self.scores.items()
        }

    def best(self, kind: str, solver: str = "") -> Contender | None:
        """The sound contender with the lowest PAR-2 on the first answer's puzzles that has one."""
        for answer, ranked in self.ranked.items():
            for one in ranked:
                is_wanted = self.kinds[one] == kind and solver in ("", one.solver)
                if is_wanted and not self.scores[answer][str(one)].faulty:
                    return one
        return None


def ranking(puzzles: list[Puzzle], names: dict[str, Contender]) -> dict[str, scores.Score]:
    return scores.score(
        {p: {name: p.cases[one] for name, one in names.items() if one in p.cases} for p in puzzles}
    )


def shared(puzzles: Iterable[Puzzle], contenders: Iterable[Contender]) -> list[Puzzle]:
    """Those on which all the contenders ran."""
    wanted = set(contenders)
    return [puzzle for puzzle in puzzles if wanted <= puzzle.cases.keys()]
