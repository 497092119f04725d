from collections.abc import Hashable, Iterable
from typing import Any, SupportsIndex

from amk import _core
from amk._expressions import (
    Boolean,
    Comparison,
    Expression,
    Integer,
    Operand,
    Operation,
    Sum,
    index_in,
    linear,
)


class Integers:
    """The part of `Model` that holds its variables, and takes expressions."""

    def __init__(self) -> None:
        self._model = _core.Model()
        self.names: dict[Hashable, int] = {}
        self.integers: dict[str, Integer] = {}
        self._tokens: dict[int, bytes] = {}
        # The integers that stand for literals, sums and operations, so that equal ones share one.
        self._defined: dict[tuple[object, ...], int] = {}

    def variable(self, name: Hashable = None) -> int:
        """A new variable, or the one that already has this name."""
        if name is None:
            return self._model.new_variable()
        if name in self.integers:
            raise ValueError(f"there is already an integer called {name!r}")
        if name not in self.names:
            self.names[name] = self._model.new_variable()
        return self.names[name]

    def integer(self, low: SupportsIndex, high: SupportsIndex, name: str | None = None) -> Integer:
        """A new variable from `low` to `high`, both included."""
        return self._new_integer([(low, high)], name)

    def integer_in(self, values: Iterable[SupportsIndex], name: str | None = None) -> Integer:
        """A new variable that has one of these values."""
        return self._new_integer([(value, value) for value in values], name)

    def boolean(self, name: Hashable = None) -> Boolean:
        """Like `variable`, but it also counts as 0 or 1 in an expression."""
        return Boolean(self.variable(name))

    def add(
        self,
        row: Comparison | bool,
        *,
        only_if: SupportsIndex | None = None,
        weight: SupportsIndex | None = None,
        name: str | None = None,
    ) -> None:
        """The comparison holds, or with `only_if` wherever that literal is true.

        With a `weight` it may be broken, at that cost. Over integers that takes a new Boolean.
        """
        row = _as_comparison(row)
        terms, constant = linear(row.difference)
        if all(isinstance(part, Boolean) for _, part in terms):
            self._model.add_linear(terms, row.relation, -constant, only_if, weight, name or "")
        elif weight is None:
            self._add("linear", name, self._indexed(terms), row.relation, -constant, only_if, False)
        elif only_if is None:
            self._model.add_clause([self.holds(row)], weight, name or "")
        else:
            raise ValueError("a soft constraint takes no only_if")

    def holds(self, row: Comparison | bool) -> Boolean:
        """A new Boolean that is true exactly where the comparison holds."""
        row = _as_comparison(row)
        terms, constant = linear(row.difference)
        indexed, truth = self._indexed(terms), self.boolean()
        self._add("linear", None, indexed, row.relation, -constant, truth, True)
        return truth

    def add_all_different(self, values: Iterable[Operand], *, name: str | None = None) -> None:
        """No two are equal."""
        self._add("all_different", name, self._indices(values))

    def add_table(
        self,
        values: Iterable[Operand],
        tuples: Iterable[Iterable[SupportsIndex]],
        *,
        name: str | None = None,
    ) -> None:
        """The values equal one of the tuples."""
        self._add("table", name, self._indices(values), tuples)

    def add_disjunctive(
        self, starts: Iterable[Operand], durations: Iterable[Operand], *, name: str | None = None
    ) -> None:
        """No two tasks run at once."""
        self._add("disjunctive", name, self._indices(starts), self._indices(durations))

    def add_cumulative(
        self,
        starts: Iterable[Operand],
        durations: Iterable[Operand],
        demands: Iterable[Operand],
        capacity: Operand,
        *,
        name: str | None = None,
    ) -> None:
        """At all times, the demands of the running tasks add up to at most the capacity."""
        lists = map(self._indices, (starts, durations, demands, [capacity]))
        self._add("cumulative", name, *lists)

    def element(self, values: Iterable[Operand], index: Operand) -> Integer:
        """`values[index]`. The index must then be from 0 to the last."""
        return self._operation("element", [index, *values])

    def minimum(self, values: Iterable[Operand]) -> Integer:
        """The least of them."""
        return self._operation("minimum", values)

    def maximum(self, values: Iterable[Operand]) -> Integer:
        """The largest of them."""
        return self._operation("maximum", values)

    def quotient(self, dividend: Operand, divisor: Operand) -> Integer:
        """Rounded toward 0, unlike Python's `//`. The divisor must then not be 0."""
        return self._operation("quotient", [dividend, divisor])

    def remainder(self, dividend: Operand, divisor: Operand) -> Integer:
        """What `quotient` leaves, which has the dividend's sign."""
        return self._operation("remainder", [dividend, divisor])

    def _add(self, kind: str, name: str | None, *arguments: object) -> None:
        self._model.add_integer_row(kind, arguments, name or "")

    def _new_integer(self, intervals: list[tuple[Any, Any]], name: str | None) -> Integer:
        if name in self.integers or name in self.names:
            raise ValueError(f"there is already a variable called {name!r}")
        return self._variable_at(self._model.add_integer(intervals, name or ""), name)

    def _variable_at(self, index: int, name: str | None = None) -> Integer:
        variable = Integer(index, name)
        variable._token = self._tokens.setdefault(index, variable._token)
        if name:
            self.integers[name] = variable
        return variable

    def _operation(self, kind: str, operands: Iterable[Operand]) -> Integer:
        return self._variable_at(self._define(kind, *self._indices(operands)))

    def _indices(self, values: Iterable[Operand]) -> list[int]:
        return [self._index(value) for value in values]

    def _indexed(self, terms: list[tuple[int, Expression]]) -> tuple[tuple[int, int], ...]:
        return tuple((factor, self._index(part)) for factor, part in terms)

    def _index(self, value: Operand) -> int:
        """That of an integer with this value, which is added if there is none."""
        if isinstance(value, Integer):
            return index_in(self._tokens, value)
        if isinstance(value, Boolean):
            return self._define("literal", value.literal)
        if isinstance(value, Operation):
            return self._define(value.kind, *self._indices(value.operands))
        terms, constant = linear(value)
        return self._define("sum", self._indexed(terms), constant)

    def _define(self, kind: str, *arguments: object) -> int:
        key = (kind, *arguments)
        if key not in self._defined:
            self._defined[key] = self._model.define_integer(kind, arguments)
        return self._defined[key]


def _as_comparison(row: Comparison | bool) -> Comparison:
    # A sum of nothing is 0, so Python has compared it already.
    if isinstance(row, bool):
        return Comparison(Sum(), "==" if row else "!=")
    if not isinstance(row, Comparison):
        raise TypeError(f"expected a comparison of expressions, not {type(row).__name__}")
    return row
