#!/usr/bin/env python3
"""Writes families of the workloads as OPB files, a folder each, for scripts/race_study.py.

python3 -m scripts.race_families families
"""

import argparse
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple


class Family(NamedTuple):
    workload: str
    # The values of the workload's keys, for each model. A bound on an objective is left out.
    members: Sequence[Sequence[int]]
    # That bound is the optimum plus this. With None, the model is written as it is.
    step: int | None = None


def seeded(sizes: Sequence[int], *others: int) -> list[list[int]]:
    return [[size, *others, seed] for seed, size in enumerate(sizes, 1)]


# Sizes at which the default takes from hundredths to tenths of a second.
FAMILIES = {
    "Cover-unsat": Family("Cover", seeded(range(600, 3000, 300), 1), -1),
    "Cover-optimize": Family("Cover", seeded(range(600, 3000, 300), 1)),
    "Cover-sat": Family("Cover", seeded(range(600, 3000, 300), 0), 0),
    "Knapsack-sat": Family("Knapsack", seeded([10, 10, 11, 11, 12, 12, 13, 13], 2), 0),
    "Knapsack-unsat": Family("Knapsack", seeded([8, 8, 9, 9, 9, 10, 10, 10], 3), 1),
    "Roster-optimize": Family("Roster", seeded(range(8, 24, 2), 5, 5)),
    "Roster-unsat": Family("Roster", seeded(range(8, 16), 10, 1), -1),
    "Roster-sat": Family("Roster", seeded(range(8, 16), 7, 5), 0),
    "Pigeonhole": Family(
        "Pigeonhole", [[4, 3, 13], [4, 4, 17], [5, 2, 11], [6, 2, 13], [8, 1, 9], [9, 1, 10]]
    ),
    "Queens": Family("Queens", [[7, 3], [8, 3], [8, 4], [9, 3], [10, 3], [11, 3]]),
    "NoProgression": Family(
        "NoProgression", [[29, 12], [30, 13], [31, 13], [33, 14], [35, 14], [36, 15], [37, 15]]
    ),
    "Clash": Family("Clash", [[size, size // 2] for size in range(20, 52, 4)]),
}


def write_model(programs: Path, family: Family, values: Sequence[int], file: Path) -> None:
    def write(*bound: int) -> None:
        words = [family.workload, *map(str, [*values, *bound])]
        file.write_bytes(subprocess.check_output([programs / "write_workload", *words]))

    write()
    if family.step is not None:
        lines = subprocess.run(
            [programs / "amk", "optimize", file], capture_output=True, text=True, check=False
        ).stdout.splitlines()
        write(int(lines[lines.index("s OPTIMUM FOUND") - 1].split()[1]) + family.step)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path, help="a new one")
    parser.add_argument("--bin", type=Path, default=Path("build/bin"))
    options = parser.parse_args()
    options.folder.mkdir(parents=True)
    for name, family in FAMILIES.items():
        (options.folder / name).mkdir()
        for values in family.members:
            file = options.folder / name / f"{'-'.join(f'{value:04}' for value in values)}.opb"
            write_model(options.bin, family, values, file)


if __name__ == "__main__":
    main()
