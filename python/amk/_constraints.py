"""One constraint as clauses, with the arguments of PySAT's CardEnc."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import SupportsIndex

from amk import _core
from amk._formula import Formula
from amk._types import Literals, Pool, Relation, Terms

_UNBOUNDED = 2**63 - 1


def at_most(
    lits: Literals,
    bound: SupportsIndex = 1,
    top_id: SupportsIndex | None = None,
    vpool: Pool | None = None,
    encoding: str | None = None,
    *,
    weights: Literals | None = None,
    max_literals: int | None = None,
) -> Formula:
    """The clauses of "at most `bound` of `lits` are true". A repeated literal counts each time.

    Args:
        top_id: Your highest variable; new ones follow it, and those of `lits`.
        vpool: Or a PySAT IDPool, from which new variables are taken. If the encoding needs new
            variables, one of the two must be given.
        encoding: A name from `amk list`. By default Compact, which writes the fewest clauses.
        weights: One for each literal, as in PySAT's PBEnc. The call is then `weighted_sum`'s.
        max_literals: A larger formula is refused. By default 200 million.
    """
    return _count(lits, "<=", bound, top_id, vpool, encoding, weights, max_literals)


def at_least(
    lits: Literals,
    bound: SupportsIndex = 1,
    top_id: SupportsIndex | None = None,
    vpool: Pool | None = None,
    encoding: str | None = None,
    *,
    weights: Literals | None = None,
    max_literals: int | None = None,
) -> Formula:
    """The clauses of "at least `bound` of `lits` are true". The arguments are `at_most`'s."""
    return _count(lits, ">=", bound, top_id, vpool, encoding, weights, max_literals)


def exactly(
    lits: Literals,
    bound: SupportsIndex = 1,
    top_id: SupportsIndex | None = None,
    vpool: Pool | None = None,
    encoding: str | None = None,
    *,
    weights: Literals | None = None,
    max_literals: int | None = None,
) -> Formula:
    """The clauses of "exactly `bound` of `lits` are true". The arguments are `at_most`'s."""
    return _count(lits, "==", bound, top_id, vpool, encoding, weights, max_literals)


def weighted_sum(
    terms: Terms,
    relation: Relation,
    bound: SupportsIndex,
    top_id: SupportsIndex | None = None,
    vpool: Pool | None = None,
    encoding: str | None = None,
    *,
    max_literals: int | None = None,
) -> Formula:
    """The clauses of "the weights of the true literals add up to `relation` `bound`".

    `terms` are pairs (weight, literal), and weights may be negative. `encoding` is one of the
    weighted encodings of `amk list`; by default amk chooses. The other arguments are `at_most`'s.
    """
    stored = _core.encode_sum(terms, relation, bound, encoding, (top_id, _top(vpool), max_literals))
    return _claimed(Formula(*stored), top_id, vpool)


def _count(
    lits: Literals,
    relation: Relation,
    bound: SupportsIndex,
    top_id: SupportsIndex | None,
    vpool: Pool | None,
    encoding: str | None,
    weights: Literals | None,
    max_literals: int | None,
) -> Formula:
    if weights is not None:
        terms = _paired(weights, lits)
        return weighted_sum(
            terms, relation, bound, top_id, vpool, encoding, max_literals=max_literals
        )
    least = 0 if relation == "<=" else bound
    most = _UNBOUNDED if relation == ">=" else bound
    stored = _core.encode_count(lits, least, most, encoding, (top_id, _top(vpool), max_literals))
    return _claimed(Formula(*stored), top_id, vpool)


def _paired(weights: Literals, lits: Literals) -> Terms:
    weights, lits = list(weights), list(lits)
    if len(weights) != len(lits):
        raise ValueError(f"there are {len(weights)} weights for {len(lits)} literals")
    return zip(weights, lits, strict=True)


def _top(vpool: Pool | None) -> int:
    return 0 if vpool is None else vpool.top


def _claimed(formula: Formula, top_id: SupportsIndex | None, vpool: Pool | None) -> Formula:
    new = formula._auxvars
    if vpool is None:
        if new and top_id is None:
            raise ValueError(
                f"this constraint needs {len(new)} new variables, which must differ from all of"
                " yours: pass top_id=, the highest variable in use so far, or vpool=, an IDPool"
            )
        return formula
    # An IDPool may have been told to keep out of some ranges, and uses the gaps between them.
    occupied = sorted(getattr(vpool, "_occupied", ()), key=min)
    if new and any(first <= new[-1] and new[0] <= last for first, last in occupied):
        formula._renumber(list(itertools.islice(_free_from(new[0], occupied), len(new))))
    vpool.top = formula.nv
    return formula


def _free_from(number: int, occupied: Iterable[Sequence[int]]) -> Iterator[int]:
    for first, last in occupied:
        yield from range(number, first)
        number = max(number, last + 1)
    yield from itertools.count(number)
