"""What the gate compares, and what it concludes."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median

from plots import wording
from plots.cells import Case
from plots.results import FINISHED, Run
from plots.stats import Ratio, quotient


class CasePair:
    """One case as both files have it."""

    def __init__(self, base: Case, new: Case) -> None:
        self.base, self.new, self.runs = base, new, base.runs + new.runs
        self.name, self.cell, self.encoding = (
            new.runs[0].name,
            new.runs[0].cell,
            new.runs[0].encoding,
        )
        before, after = _fastest(base), _fastest(new)
        # The base's run and the new one, for each seed that both finished.
        self.paired_runs = {seed: (before[seed], after[seed]) for seed in after if seed in before}
        # New over base, by seed.
        self.time_ratios = {
            seed: quotient(now.seconds, then.seconds)
            for seed, (then, now) in self.paired_runs.items()
        }

    @cached_property
    def slowdown(self) -> float:
        return median(self.time_ratios.values())

    @cached_property
    def mismatch(self) -> str:
        """Why no two runs did like work; empty if some did."""
        solver, base, new = self.cell.solver, self.base.runs[0].setting, self.new.runs[0].setting
        if solver != "none":
            if not (base.solver_version and new.solver_version):
                return f"the version of {solver} is not recorded"
            if (before := base.solver_version) != (after := new.solver_version):
                return f"the version of {solver} was {before} and is {after}"
            if (before := base.solver_options or "none") != (after := new.solver_options or "none"):
                return f"the options of {solver} were {before} and are {after}"
        return "" if self.paired_runs else "no seed finished in both runs"


def _fastest(case: Case) -> dict[str, Run]:
    """Noise only adds time, so of several runs of one seed the fastest is the truest."""
    slowest_first = sorted(case.runs, key=lambda run: -run.seconds)
    return {run.replicate: run for run in slowest_first if run.label in FINISHED}


def describe(ratio: Ratio) -> str:
    return f"{wording.factor(ratio.estimate)} ({wording.interval(ratio)})"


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

    def select(
        self, pairs: Iterable[CasePair], reason_to_skip: Callable[[CasePair], str]
    ) -> list[CasePair]:
        """The pairs that can be compared. It counts these, and the others by reason."""
        reasons = {pair: reason_to_skip(pair) for pair in pairs}
        self.left_out.update(filter(None, reasons.values()))
        self.compared = len(reasons) - self.left_out.total()
        return [pair for pair, reason in reasons.items() if not reason]
