"""Times amk's Python encoders against PySAT, against making the lists alone, and against C++.

    PYTHONPATH=build/python:build/test-packages python3 scripts/python_speed.py

Each figure is a ratio of the least processor times in rounds that take turns. `./run test`
installs PySAT there.
"""

import gc
import json
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import amk
from pysat.card import CardEnc, EncType

SHAPES = [(100, 10), (1000, 100), (10_000, 100)]
# Ours, and PySAT's name for the same.
ENCODINGS = {"Seq": "seqcounter", "Totalizer": "totalizer", "CardNetwork": "cardnetwrk"}
ROUNDS = 5
ROUND_SECONDS = 0.03


def seconds(call: Callable[[], object]) -> float:
    """For one call, with the collector's first look at its result, and with freeing that."""
    calls, start = 0, time.process_time()
    while time.process_time() - start < ROUND_SECONDS:
        for _ in range(1 + calls // 4):
            result = call()
            if isinstance(result, list):
                gc.collect(0)
            del result
            calls += 1
    return (time.process_time() - start) / calls


def bare_lists(clauses: list[list[int]]) -> list[list[int]]:
    """Python's quickest way to those lists: it makes no integer, and the collector is off."""
    gc.disable()
    copies = [clause.copy() for clause in clauses]
    gc.enable()
    return copies


def cpp_seconds(encoding: str, n: int, k: int) -> float:
    program = Path(amk.__file__).parent / "bin/bench_formula"
    flags = [f"--benchmark_filter=^{encoding}/{n}/{k}$", f"--benchmark_min_time={ROUND_SECONDS}"]
    printed = subprocess.run(
        [program, *flags, "--benchmark_format=json"], capture_output=True, check=True
    )
    return json.loads(printed.stdout)["benchmarks"][0]["cpu_time"] / 1e9


def table_row(encoding: str, n: int, k: int) -> str:
    lits = list(range(1, n + 1))
    clauses = amk.at_most(lits, k, n, encoding=encoding).clauses
    kind = getattr(EncType, ENCODINGS[encoding])
    calls: dict[str, Callable[[], object]] = {
        "lists": lambda: amk.at_most(lits, k, n, encoding=encoding).clauses,
        "bare": lambda: bare_lists(clauses),
        "flat": lambda: amk.at_most(lits, k, n, encoding=encoding).flat,
        "pysat": lambda: CardEnc.atmost(lits, k, encoding=kind).clauses,
    }
    rounds = [
        {name: seconds(call) for name, call in calls.items()} | {"cpp": cpp_seconds(encoding, n, k)}
        for _ in range(ROUNDS)
    ]
    least = {name: min(one[name] for one in rounds) for name in rounds[0]}
    against_pysat = f"{least['pysat'] / least['lists']:.1f}"
    return (
        f"| {encoding} | {n:,} | {k} | {against_pysat} | {least['lists'] / least['bare']:.2f} "
        f"| {least['flat'] / least['cpp']:.2f} |"
    )


def main() -> None:
    print("| Encoding | n | k | PySAT / lists | Lists / bare lists | Flat / C++ |")
    print("|---|---|---|---|---|---|")
    for encoding in ENCODINGS:
        for n, k in SHAPES:
            # PySAT's totalizer counts all the way to n, in n * n clauses.
            if encoding != "Totalizer" or n <= 1000:
                print(table_row(encoding, n, k), flush=True)


if __name__ == "__main__":
    main()
