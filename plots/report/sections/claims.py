"""Published claims held against the run: formula sizes, and whether size predicts time."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from scipy.special import comb

from plots import wording
from plots.report import tabular
from plots.report.document import Entry, Section, Table
from plots.report.figures.palette import Palette
from plots.report.sections import size_and_time
from plots.report.study import Study, point

EXACT, AT_MOST, ASYMPTOTIC = "exact", "at most", "asymptotic"


class Claim(NamedTuple):
    """The size of at-most-k of n."""

    source: str
    encoding: str
    quantity: str
    formula: str
    size: Callable[[int, int], float]
    kind: str = EXACT


_VARIABLES = "new variables"
CLAIMS = (
    Claim("Definition", "Naive", "clauses", "C(n, k+1)", lambda n, k: comb(n, k + 1)),
    Claim("Sinz 2005", "Seq", "clauses", "2nk+n−3k−1", lambda n, k: 2 * n * k + n - 3 * k - 1),
    Claim("Sinz 2005", "Seq", _VARIABLES, "(n−1)k", lambda n, k: (n - 1) * k),
    Claim("Sinz 2005", "Adder", "clauses", "≤ 7n", lambda n, k: 7 * n, AT_MOST),
    Claim("Knuth 2015", "Knuth", _VARIABLES, "k(n−k)", lambda n, k: k * (n - k)),
    Claim("Knuth 2015", "Knuth", "clauses", "2k(n−k)+n−2k", lambda n, k: 2 * k * (n - k - 1) + n),
    Claim(
        "Chen 2010",
        "Product",
        "clauses",
        "2n+4√n+O(n^(1/4))",
        lambda n, k: 2 * n + 4 * n**0.5,
        ASYMPTOTIC,
    ),
    Claim(
        "Chen 2010", "Product", _VARIABLES, "2√n+O(n^(1/4))", lambda n, k: 2 * n**0.5, ASYMPTOTIC
    ),
)


class Reading(NamedTuple):
    n: int
    k: int
    measured: float
    published: float


def section(study: Study, _palette: Palette) -> Section:
    result = Section("claims", "Published claims")
    readings = {claim: found for claim in CLAIMS if (found := sorted(set(_readings(study, claim))))}
    groups = size_and_time.groups_of(study)
    result.finding = wording.sentences(_sizes_finding(readings), size_and_time.finding(groups))
    result.add_under("Formula sizes", _sizes_table(readings))
    result.add_under("Does size predict solving time?", size_and_time.table(groups))
    return result


def _readings(study: Study, claim: Claim) -> Iterator[Reading]:
    for cell in study.of("Encode"):
        at, case = point(cell), cell.cases.get(claim.encoding)
        if not at or not case or not case.samples:
            continue
        n, k = at
        key, inputs = ("clauses", 0) if claim.quantity == "clauses" else ("vars", n)
        if (size := case.counter(key)) is not None:
            yield Reading(n, k, size - inputs, claim.size(n, k))


def _misses(claim: Claim, readings: Sequence[Reading]) -> list[Reading]:
    if claim.kind == AT_MOST:
        return [one for one in readings if one.measured > one.published]
    return [one for one in readings if not math.isclose(one.measured, one.published, rel_tol=1e-12)]


def _sizes_finding(readings: dict[Claim, list[Reading]]) -> str:
    testable = [claim for claim in readings if claim.kind != ASYMPTOTIC]
    failed = [claim for claim in testable if _misses(claim, readings[claim])]
    if failed:
        names = wording.listed(f"{claim.encoding}'s {claim.quantity}" for claim in failed)
        return f"The run departs from the published count of {names}."
    names = wording.listed(claim.encoding for claim in testable)
    return f"The published sizes of {names} hold in every cell that was built." * bool(testable)


def _sizes_table(readings: dict[Claim, list[Reading]]) -> Table:
    rows: list[list[Entry]] = []
    for claim, found in readings.items():
        misses = [] if claim.kind == ASYMPTOTIC else _misses(claim, found)
        shown = (misses or found)[-1]
        if claim.kind == ASYMPTOTIC:
            outcome = f"{shown.measured / shown.published - 1:+.1%} on the leading terms"
        else:
            outcome = f"FAILS in {len(misses)}" if misses else f"holds in {len(found)}"
            outcome += f" of {len(found)}"
        sizes = map(tabular.count, (shown.published, shown.measured))
        where = f"({shown.n},{shown.k})"
        rows.append(
            [claim.source, claim.encoding, claim.quantity, claim.formula, where, *sizes, outcome]
        )
    columns = ["Source", "Encoding", "Counts", "Claim", "At (n,k)"]
    columns += ["Published", "Measured", "Result"]
    caption = (
        "Published sizes of at-most-k of n against the formulas built, with the last cell or the"
        " last miss as the example. No finite run can confirm or refute an asymptotic claim."
    )
    return Table("claims", caption, columns, rows)
