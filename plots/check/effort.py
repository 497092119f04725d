"""A real rise in the solver's effort.

One formula and one seed always give the same counters. But any change to a formula, even to the
order of its clauses, sends the search another way, so a difference alone proves nothing.
"""

from collections.abc import Iterable

from plots.check.findings import Aspect, CasePair, Finding, describe
from plots.check.groups import Group, make_groups
from plots.stats import ALPHA, geometric_mean
from plots.wording import count

# Added to both sides of a ratio, so that 2 conflicts for 1 is no doubling.
SLACK = {"conflicts": 20, "decisions": 100, "propagations": 1000}
LEAST_RISE = 1.2
# A rise this large on every seed needs no interval, which few or scattered seeds cannot give.
BLATANT_RISE = 2


def check_effort(pairs: Iterable[CasePair]) -> Aspect:
    aspect = Aspect("Effort")
    alike = aspect.select((pair for pair in pairs if pair.cell.solver != "none"), _reason_to_skip)
    findings: dict[str, Finding] = {}
    for counter in SLACK:
        # An unchanged case cannot raise an alarm, so it takes no share of the risk.
        changed = [pair for pair in alike if any(old != new for old, new in _counts(pair, counter))]
        for group in make_groups(changed, ALPHA / len(SLACK)):
            if group.name not in findings and (finding := _rise(group, counter)):
                findings[group.name] = finding
    aspect.findings = list(findings.values())
    return aspect


def _reason_to_skip(pair: CasePair) -> str:
    is_counted = any(_counts(pair, counter) for counter in SLACK)
    return pair.mismatch or ("" if is_counted else "no counter is in both runs")


def _counts(pair: CasePair, counter: str) -> list[tuple[float, float]]:
    return [
        (base.counters[counter], new.counters[counter])
        for base, new in pair.paired_runs.values()
        if counter in base.counters and counter in new.counters
    ]


def _rise(group: Group, counter: str) -> Finding | None:
    counts = [_counts(pair, counter) for pair in group.members]
    slack = SLACK[counter]
    by_case = [[(new + slack) / (old + slack) for old, new in case] for case in counts]
    ratios = by_case[0] if group.is_single else [geometric_mean(case) for case in by_case]
    ratio = group.interval(ratios)
    if ratio is None:
        return None
    if ratio.low > 1 and ratio.estimate >= LEAST_RISE:
        detail = describe(ratio)
    elif group.is_single and min(ratios) >= BLATANT_RISE:
        detail = "at least doubled on every seed"
    else:
        return None
    base, new = (sum(both[side] for case in counts for both in case) for side in (0, 1))
    return Finding("more effort", group.name, f"{count(base)} {counter}", count(new), detail)
