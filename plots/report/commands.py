"""The shell command that measures one cell again."""

import shlex

from plots.cells import Cell
from plots.names import escape_filter
from plots.results import ResultsFile


def reproduce(cell: Cell) -> str:
    name = cell.name
    program = "bench_hidato" if name.workload == "Hidato" else "bench_amk"
    rest = escape_filter("/".join([name.solver, *name.spelled_params()]))
    pattern = f"^{escape_filter(name.workload)}/[^/]+/{rest}$"
    flags = _flags(cell.runs[0].file)
    return " ".join([program, *flags, f"--benchmark_filter={shlex.quote(pattern)}"])


def _flags(file: ResultsFile) -> list[str]:
    flags = list(map(shlex.quote, file.flags))
    if replicates := file.number("amk_replicates"):
        flags.append(f"--benchmark_repetitions={replicates:.0f}")
    return flags
