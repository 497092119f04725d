"""The shell command that measures one cell again."""

import shlex

from plots.cells import Cell
from plots.names import escape_filter
from plots.results import printable


def reproduce(cell: Cell) -> str:
    file, name = cell.runs[0].file, cell.name
    if isinstance(words := file.context.get("amk_command"), list):
        # In its own folder, a study would find nothing left to measure.
        end = words.index("--") if "--" in words else len(words)
        return shlex.join(["amk", *map(printable, [*words[1:end], "-o", "again", *words[end:]])])
    program = "bench_hidato" if name.workload == "Hidato" else "bench_amk"
    rest = escape_filter("/".join([name.solver, *name.spelled_params()]))
    pattern = f"^{escape_filter(name.workload)}/[^/]+/{rest}$"
    flags = list(map(shlex.quote, file.flags))
    if replicates := file.number("amk_replicates"):
        flags.append(f"--benchmark_repetitions={replicates:.0f}")
    return " ".join([program, *flags, f"--benchmark_filter={shlex.quote(pattern)}"])
