import os
from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple, Protocol, SupportsIndex, TypeAlias

Literals: TypeAlias = Iterable[SupportsIndex]
# Pairs of a weight and a literal.
Terms: TypeAlias = Iterable[Iterable[SupportsIndex]]
Relation: TypeAlias = Literal["<=", ">=", "==", "=", "<", ">", "!="]
Status: TypeAlias = Literal["sat", "unsat", "optimal", "unknown"]
FilePath: TypeAlias = str | os.PathLike[str]


class Pool(Protocol):
    """What amk needs of PySAT's IDPool."""

    top: int


class Question(NamedTuple):
    """What the extension needs to solve or optimise."""

    optimizes: bool
    assumptions: list[int]
    hinted_literals: list[int]
    # Pairs of an index and a value.
    hinted_integers: list[tuple[int, int]]
    bound: object
    on_solution: Callable[[dict[str, Any]], object] | None
    names: Callable[[], list[bytes]]
