#!/usr/bin/env python3
"""Holds Auto against Compact and Totalizer, at and one past the optimum of each model.

With no model named it makes seeded families of its own, on which Auto's rules were not tuned.
"""

import argparse
import itertools
import math
import random
import re
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

ENCODINGS = ("Auto", "Compact", "Totalizer")
Rows = list[str]
Weights = dict[int, int]


def row(weights: Weights, relation: str) -> str:
    return " ".join(f"{weight:+} x{variable}" for variable, weight in weights.items()) + relation


def count(variables: Iterable[int], relation: str) -> str:
    return row(dict.fromkeys(variables, 1), f" {relation} ;")


def neighbours(rng: random.Random, size: int, degree: float) -> dict[int, list[int]]:
    """Random points in a square, each with those near it."""
    points = {number: (rng.random(), rng.random()) for number in range(1, size + 1)}
    reach = math.sqrt(degree / (math.pi * size))
    return {a: [b for b in points if math.dist(points[a], points[b]) < reach] for a in points}


def double_domination(rng: random.Random, size: int) -> tuple[Weights, Rows]:
    near = neighbours(rng, 3 * size, 8)
    return dict.fromkeys(near, 1), [count(b, f">= {min(2, len(b))}") for b in near.values()]


def weighted_vertex_cover(rng: random.Random, size: int) -> tuple[Weights, Rows]:
    near = neighbours(rng, 2 * size, 6)
    edges = [count((a, b), ">= 1") for a in near for b in near[a] if a < b]
    return {vertex: rng.randint(1, 30) for vertex in near}, edges


def hitting_triangles(rng: random.Random, size: int) -> tuple[Weights, Rows]:
    """The fewest edges of a random graph that meet all of its triangles."""
    pairs = [pair for pair in itertools.combinations(range(size), 2) if rng.random() < 9 / size]
    edge = {pair: number for number, pair in enumerate(pairs, 1)}
    sides = (list(itertools.combinations(t, 2)) for t in itertools.combinations(range(size), 3))
    triangles = [[edge[side] for side in three] for three in sides if set(three) <= edge.keys()]
    return dict.fromkeys(edge.values(), 1), [count(triangle, ">= 1") for triangle in triangles]


def assignment(rng: random.Random, size: int) -> tuple[Weights, Rows]:
    """Jobs go to five machines of limited capacity, at the least cost."""
    jobs = [range(5 * job + 1, 5 * job + 6) for job in range(size // 2)]
    rows = [count(choices, "= 1") for choices in jobs]
    for machine in range(5):
        loads = {choices[machine]: rng.randint(5, 25) for choices in jobs}
        rows.append(row(loads, f" <= {sum(loads.values()) // 5} ;"))
    return {choice: rng.randint(10, 50) for choices in jobs for choice in choices}, rows


def timetable(rng: random.Random, size: int) -> tuple[Weights, Rows]:
    """Exams that share students get different slots, and as few as may be get a late one."""
    slots = 8
    near = neighbours(rng, size, 4)
    place = {(exam, slot): (exam - 1) * slots + slot + 1 for exam in near for slot in range(slots)}
    rows = [count((place[exam, slot] for slot in range(slots)), "= 1") for exam in near]
    for a, slot in place:
        rows += [count((place[a, slot], place[b, slot]), "<= 1") for b in near[a] if a < b]
    return {variable: 1 for (_, slot), variable in place.items() if slot >= 2}, rows


FAMILIES: list[Callable[[random.Random, int], tuple[Weights, Rows]]] = [
    double_domination,
    weighted_vertex_cover,
    hitting_triangles,
    assignment,
    timetable,
]


def write_families(folder: Path) -> list[Path]:
    for family, size in itertools.product(FAMILIES, (30, 40, 50)):
        objective, rows = family(random.Random(size), size)
        lines = ["min: " + row(objective, " ;"), *rows, ""]
        (folder / f"{family.__name__}-{size}.opb").write_text("\n".join(lines))
    return sorted(folder.iterdir())


def run(*words: object) -> tuple[int, str]:
    ended = subprocess.run(list(map(str, words)), capture_output=True, text=True, check=False)
    return ended.returncode, ended.stdout


def seconds_to_solve(amk: str, model: Path, bound: int, expected: int, *flags: str) -> float | None:
    code, output = run(amk, "solve", model, f"--bound={bound}", "--verbose", *flags)
    if code not in (0, expected):
        raise SystemExit(f"{model} at {bound} with {flags}: exit code {code}")
    phases = re.search(r"c simplify (\S+) s, encode (\S+) s, load (\S+) s, solve (\S+) s", output)
    return sum(map(float, phases.groups())) if phases and code else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", type=Path, help="models that minimise")
    parser.add_argument("--amk", default="amk")
    parser.add_argument("--timeout", type=float, default=2, help="a timeout counts as this")
    args = parser.parse_args()
    limit = f"--timeout={args.timeout}"
    ratios, slow, solved = [], 0, dict.fromkeys(ENCODINGS, 0)
    with tempfile.TemporaryDirectory() as folder:
        for model in args.models or write_families(Path(folder)):
            code, output = run(args.amk, "optimize", model, "--timeout=10")
            if code != 30:
                print(f"{model.name}: no optimum, left out")
                continue
            optimum = int(re.findall(r"^o (\S+)", output, re.MULTILINE)[-1])
            for bound, expected in ((optimum, 10), (optimum - 1, 20)):
                times = {}
                for name in ENCODINGS:
                    seconds = seconds_to_solve(args.amk, model, bound, expected, limit, f"-e{name}")
                    solved[name] += seconds is not None
                    times[name] = seconds or args.timeout
                print(model.name, bound, *(f"{name} {time:.3f}" for name, time in times.items()))
                auto, best = times.pop("Auto"), min(times.values())
                ratios.append(auto / best)
                slow += auto > 3 * best + 0.1
    print(f"Solved of {len(ratios)}:", *(f"{name} {number}" for name, number in solved.items()))
    print(f"Auto over the better other, geometric mean: {statistics.geometric_mean(ratios):.3f}")
    print(f"Slower than three times that plus 0.1 s: {slow}")


if __name__ == "__main__":
    main()
