"""Growth in a formula. Sizes are exact, so any growth counts unless the user tolerates some."""

from collections.abc import Iterable

from plots.check.findings import Aspect, CasePair, Finding
from plots.results import CENSORED, FAULTS, Run
from plots.wording import plural

SIZES = ("clauses", "literals", "vars", "assertions")


def check_sizes(pairs: Iterable[CasePair], tolerance: float = 0) -> Aspect:
    """`tolerance` is in percent."""
    aspect = Aspect("Sizes")
    shrunk = tolerated = 0
    for pair in pairs:
        # Where formulas are tried in turn, the solver's search decides which is the largest.
        if any(run.counters.get("formulas", 1) > 1 for run in pair.base.runs + pair.new.runs):
            if pair.pairing_mismatch:
                aspect.left_out[f"they depend on the search, and {pair.pairing_mismatch}"] += 1
                continue
            base_runs = [run for run, _ in pair.paired_runs.values()]
            new_runs = [run for _, run in pair.paired_runs.values()]
        else:
            base_runs, new_runs = pair.base.runs, pair.new.runs
        base, new = _largest(base_runs), _largest(new_runs)
        if not base:
            aspect.left_out["the base records none"] += 1
        elif not new and all(run.label in CENSORED | FAULTS for run in new_runs):
            aspect.left_out["the new run stopped before its formula was built"] += 1
        else:
            aspect.compared += 1
            if finding := _growth(pair.name, base, new, tolerance):
                aspect.findings.append(finding)
            elif any(new[key] > base[key] for key in base):
                tolerated += 1
            elif any(new[key] < base[key] for key in base):
                shrunk += 1
    if tolerated:
        aspect.notes.append(f"{plural(tolerated, 'formula')} grew by {tolerance:g}% or less.")
    if shrunk:
        aspect.notes.append(f"{plural(shrunk, 'formula')} shrank; renew the baseline to keep that.")
    return aspect


def _largest(runs: list[Run]) -> dict[str, float]:
    sizes = {key: [run.counters[key] for run in runs if key in run.counters] for key in SIZES}
    return {key: max(values) for key, values in sizes.items() if values}


def _growth(
    name: str, base: dict[str, float], new: dict[str, float], tolerance: float
) -> Finding | None:
    if grown := [
        key for key in base if 100 * (new.get(key, 0) - base[key]) > tolerance * base[key]
    ]:
        detail = ", ".join(f"+{new[key] - base[key]:,.0f} {key}" for key in grown)
        before, after = (f"{sizes[grown[0]]:,.0f} {grown[0]}" for sizes in (base, new))
        return Finding("larger formula", name, before, after, detail)
    if lost := [key for key in base if key not in new]:
        return Finding("size unknown", name, f"{base[lost[0]]:,.0f} {lost[0]}", "absent")
    return None
