"""Growth in a formula. Sizes are exact, so any growth counts unless the user tolerates some."""

from collections import Counter
from collections.abc import Iterable

from plots.check.findings import Aspect, CasePair, Finding
from plots.results import ANSWERS, CENSORED, FAULTS, Run
from plots.wording import plural

_SIZES = ("clauses", "literals", "vars", "assertions")


def check_sizes(pairs: Iterable[CasePair], tolerance: float) -> Aspect:
    """`tolerance` is in percent."""
    aspect = Aspect("Sizes")
    changes: Counter[str] = Counter()
    for pair in aspect.select(pairs, _reason_to_skip):
        base, new = map(_largest, _comparable_runs(pair))
        if finding := _growth(pair, base, new, tolerance):
            aspect.findings.append(finding)
        elif base and not new:
            changes["went: the model is now settled with no formula"] += 1
        elif any(new[key] > base[key] for key in base):
            changes[f"grew by {tolerance:g}% or less"] += 1
        elif any(new[key] < base[key] for key in base):
            changes["shrank; renew the baseline to keep that"] += 1
    aspect.notes = [f"{plural(count, 'formula')} {how}." for how, count in sorted(changes.items())]
    return aspect


def _needed_no_formula(runs: list[Run]) -> bool:
    """Auto may settle a model on its rows. A run in which a solver worked has lost its size."""
    answered = [run for run in runs if run.label in ANSWERS]
    is_idle = all(run.counters.get("solve_s") == 0 for run in answered)
    return bool(answered) and is_idle and not _largest(runs)


def _depends_on_search(pair: CasePair) -> bool:
    """A search decides whether a formula is needed at all, and which of several is the largest."""
    is_new = _needed_no_formula(pair.base.runs) and not _needed_no_formula(pair.new.runs)
    return is_new or any(run.counters.get("formulas", 1) > 1 for run in pair.runs)


def _comparable_runs(pair: CasePair) -> tuple[list[Run], list[Run]]:
    if not _depends_on_search(pair):
        return pair.base.runs, pair.new.runs
    both = pair.paired_runs.values()
    return [base for base, _ in both], [new for _, new in both]


def _reason_to_skip(pair: CasePair) -> str:
    if _depends_on_search(pair) and pair.mismatch:
        return f"they depend on the search, and {pair.mismatch}"
    base, new = _comparable_runs(pair)
    if not _largest(base) and not _needed_no_formula(base):
        return "the base records none"
    if not _largest(new) and all(run.label in CENSORED | FAULTS for run in new):
        return "the new run stopped before its formula was built"
    return ""


def _largest(runs: list[Run]) -> dict[str, float]:
    sizes = {key: [run.counters[key] for run in runs if key in run.counters] for key in _SIZES}
    return {key: max(values) for key, values in sizes.items() if values}


def _growth(
    pair: CasePair, base: dict[str, float], new: dict[str, float], tolerance: float
) -> Finding | None:
    def spelled(sizes: dict[str, float], key: str) -> str:
        return f"{sizes[key]:,.0f} {key}" if key in sizes else "no formula"

    # Where the base needed no formula, each size grows from 0.
    gains = {key: new[key] - base.get(key, 0) for key in new if key in base or not base}
    if grown := [key for key in gains if 100 * gains[key] > tolerance * base.get(key, 0)]:
        detail = ", ".join(f"+{gains[key]:,.0f} {key}" for key in grown)
        before, after = spelled(base, grown[0]), spelled(new, grown[0])
        return Finding("larger formula", pair.name, before, after, detail)
    if (lost := [key for key in base if key not in new]) and not _needed_no_formula(pair.new.runs):
        return Finding("size unknown", pair.name, spelled(base, lost[0]), "absent")
    return None
