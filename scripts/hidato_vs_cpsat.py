#!/usr/bin/env python3
"""Times amk's Hidato solvers beside OR-tools CP-SAT, and prints a Markdown table.

Each folder is one set of puzzles. CP-SAT gets the candidates that amk's pruning leaves, and only
its call of Solve is timed. Beside it stand CaDiCaL alone on the same candidates, and amk's
encodings with all their work. Times leave out waiting for a processor.

It needs OR-tools (conda-forge's ortools-python), and reads plain grids only: numbers,
- for blank, * for blocked.
"""

import argparse
import json
import multiprocessing
import re
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from multiprocessing.connection import Connection
from pathlib import Path

from ortools import __version__ as ortools_version
from ortools.sat.python import cp_model

BLANK, BLOCKED = 0, -1
CP_SAT, CADICAL = "CP-SAT alone", "CaDiCaL alone"
# CP-SAT can overrun its own limit.
GRACE_SECONDS = 1.0
SHORT_SECONDS = 0.01
SOLVER_PHASES = ("load_s", "solve_s")
ALL_PHASES = ("encode_s", *SOLVER_PHASES)
# On these models CP-SAT's defaults take about nine times as long.
PARAMETERS = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "symmetry_level": 0,
}

Square = tuple[int, int]
Grid = dict[Square, int]
Candidate = tuple[Square, int]
Holds = dict[Candidate, cp_model.IntVar]


@dataclass
class Run:
    """`answer` is sat, unsat, or why there is none."""

    answer: str
    seconds: float
    solution: Grid | None = None

    @property
    def answered(self) -> bool:
        return self.answer in ("sat", "unsat")


def parse(text: str) -> Grid:
    """The open cells, with BLANK where there is no number."""
    marks = {"-": BLANK, "\N{EN DASH}": BLANK, "*": BLOCKED}
    rows = [line.split() for line in text.splitlines() if line.strip() and line.strip()[0] != "#"]
    grid = {
        (row, column): marks[word] if word in marks else int(word)
        for row, words in enumerate(rows)
        for column, word in enumerate(words)
    }
    return {square: content for square, content in grid.items() if content != BLOCKED}


def read(path: Path) -> Grid:
    return parse(path.read_text(encoding="utf-8-sig"))


def touching(square: Square) -> Iterator[Square]:
    row, column = square
    steps = (-1, 0, 1)
    return ((row + down, column + right) for down in steps for right in steps if down or right)


def solves(puzzle: Grid, solution: Grid) -> bool:
    path = sorted(solution, key=solution.__getitem__)
    return (
        solution.keys() == puzzle.keys()
        and all(solution[square] == value for value, square in enumerate(path, 1))
        and all(puzzle[square] in (BLANK, solution[square]) for square in path)
        and all(after in touching(before) for before, after in pairwise(path))
    )


def output_of(command: list[str | Path]) -> str:
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        sys.exit(result.stderr)
    return result.stdout


def candidates_of(path: Path, amk: Path) -> list[Candidate]:
    """What amk's pruning leaves, from the comments that name the variables of its formula."""
    formula = output_of([amk, "hidato", "encode", "--encoding=Direct", "--", path])
    named = re.findall(r"^c \d+ r(\d+)c(\d+)=(\d+)$", formula, re.MULTILINE)
    return [((int(row) - 1, int(column) - 1), int(value)) for row, column, value in named]


def boolean_model(puzzle: Grid, candidates: list[Candidate]) -> tuple[cp_model.CpModel, Holds]:
    """A Boolean for each candidate; exactly one for each cell and value; supports both ways."""
    model = cp_model.CpModel()
    holds = {candidate: model.NewBoolVar("") for candidate in candidates}
    in_cell: dict[Square, list[cp_model.IntVar]] = {square: [] for square in puzzle}
    of_value: dict[int, list[cp_model.IntVar]] = {n: [] for n in range(1, len(puzzle) + 1)}
    for (square, value), literal in holds.items():
        in_cell[square].append(literal)
        of_value[value].append(literal)
        for beside in {value - 1, value + 1} & of_value.keys():
            supports = [holds[near, beside] for near in touching(square) if (near, beside) in holds]
            model.AddBoolOr([literal.Not(), *supports])
    for group in (*in_cell.values(), *of_value.values()):
        model.AddExactlyOne(group)
    return model, holds


def circuit_model(puzzle: Grid, candidates: list[Candidate]) -> tuple[cp_model.CpModel, Holds]:
    """The Boolean model, tied to CP-SAT's circuit constraint over the steps between cells."""
    model, holds = boolean_model(puzzle, candidates)
    node = {square: number for number, square in enumerate(puzzle, 1)}
    steps: dict[tuple[Square, Square], cp_model.IntVar] = {}
    arcs = [(0, node[square], one) for (square, n), one in holds.items() if n == 1]
    arcs += [(node[square], 0, one) for (square, n), one in holds.items() if n == len(puzzle)]
    for (square, value), literal in holds.items():
        for near in touching(square):
            if (near, value + 1) in holds:
                if (square, near) not in steps:
                    steps[square, near] = model.NewBoolVar("")
                step = steps[square, near]
                model.AddBoolOr([literal.Not(), holds[near, value + 1].Not(), step])
    arcs += [(node[before], node[after], step) for (before, after), step in steps.items()]
    if arcs:
        model.AddCircuit(arcs)
    return model, holds


MODELS = {"boolean": boolean_model, "circuit": circuit_model}


def timed_solve(solver: cp_model.CpSolver, model: cp_model.CpModel) -> tuple[int, float]:
    """By CP-SAT's own clock, which leaves out Python, less any wait for a processor."""
    wall, processor = time.perf_counter(), time.process_time()
    status = solver.Solve(model)
    attended = (time.process_time() - processor) / (time.perf_counter() - wall)
    return status, solver.WallTime() * min(1, attended)


def solve_with_cp_sat(path: Path, options: argparse.Namespace, results: Connection) -> Run:
    puzzle = read(path)
    model, holds = MODELS[options.model](puzzle, candidates_of(path, options.amk))
    solver = cp_model.CpSolver()
    for name, value in json.loads(options.parameters).items():
        setattr(solver.parameters, name, value)
    solver.parameters.num_search_workers = 1
    solver.parameters.max_time_in_seconds = options.timeout
    results.send("built")
    status, seconds = timed_solve(solver, model)
    if seconds < SHORT_SECONDS:  # amk's benchmarks also repeat a short run warm
        status, seconds = timed_solve(solver, model)
    if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        solution = dict(one for one, literal in holds.items() if solver.BooleanValue(literal))
        return Run("sat", seconds, solution)
    return Run("unsat" if status == cp_model.INFEASIBLE else "timeout", seconds)


def cp_sat_worker(path: Path, options: argparse.Namespace, results: Connection) -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (options.memory << 30, options.memory << 30))
    results.send(solve_with_cp_sat(path, options, results))


def run_cp_sat(path: Path, options: argparse.Namespace) -> Run:
    receiver, sender = multiprocessing.Pipe(duplex=False)
    worker = multiprocessing.get_context("fork").Process(
        target=cp_sat_worker, args=(path, options, sender)
    )
    worker.start()
    sender.close()
    try:
        receiver.recv()  # the time limit starts once the model is built
        if receiver.poll(options.timeout + GRACE_SECONDS):
            run: Run = receiver.recv()
            return run
        return Run("timeout", options.timeout)
    except EOFError:
        return Run("died", options.timeout)
    finally:
        worker.kill()
        worker.join()


def run_amk(
    paths: list[Path], encoding: str, phases: tuple[str, ...], options: argparse.Namespace
) -> list[Run]:
    """Times some phases of an encoding on its first solver. amk checks its own solutions."""
    command = [
        options.amk.with_name("bench_hidato"),
        *(f"--amk_puzzles={path}" for path in paths),
        *(f"--amk_timeout={options.timeout}", f"--amk_memory={options.memory}G"),
        *("--benchmark_repetitions=1", "--benchmark_format=json"),
    ]
    listed = output_of([*command, f"--benchmark_filter=/{encoding}/", "--benchmark_list_tests"])
    solver = listed.split("/")[2]
    results = json.loads(output_of([*command, f"--benchmark_filter=^Hidato/{encoding}/{solver}/"]))
    return [
        Run(
            row["label"],
            sum(row.get(phase, 0) for phase in phases) * min(1, row["cpu_time"] / row["real_time"]),
        )
        if row["real_time"]
        else Run(row["label"], 0)
        for row in results["benchmarks"]
    ]


def check(path: Path, runs: dict[str, Run]) -> None:
    for name, run in runs.items():
        if run.answer in ("wrong", "crash") or (
            run.solution and not solves(read(path), run.solution)
        ):
            sys.exit(f"{path}: {name} crashed or gave a wrong solution")
    answers = {name: run.answer for name, run in runs.items()}
    if {"sat", "unsat"} <= set(answers.values()):
        sys.exit(f"{path}: the answers differ: {answers}")


def measure(paths: list[Path], options: argparse.Namespace) -> dict[str, list[Run]]:
    runs = {name: run_amk(paths, name, ALL_PHASES, options) for name in options.encodings}
    runs[CADICAL] = run_amk(paths, "Direct", SOLVER_PHASES, options)
    if not options.amk_only:
        runs[CP_SAT] = []
        for done, path in enumerate(paths):
            if sys.stderr.isatty():
                print(f"{CP_SAT}: {done} of {len(paths)}", end="\r", file=sys.stderr)
            runs[CP_SAT].append(run_cp_sat(path, options))
    for number, path in enumerate(paths):
        check(path, {name: column[number] for name, column in runs.items()})
    for run in (run for column in runs.values() for run in column):
        if not run.answered or run.seconds > options.timeout:
            run.answer, run.seconds = "unanswered", options.timeout
    return runs


def print_rows(folder: Path, paths: list[Path], runs: dict[str, list[Run]]) -> None:
    totals = {name: sum(run.seconds for run in column) for name, column in runs.items()}
    sides = [1 + max(max(square) for square in read(path)) for path in paths]
    for name, column in runs.items():
        missed = [side for side, run in zip(sides, column, strict=True) if not run.answered]
        reach = max((side for side in sides if not missed or side < min(missed)), default=None)
        cells = [
            folder.resolve().name,
            name,
            f"{len(paths) - len(missed)} of {len(paths)}",
            str(reach or "none"),
            f"{totals[name]:.3f} s",
            f"{totals[CP_SAT] / totals[name]:.1f}" if CP_SAT in totals else "",
            f"{max(run.seconds for run in column):.3f} s",
        ]
        print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="every .txt below one is a puzzle")
    parser.add_argument("--amk", type=Path, default=Path(__file__).parents[1] / "build/bin/amk")
    parser.add_argument(
        "--encodings",
        type=lambda names: names.split(","),
        default="Guided,GuidedBitVec",
        help="default: %(default)s, amk's own default and its best SMT encoding",
    )
    parser.add_argument("--timeout", type=float, default=10, help="seconds for each puzzle")
    parser.add_argument("--memory", type=int, default=4, help="GiB for each puzzle")
    parser.add_argument("--model", choices=MODELS, default="boolean", help="for CP-SAT")
    parser.add_argument(
        "--parameters", default=json.dumps(PARAMETERS), help="for CP-SAT; default: %(default)s"
    )
    parser.add_argument("--amk-only", action="store_true", help="leave CP-SAT out")
    options = parser.parse_args()
    sets = {folder: sorted(folder.rglob("*.txt")) for folder in options.folders}
    for folder, paths in sets.items():
        if not paths:
            parser.error(f"there is no .txt file below {folder}")

    print(f"CP-SAT {ortools_version}, one worker. A puzzle unanswered in {options.timeout:g} s")
    print("counts as that long.\n")
    print("| Set | Solver | Answered | All to side | Total | Speed-up | Worst |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for folder, paths in sets.items():
        print_rows(folder, paths, measure(paths, options))


if __name__ == "__main__":
    main()
