"""Published claims held against the run: formula sizes, and whether size predicts time."""

import math
from collections.abc import Callable
from typing import NamedTuple

from scipy.special import comb

from plots import wording
from plots.report import tabular
from plots.report.document import Section
from plots.report.sections import size_and_time
from plots.report.study import Study, point


class Claim(NamedTuple):
    """The size of at-most-k of n. Its formula shows whether it is a bound, or asymptotic."""

    source: str
    encoding: str
    quantity: str
    formula: str
    size: Callable[[int, int], float]


_VARIABLES = "new variables"
CLAIMS = (
    Claim("Definition", "Naive", "clauses", "C(n, k+1)", lambda n, k: comb(n, k + 1)),
    Claim("Sinz 2005", "Seq", "clauses", "2nk+n−3k−1", lambda n, k: 2 * n * k + n - 3 * k - 1),
    Claim("Sinz 2005", "Seq", _VARIABLES, "(n−1)k", lambda n, k: (n - 1) * k),
    Claim("Sinz 2005", "Adder", "clauses", "≤ 7n", lambda n, k: 7 * n),
    Claim("Knuth 2015", "Knuth", _VARIABLES, "k(n−k)", lambda n, k: k * (n - k)),
    Claim("Knuth 2015", "Knuth", "clauses", "2k(n−k)+n−2k", lambda n, k: 2 * k * (n - k - 1) + n),
    Claim("Chen 2010", "Product", "clauses", "2n+4√n+O(n^(1/4))", lambda n, k: 2 * n + 4 * n**0.5),
    Claim("Chen 2010", "Product", _VARIABLES, "2√n+O(n^(1/4))", lambda n, k: 2 * n**0.5),
)


def section(study: Study) -> Section:
    held, failed, rows = [], [], []
    for claim in CLAIMS:
        if not (sizes := _measured(study, claim)):
            continue
        is_asymptotic = "O(" in claim.formula
        misses = [one for one in sizes if not is_asymptotic and not _holds(claim, *one)]
        n, k, measured = (misses or sizes)[-1]
        if is_asymptotic:
            outcome = f"{measured / claim.size(n, k) - 1:+.1%} on the leading terms"
        elif misses:
            outcome = f"FAILS in {len(misses)} of {len(sizes)}"
            failed.append(f"{claim.encoding}'s {claim.quantity}")
        else:
            outcome = f"holds in {len(sizes)} of {len(sizes)}"
            held.append(claim.encoding)
        rows.append(
            {
                "Source": claim.source,
                "Encoding": claim.encoding,
                "Counts": claim.quantity,
                "Claim": claim.formula,
                "At (n,k)": f"({n},{k})",
                "Published": claim.size(n, k),
                "Measured": measured,
                "Result": outcome,
            }
        )
    finding = f"The published sizes of {wording.listed(held)} hold in every cell that was built."
    if failed:
        finding = f"The run departs from the published count of {wording.listed(failed)}."
    caption = (
        "Published sizes of at-most-k of n against the formulas built, with the last cell or the"
        " last miss as the example. No finite run can confirm or refute an asymptotic claim."
    )
    predicts, correlations = size_and_time.evidence(study)
    result = Section("claims", "Published claims")
    result.finding = wording.sentences(finding if held or failed else "", predicts)
    result.add_under("Formula sizes", tabular.table("claims", caption, rows))
    result.add_under("Does size predict solving time?", correlations)
    return result


def _measured(study: Study, claim: Claim) -> list[tuple[int, int, float]]:
    """n, k and the size, for each formula that was built."""
    found = set()
    for cell in study.of("Encode"):
        if (at := point(cell)) and claim.encoding in cell.times:
            key, inputs = ("vars", at[0]) if claim.quantity == _VARIABLES else ("clauses", 0)
            if (size := cell.cases[claim.encoding].counter(key)) is not None:
                found.add((*at, size - inputs))
    return sorted(found)


def _holds(claim: Claim, n: int, k: int, size: float) -> bool:
    if claim.formula.startswith("≤"):
        return size <= claim.size(n, k)
    return math.isclose(size, claim.size(n, k), rel_tol=1e-12)
