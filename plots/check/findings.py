"""What the gate compares, and what it concludes."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from plots.cells import Case
from plots.names import CellName
from plots.results import FINISHED, Run


@dataclass(eq=False)
class CasePair:
    """One case as both files have it."""

    base: Case
    new: Case

    @property
    def name(self) -> str:
        return self.new.runs[0].name

    @property
    def cell(self) -> CellName:
        return self.new.runs[0].cell

    @property
    def encoding(self) -> str:
        return self.new.runs[0].encoding

    @cached_property
    def paired_runs(self) -> dict[str, tuple[Run, Run]]:
        """The base's run and the new one, for each seed that both finished."""
        base, new = _fastest(self.base), _fastest(self.new)
        return {seed: (base[seed], run) for seed, run in new.items() if seed in base}

    @cached_property
    def solver_mismatch(self) -> str:
        """Why the two solvers may search differently; empty if they are alike."""
        solver = self.cell.solver
        base, new = self.base.runs[0].setting, self.new.runs[0].setting
        if solver == "none":
            return ""
        if not (base.solver_version and new.solver_version):
            return f"the version of {solver} is not recorded"
        if base.solver_version != new.solver_version:
            return f"the version of {solver} was {base.solver_version} and is {new.solver_version}"
        if base.solver_options != new.solver_options:
            before, after = base.solver_options or "none", new.solver_options or "none"
            return f"the options of {solver} were {before} and are {after}"
        return ""

    @property
    def pairing_mismatch(self) -> str:
        """Why no two runs did like work; empty if some did."""
        return self.solver_mismatch or ("" if self.paired_runs else "no seed finished in both runs")


def _fastest(case: Case) -> dict[str, Run]:
    """Noise only adds time, so of several runs of one seed the fastest is the truest."""
    slowest_first = sorted(case.runs, key=lambda run: -run.seconds)
    return {run.replicate: run for run in slowest_first if run.label in FINISHED}


@dataclass(frozen=True)
class Finding:
    """One reason to fail: a row of the table."""

    problem: str
    subject: str
    base: str = ""
    new: str = ""
    detail: str = ""


@dataclass
class Aspect:
    """How one kind of comparison went."""

    name: str
    compared: int = 0
    findings: list[Finding] = field(default_factory=list)
    # How many cases were left out, by reason.
    left_out: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
