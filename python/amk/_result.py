from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple, SupportsIndex, overload

from amk._expressions import Boolean, Expression, Integer, Negated, evaluate, index_in
from amk._types import Status


class Row(NamedTuple):
    """A constraint as it was stated. `cost` is that of breaking a soft one."""

    name: str | None
    line: int | None
    text: str
    cost: int | Decimal | None = None


@dataclass(frozen=True)
class Result:
    """An answer. Its solution has been checked against the model.

    Attributes:
        status: "sat", "unsat", "optimal", or "unknown" if the time ran out with no solution.
        model: The solution as PySAT's get_model() gives it: 1 or -1, 2 or -2, and so on.
        cost: From `optimize`: the objective's value in that solution. It is a Decimal if the
            model's file has costs with decimals.
        bound: From `optimize`: no solution is better than this.
        core: If "unsat": assumptions that cannot all be true, as they were given.
        broken: The soft constraints that the solution breaks.
        check: After `proof=`: the shell command that checks the proof.
    """

    status: Status
    model: list[int] | None = field(default=None, repr=False)
    cost: int | Decimal | None = None
    bound: int | Decimal | None = None
    _: KW_ONLY
    core: list[Any] | None = field(default=None, repr=False)
    broken: tuple[Row, ...] = field(default=(), repr=False)
    check: str | None = field(default=None, repr=False, compare=False)
    # The integers' values by index, and what the model knows of its variables.
    _integers: Sequence[int] = field(default=(), repr=False)
    _tokens: dict[int, bytes] = field(default_factory=dict, repr=False, compare=False)
    _names: Mapping[Any, int | Integer] = field(default_factory=dict, repr=False, compare=False)

    @property
    def values(self) -> dict[Any, int]:
        """The solution as a dictionary, for the variables that have a name."""
        if self.model is None:
            raise ValueError(f"there is no solution: the status is {self.status}")
        return {
            name: self.value(variable)
            for name, variable in self._names.items()
            if self._has(variable)
        }

    def _has(self, variable: int | Integer) -> bool:
        if isinstance(variable, Integer):
            return variable._index < len(self._integers)
        return variable <= len(self.model or ())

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


class Explanation(list[Row]):
    """The rows that `Model.explain` names.

    Attributes:
        minimal: False if a limit came before that was shown.
        result: The model's own answer. If that is not "unsat", the list is empty.
    """

    def __init__(self, rows: Iterable[Row], minimal: bool, result: Result) -> None:
        super().__init__(rows)
        self.minimal = minimal
        self.result = result

    def __str__(self) -> str:
        if self.result.status != "unsat":
            return "the model has a solution" if self.result.status == "sat" else "unknown"
        lines = [f"{row.name}: {row.text}" if row.name else row.text for row in self]
        lines = lines or ["even without any hard row there is no solution"]
        return "\n".join(lines if self.minimal else [*lines, "(this may not be minimal)"])
