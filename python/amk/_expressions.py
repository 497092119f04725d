"""Expressions over a model's integers and Booleans, and comparisons of them."""

import math
import numbers
import operator
import os
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, SupportsIndex, TypeAlias

from amk._types import Relation

Operand: TypeAlias = "Expression | SupportsIndex"


class Expression:
    """What `+`, `-`, `*` and `abs` make of variables. A plain integer in it is a constant."""

    # NumPy's numbers then leave their operators to ours.
    __array_ufunc__ = None

    def __add__(self, other: Operand) -> "Expression":
        return Sum((1, self), (1, other))

    def __sub__(self, other: Operand) -> "Expression":
        return Sum((1, self), (-1, other))

    def __rsub__(self, other: Operand) -> "Expression":
        return Sum((1, other), (-1, self))

    def __neg__(self) -> "Expression":
        return Sum((-1, self))

    def __mul__(self, other: Operand) -> "Expression":
        if isinstance(other, Expression):
            return Operation("product", self, other)
        return Sum((operator.index(other), self))

    __radd__ = __add__
    __rmul__ = __mul__

    def __abs__(self) -> "Expression":
        return Operation("absolute", self)

    def __le__(self, other: Operand) -> "Comparison":
        return Comparison(self - other, "<=")

    def __lt__(self, other: Operand) -> "Comparison":
        return Comparison(self - other, "<")

    def __ge__(self, other: Operand) -> "Comparison":
        return Comparison(self - other, ">=")

    def __gt__(self, other: Operand) -> "Comparison":
        return Comparison(self - other, ">")

    def __eq__(self, other: Operand) -> "Comparison":  # type: ignore[override]
        return self._equated(other, "==")

    def __ne__(self, other: Operand) -> "Comparison":  # type: ignore[override]
        return self._equated(other, "!=")

    def _equated(self, other: Any, relation: Relation) -> Any:
        is_operand = isinstance(other, Expression | numbers.Number)
        return Comparison(self - other, relation) if is_operand else NotImplemented

    __hash__ = object.__hash__

    def __bool__(self) -> bool:
        raise TypeError("an expression has no value yet; ask a result with value()")


@dataclass(eq=False)
class Integer(Expression):
    """An integer variable, from `Model.integer`. It also serves in later copies of its model."""

    _index: int = field(repr=False)
    name: str | None = None
    # Tells it from the variable with the same index in another model.
    _token: bytes = field(default_factory=lambda: os.urandom(8), repr=False)


@dataclass(eq=False)
class Boolean(Expression):
    """From `Model.boolean`: 0 or 1 in an expression, and a literal elsewhere. `~b` is "not b"."""

    literal: int

    def __index__(self) -> int:
        return self.literal

    def __invert__(self) -> "Boolean":
        return Boolean(-self.literal)

    def __neg__(self) -> "Negated":
        return Negated(self)


class Sum(Expression):
    """Its parts are added up only when it is used, so that sum() takes linear time."""

    def __init__(self, *parts: tuple[int, Operand]) -> None:
        self.parts: list[tuple[int, Operand]] = [
            (factor, part if isinstance(part, Expression) else operator.index(part))
            for factor, part in parts
        ]

    def __getstate__(self) -> dict[str, object]:
        # A long sum is nested too deeply for pickle.
        terms, constant = linear(self)
        return {**vars(self), "parts": [*terms, (1, constant)]}


class Negated(Sum):
    """`-b`: minus b in an expression, and like any literal's minus "not b" elsewhere."""

    def __init__(self, boolean: Boolean) -> None:
        super().__init__((-1, boolean))
        self.boolean = boolean

    def __index__(self) -> int:
        return -self.boolean.literal

    def __neg__(self) -> Boolean:
        return self.boolean


class Operation(Expression):
    """A product or an absolute value."""

    def __init__(self, kind: str, *operands: Expression) -> None:
        self.kind = kind
        self.operands = operands


@dataclass(frozen=True, eq=False)
class Comparison:
    """`difference relation 0`, for `Model.add`."""

    difference: Expression
    relation: Relation

    def __bool__(self) -> bool:
        raise TypeError(
            "a comparison has no truth value; give each to Model.add, write a range as two, and"
            " take Model.minimum and Model.maximum for min and max"
        )


def linear(value: Operand) -> tuple[list[tuple[int, Expression]], int]:
    """Pairs of a coefficient and a variable or an operation, and the constant."""
    terms: defaultdict[Expression, int] = defaultdict(int)
    constant = 0
    stack = [(1, value)]
    while stack:
        factor, part = stack.pop()
        if isinstance(part, Sum):
            stack += [(factor * inner, one) for inner, one in reversed(part.parts)]
        elif isinstance(part, Expression):
            terms[part] += factor
        else:
            constant += factor * operator.index(part)
    return [(factor, part) for part, factor in terms.items()], constant


def evaluate(expression: Expression, value_of: Callable[[Any], int]) -> int:
    """`value_of` takes an Integer or a Boolean."""
    if isinstance(expression, Operation):
        product = math.prod(evaluate(one, value_of) for one in expression.operands)
        return abs(product) if expression.kind == "absolute" else product
    if isinstance(expression, Sum):
        terms, constant = linear(expression)
        return constant + sum(factor * evaluate(part, value_of) for factor, part in terms)
    return value_of(expression)


def index_in(tokens: dict[int, bytes], variable: Integer) -> int:
    """The variable's index in the model that has these tokens."""
    if tokens.get(variable._index) != variable._token:
        raise ValueError(f"{variable} belongs to another model")
    return variable._index
