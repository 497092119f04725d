import os
from collections.abc import Iterator
from typing import Any

from amk import _core
from amk._types import FilePath


class Formula:
    """Clauses, under the attribute names of PySAT's CNF. Iterating gives the clauses.

    `nv` is the highest variable in use: the `top_id` for the next constraint.
    """

    __slots__ = ("_lists", "_stored", "_top_id", "nv")

    def __init__(self, stored: _core.Clauses, top_id: int) -> None:
        self._stored = stored
        self._top_id = top_id
        self._lists: list[list[int]] | None = None
        self.nv: int = stored.variables

    @property
    def clauses(self) -> list[list[int]]:
        """A list for each clause, made on first use. Changing it does not change `flat`."""
        if self._lists is None:
            self._lists = self._stored.lists()
        return self._lists

    @property
    def auxvars(self) -> list[int]:
        """The variables that the encoding has added."""
        return list(range(self._top_id + 1, self._stored.variables + 1))

    @property
    def flat(self) -> memoryview:
        """All clauses in one read-only buffer of 32-bit integers, each closed by 0.

        Nothing is copied, nor by `numpy.asarray(formula.flat)`.
        """
        buffer: Any = self._stored  # before Python 3.12, no type says "a buffer"
        return memoryview(buffer)

    def to_file(self, path: FilePath) -> None:
        """Writes `flat` as DIMACS."""
        self._stored.write(os.fsencode(path))

    def __iter__(self) -> Iterator[list[int]]:
        return iter(self.clauses)

    def __len__(self) -> int:
        return len(self._stored) if self._lists is None else len(self._lists)

    def __repr__(self) -> str:
        return f"<amk.Formula: {len(self)} clauses, nv={self.nv}>"
