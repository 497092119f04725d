import os
from collections.abc import Iterable
from typing import Literal, Protocol, SupportsIndex, TypeAlias

Literals: TypeAlias = Iterable[SupportsIndex]
# Pairs of a weight and a literal.
Terms: TypeAlias = Iterable[Iterable[SupportsIndex]]
Relation: TypeAlias = Literal["<=", ">=", "==", "=", "<", ">", "!="]
Status: TypeAlias = Literal["sat", "unsat", "optimal", "unknown"]
FilePath: TypeAlias = str | os.PathLike[str]


class Pool(Protocol):
    """What amk needs of PySAT's IDPool."""

    top: int
