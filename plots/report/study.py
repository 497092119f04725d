"""The results that one report describes, arranged for its sections."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from operator import attrgetter
from typing import Any, TypeVar

from plots import wording
from plots.cells import Cell, group_by, make_cells
from plots.names import decode
from plots.report.figures.palette import INK, Look, looks_of
from plots.results import ResultsFile, Setting, unique_runs

NATIVE, AUTO = "Native", "Auto"
# The topic that has a section of its own.
INTEGERS = "integers"

Answered = TypeVar("Answered")
Point = tuple[int, int]
Grid = dict[Point, Cell]

LIMITS: dict[str, Callable[[Any], str]] = {
    "timeout_s": wording.seconds,
    "memory_bytes": lambda limit: f"{limit / 2**20:,.0f} MiB",
    "max_literals": lambda limit: f"{wording.count(limit)} literals",
}
# How each part of a setting reads when it is what tells two groups of cells apart.
_CONDITIONS: dict[str, Callable[[Any], str]] = {
    "commit": lambda commit: f"commit {commit[:12]}",
    "version": "amk {}".format,
    **dict.fromkeys(("build_type", "compiler", "host", "cpu"), str),
    **LIMITS | {"timeout_s": lambda limit: f"limit {wording.seconds(limit)}"},
}
_SOLVER_PARTS: dict[str, Callable[[Any], str]] = {"solver_version": str, "solver_options": str}


class Study:
    """`all_cells` holds every commit's cells; `cells` the newest commit's of each workload."""

    def __init__(self, files: Sequence[ResultsFile]) -> None:
        self.files = sorted(files, key=_age)
        self.commits = list(dict.fromkeys(commit for file in self.files for commit in file.commits))
        self.runs = unique_runs(self.files)
        self.all_cells = make_cells(self.runs)
        self.cells: list[Cell] = []
        for cells in group_by(self.all_cells, lambda cell: cell.name.workload).values():
            newest = max({cell.setting.commit for cell in cells}, key=self.commits.index)
            # The commits of a resumed sweep each hold a part of one study.
            shown = {one for file in self.files if newest in file.commits for one in file.commits}
            self.cells += [cell for cell in cells if cell.setting.commit in shown]
        self._solvers = _name_solvers(self.cells)
        self._looks = self._assign_looks()

    def of(self, *workloads: str) -> list[Cell]:
        return [cell for cell in self.cells if cell.name.workload in workloads]

    def solver_of(self, cell: Cell) -> str:
        """The cell's solver, with whatever sets its runs apart from others on that solver."""
        return self._solvers[cell]

    def title_of(self, cell: Cell) -> str:
        return "{Instance} on {Solver}".format(**self.heading_of(cell))

    def heading_of(self, cell: Cell) -> dict[str, Any]:
        """The first columns of a table of cells."""
        instance = wording.sentences(wording.instance(cell.name), wording.switches(cell.name))
        return {"Instance": instance, "Solver": self.solver_of(cell)}

    def by_solver(self, cells: Iterable[Cell]) -> dict[str, list[Cell]]:
        return dict(sorted(group_by(cells, self.solver_of).items()))

    def grids(self, workload: str) -> dict[str, Grid]:
        """For each solver, the workload's cells by (n, k), with no other factor set."""
        cells = [cell for cell in self.of(workload) if point(cell)]
        return {
            solver: {at: cell for cell in members if (at := point(cell))}
            for solver, members in self.by_solver(cells).items()
        }

    def described(self, key: str) -> dict[str, Any]:
        """One of the context's tables, such as `amk_encodings`, over all files."""
        return {name: file.entry(key, name) for file in self.files for name in file.entry(key)}

    def look(self, encoding: str) -> Look:
        """The same in every figure."""
        return self._looks.get(encoding, Look(INK))

    def _assign_looks(self) -> dict[str, Look]:
        """Goes by the context's tables of encodings, so that a filtered run keeps the colours."""
        known = self.described("amk_encodings")
        counters = ["Naive", "Seq", *sorted(known, key=lambda n: (bool(known[n].get("max_k")), n))]
        hidato = sorted(self.described("amk_hidato_encodings"))
        for cell in self.cells:
            (hidato if cell.name.workload == "Hidato" else counters).extend(cell.contenders)
        return looks_of(hidato) | looks_of(counters)


def point(cell: Cell) -> Point | None:
    n, k = cell.name.get("n"), cell.name.get("k")
    if isinstance(n, int) and isinstance(k, int) and 0 < k < n and len(cell.name.params) == 2:
        return n, k
    return None


def conditions(setting: Setting) -> Setting:
    """All that must agree before two solvers' times may be compared."""
    return replace(setting, solver_version="", solver_options="")


def by_answer(items: Iterable[Answered]) -> dict[str, list[Answered]]:
    """Groups cells or puzzles."""
    groups = group_by(items, attrgetter("answer"))
    return {answer: groups[answer] for answer in wording.ANSWER_NAMES if answer in groups}


def differences(
    cells: Iterable[Cell], parts: dict[str, Callable[[Any], str]] = _CONDITIONS | _SOLVER_PARTS
) -> dict[Setting, list[str]]:
    """For each of the cells' settings, the parts in which it differs from another."""
    settings = {cell.setting for cell in cells}
    varied = [part for part in parts if len({getattr(one, part) for one in settings}) > 1]
    return {
        one: [parts[part](value) for part in varied if (value := getattr(one, part))]
        for one in settings
    }


def _name_solvers(cells: Iterable[Cell]) -> dict[Cell, str]:
    def family(cell: Cell) -> str:
        """Workloads of different families never share a figure."""
        return cell.name.workload if cell.name.workload in ("Hidato", "Encode", "Model") else ""

    names = {}
    for members in group_by(cells, family).values():
        shared = differences(members, _CONDITIONS)
        for solver, solved in group_by(members, lambda cell: cell.name.solver).items():
            own = differences(solved, _SOLVER_PARTS)
            for cell in solved:
                marks = ", ".join(own[cell.setting] + shared[cell.setting])
                names[cell] = f"{decode(solver)} ({marks})" if marks else decode(solver)
    return names


def _age(file: ResultsFile) -> tuple[float, float]:
    """Files of the same second keep the order in which they were given."""
    run = _timestamp(file.text("date"))
    return _timestamp(file.text("amk_commit_date")) or run, run


def _timestamp(text: str) -> float:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return 0
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
