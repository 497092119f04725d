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
import re
import resource
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ortools import __version__ as ortools_version
from ortools.sat.python import cp_model

BLANK = 0
ANSWERS = {"sat", "unsat"}
CP_SAT, CADICAL = "CP-SAT alone", "CaDiCaL alone"
# amk's default, and its best SMT encoding.
ENCODINGS = ("Guided", "GuidedBitVec")
# CP-SAT can overrun its own limit.
GRACE_SECONDS = 1.0
SHORT_SECONDS = 0.01
SOLVER_PHASES = ("load_s", "solve_s")
ALL_PHASES = ("encode_s", *SOLVER_PHASES)

Square = tuple[int, int]
Grid = dict[Square, int]
Candidate = tuple[Square, int]
Holds = dict[Candidate, cp_model.IntVar]


class Run(NamedTuple):
    """`answer` is sat, unsat, or why there is none."""

    answer: str
    seconds: float


def read(path: Path) -> Grid:
    """The open cells, with BLANK where there is no number."""
    lines = map(str.split, path.read_text(encoding="utf-8-sig").splitlines())
    return {
        (row, column): BLANK if word in ("-", "\N{EN DASH}") else int(word)
        for row, words in enumerate(line for line in lines if line and line[0][0] != "#")
        for column, word in enumerate(words)
        if word != "*"
    }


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


def solve_with_cp_sat(path: Path, options: argparse.Namespace) -> Run:
    """Needs a process of its own, which ends if it passes a limit."""
    resource.setrlimit(resource.RLIMIT_DATA, (options.memory << 30, options.memory << 30))
    puzzle = read(path)
    model, holds = MODELS[options.model](puzzle, candidates_of(path, options.amk))
    solver = cp_model.CpSolver()
    solver.parameters.num_search_workers = 1
    solver.parameters.max_time_in_seconds = options.timeout
    # On these models CP-SAT's defaults take about nine times as long.
    solver.parameters.cp_model_presolve = False
    solver.parameters.cp_model_probing_level = 0
    solver.parameters.linearization_level = 0
    solver.parameters.symmetry_level = 0
    signal.setitimer(signal.ITIMER_REAL, options.timeout + GRACE_SECONDS)
    status, seconds = timed_solve(solver, model)
    if seconds < SHORT_SECONDS:  # amk's benchmarks also repeat a short run warm
        status, seconds = timed_solve(solver, model)
    if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        solution = dict(one for one, literal in holds.items() if solver.BooleanValue(literal))
        return Run("sat" if solves(puzzle, solution) else "wrong", seconds)
    return Run("unsat" if status == cp_model.INFEASIBLE else "timeout", seconds)


def run_cp_sat(path: Path, options: argparse.Namespace) -> Run:
    with ProcessPoolExecutor(1) as worker:
        try:
            return worker.submit(solve_with_cp_sat, path, options).result()
        except (BrokenProcessPool, MemoryError):
            return Run("past a limit", options.timeout)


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
    runs = []
    for row in results["benchmarks"]:
        attended = min(1, row["cpu_time"] / row["real_time"]) if row["real_time"] else 0
        runs.append(Run(row["label"], attended * sum(row.get(phase, 0) for phase in phases)))
    return runs


def measure(paths: list[Path], options: argparse.Namespace) -> dict[str, list[float]]:
    """Each solver's time on each puzzle, which is the limit if it gave no answer."""
    runs = {name: run_amk(paths, name, ALL_PHASES, options) for name in ENCODINGS}
    runs[CADICAL] = run_amk(paths, "Direct", SOLVER_PHASES, options)
    runs[CP_SAT] = [run_cp_sat(path, options) for path in paths]
    for number, path in enumerate(paths):
        answers = {name: column[number].answer for name, column in runs.items()}
        given = set(answers.values())
        if given & {"wrong", "crash"} or given >= ANSWERS:
            sys.exit(f"{path}: a crash, a wrong solution or answers that differ: {answers}")
    limit = options.timeout
    return {
        name: [min(run.seconds, limit) if run.answer in ANSWERS else limit for run in column]
        for name, column in runs.items()
    }


def print_rows(folder: Path, paths: list[Path], options: argparse.Namespace) -> None:
    times = measure(paths, options)
    sides = [1 + max(max(square) for square in read(path)) for path in paths]
    for name, own in times.items():
        missed = [side for side, took in zip(sides, own, strict=True) if took >= options.timeout]
        reach = max((side for side in sides if not missed or side < min(missed)), default="none")
        print(
            f"| {folder.resolve().name} | {name} | {len(paths) - len(missed)} of {len(paths)}"
            f" | {reach} | {sum(own):.3f} s | {sum(times[CP_SAT]) / sum(own):.1f}"
            f" | {max(own):.3f} s |",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="every .txt below one is a puzzle")
    parser.add_argument("--amk", type=Path, default=Path(__file__).parents[1] / "build/bin/amk")
    parser.add_argument("--timeout", type=float, default=10, help="seconds for each puzzle")
    parser.add_argument("--memory", type=int, default=4, help="GiB for each puzzle")
    parser.add_argument("--model", choices=MODELS, default="boolean", help="for CP-SAT")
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
        print_rows(folder, paths, options)


if __name__ == "__main__":
    main()
