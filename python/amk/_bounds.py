from typing import SupportsIndex

from amk import _core
from amk._constraints import _paired
from amk._formula import Formula
from amk._types import Literals


class IncrementalBound:
    """Upper bounds on one sum, in any order, for a solver of your own. Like PySAT's ITotalizer.

    Args:
        ubound: No bound will be higher. A low one makes some encodings much smaller.
        weights: One for each literal, of any sign. By default 1.
        encoding: An incremental encoding of `amk list`. By default amk chooses.
    """

    def __init__(
        self,
        lits: Literals,
        ubound: SupportsIndex | None = None,
        *,
        weights: Literals | None = None,
        encoding: str | None = None,
        max_literals: int | None = None,
    ) -> None:
        terms = ((1, lit) for lit in lits) if weights is None else _paired(weights, lits)
        self._bounds = _core.Bounds(terms, ubound, encoding, max_literals)

    def at_most(self, bound: SupportsIndex, top_id: SupportsIndex) -> tuple[Formula, list[int]]:
        """The clauses that the solver still needs, and the literals to assume for this bound.

        The clauses only define new variables, which follow `top_id`, your highest so far.
        """
        stored, before, assumptions = self._bounds.at_most(bound, top_id)
        return Formula(stored, before), assumptions
