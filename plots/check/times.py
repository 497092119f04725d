"""Slowdowns, on one machine, beyond its noise."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from statistics import median

from plots.cells import group_by
from plots.check.drift import Drift, time_ratios
from plots.check.findings import Aspect, CasePair, Finding
from plots.check.groups import Group, make_groups
from plots.check.table import describe_ratio
from plots.stats import MIN_PAIRS, geometric_mean
from plots.wording import factor, seconds

DEFAULT_THRESHOLD = 0.1


def check_times(pairs: Iterable[CasePair], threshold: float, interleaved: bool) -> Aspect:
    """A group is slower if its ratio passes `threshold`, and its whole interval half of that."""
    aspect = Aspect("Time")
    timed = []
    for pair in pairs:
        if reason := _reason_to_skip(pair):
            aspect.left_out[reason] += 1
        else:
            timed.append(pair)
    aspect.compared = len(timed)
    if not timed:
        return aspect

    drift = None if interleaved else Drift(timed)
    for group in make_groups(timed):
        ratio = group.interval(_by_cell(group, drift) if drift else _by_round(group))
        if ratio and ratio.estimate > 1 + threshold and ratio.low > 1 + threshold / 2:
            base, new = (seconds(_typical_time(group, side)) for side in (0, 1))
            aspect.findings.append(Finding("slower", group.name, base, new, describe_ratio(ratio)))

    overall = median(median(time_ratios(pair).values()) for pair in timed)
    note = f"The median case took {factor(overall)} the base's time."
    if drift and overall > 1 + threshold and not aspect.findings:
        note += " That may be the machine or the build; an interleaved run (--ab) tells which."
    aspect.notes.append(note)
    return aspect


def _reason_to_skip(pair: CasePair) -> str:
    machines = {(run.host, run.setting.cpu) for run in pair.base.runs + pair.new.runs}
    if not all(host for host, _ in machines):
        return "the machine is not recorded"
    if len(machines) > 1:
        return "the runs are from different machines"
    if pair.pairing_mismatch:
        return pair.pairing_mismatch
    return (
        "" if len(pair.paired_runs) >= MIN_PAIRS else f"an interval needs {MIN_PAIRS} shared seeds"
    )


def _by_round(group: Group) -> list[float]:
    """In an interleaved run each seed is a round, and rounds are independent."""
    rounds: Mapping[str, list[float]] = defaultdict(list)
    for pair in group.members:
        for seed, ratio in time_ratios(pair).items():
            rounds[seed].append(ratio)
    return [median(ratios) for ratios in rounds.values()]


def _by_cell(group: Group, drift: Drift) -> list[float]:
    """A separate run measures a cell in one stretch, so a burst of noise is one observation."""
    if group.is_single:
        allowance = drift.of_case(group.members[0])
        return [ratio / allowance for ratio in time_ratios(group.members[0]).values()]
    return [
        median(median(time_ratios(pair).values()) for pair in members) / drift.of_cell(members)
        for members in group_by(group.members, lambda pair: pair.cell).values()
    ]


def _typical_time(group: Group, side: int) -> float:
    return geometric_mean(
        runs[side].seconds for pair in group.members for runs in pair.paired_runs.values()
    )
