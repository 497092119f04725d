"""Slowdowns, on one machine, beyond its noise."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from statistics import median

from plots.cells import group_by
from plots.check.drift import Drift
from plots.check.findings import Aspect, CasePair, Finding, describe
from plots.check.groups import Group, make_groups
from plots.stats import MIN_PAIRS, geometric_mean
from plots.wording import factor, seconds

DEFAULT_THRESHOLD = 0.1


def check_times(pairs: Iterable[CasePair], threshold: float, interleaved: bool) -> Aspect:
    """A group is slower if its ratio passes `threshold`, and its whole interval half of that."""
    aspect = Aspect("Time")
    if not (timed := aspect.select(pairs, _reason_to_skip)):
        return aspect

    drift = None if interleaved else Drift(timed)
    for group in make_groups(timed):
        ratio = group.interval(_by_cell(group, drift) if drift else _by_round(group))
        if ratio and ratio.estimate > 1 + threshold and ratio.low > 1 + threshold / 2:
            base, new = (seconds(_typical_time(group, side)) for side in (0, 1))
            aspect.findings.append(Finding("slower", group.name, base, new, describe(ratio)))

    overall = median(pair.slowdown for pair in timed)
    note = f"The median case took {factor(overall)} the base's time."
    if drift and overall > 1 + threshold and not aspect.findings:
        note += " That may be the machine or the build; an interleaved run (--ab) tells which."
    aspect.notes.append(note)
    return aspect


def _reason_to_skip(pair: CasePair) -> str:
    machines = {(run.host, run.setting.cpu) for run in pair.runs}
    if not all(host for host, _ in machines):
        return "the machine is not recorded"
    if len(machines) > 1:
        return "the runs are from different machines"
    is_too_few = len(pair.paired_runs) < MIN_PAIRS
    return pair.mismatch or f"an interval needs {MIN_PAIRS} shared seeds" * is_too_few


def _by_round(group: Group) -> list[float]:
    """In an interleaved run each seed is a round, and rounds are independent."""
    rounds: Mapping[str, list[float]] = defaultdict(list)
    for pair in group.members:
        for seed, ratio in pair.time_ratios.items():
            rounds[seed].append(ratio)
    return [median(ratios) for ratios in rounds.values()]


def _by_cell(group: Group, drift: Drift) -> list[float]:
    """A separate run measures a cell in one stretch, so a burst of noise is one observation."""
    if group.is_single:
        allowance = drift.of_case(group.members[0])
        return [ratio / allowance for ratio in group.members[0].time_ratios.values()]
    return [
        median(pair.slowdown for pair in members) / drift.of_cell(members)
        for members in group_by(group.members, lambda pair: pair.cell).values()
    ]


def _typical_time(group: Group, side: int) -> float:
    return geometric_mean(
        runs[side].seconds for pair in group.members for runs in pair.paired_runs.values()
    )
