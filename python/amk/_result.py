from collections.abc import Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from decimal import Decimal
from typing import Any, SupportsIndex, overload

from amk._expressions import Boolean, Expression, Integer, Negated, evaluate, index_in
from amk._types import Status


@dataclass(frozen=True)
class Result:
    """An answer. Its solution has been checked against the model.

    Attributes:
        status: "sat", "unsat", "optimal", or "unknown" if the time ran out with no solution.
        model: The solution as PySAT's get_model() gives it: 1 or -1, 2 or -2, and so on.
        cost: From `optimize`: the objective's value in that solution. It is a Decimal if the
            model's file has costs with decimals.
        bound: From `optimize`: no solution is better than this.
    """

    status: Status
    model: list[int] | None = field(default=None, repr=False)
    cost: int | Decimal | None = None
    bound: int | Decimal | None = None
    _: KW_ONLY
    # The integers' values by index, and what the model knows of its variables.
    _integers: Sequence[int] = field(default=(), repr=False)
    _tokens: dict[int, bytes] = field(default_factory=dict, repr=False, compare=False)
    _names: Mapping[Any, int | Integer] = field(default_factory=dict, repr=False, compare=False)

    @overload
    def value(self, literal: int | Boolean) -> bool: ...
    @overload
    def value(self, literal: Hashable) -> int: ...
    def value(self, literal: Hashable) -> int:
        """Whether a literal is true in the solution, or the value of an expression or a name."""
        if self.model is None:
            raise ValueError(f"there is no solution: the status is {self.status}")
        if isinstance(literal, Negated):
            raise TypeError("-b could be a literal or a number here; write ~b or -1 * b")
        if isinstance(literal, SupportsIndex):
            number = literal.__index__()
            if not 0 < abs(number) <= len(self.model):
                raise ValueError(f"{number} is not a literal of the model")
            return self.model[abs(number) - 1] == number
        if isinstance(literal, Integer):
            if index_in(self._tokens, literal) >= len(self._integers):
                raise ValueError(f"{literal} was made after this solution")
            return self._integers[literal._index]
        if isinstance(literal, Expression):
            return evaluate(literal, self.value)
        if literal not in self._names:
            raise ValueError(f"no variable is called {literal!r}")
        return self.value(self._names[literal])
