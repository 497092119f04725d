import copy
import os
from collections.abc import Iterator, Sequence
from typing import Any

from amk import _core
from amk._types import FilePath


class Formula:
    """Clauses, under the attribute names of PySAT's CNF. Iterating gives the clauses.

    `nv` is the highest variable in use: the `top_id` for the next constraint. After
    `Model.encode(proof=...)`, `check` is the shell command that checks the proof.
    """

    check: str | None = None

    def __init__(self, stored: _core.Clauses, top_id: int, names: Sequence[bytes] = ()) -> None:
        # The lists take the place of the stored clauses once they are made, as they can be changed.
        self._clauses: _core.Clauses | list[list[int]] = stored
        self._auxvars: Sequence[int] = range(top_id + 1, stored.variables + 1)
        self._names = names
        self.nv: int = stored.variables

    @property
    def clauses(self) -> list[list[int]]:
        """A list for each clause, made on first use. Changes to it count everywhere."""
        if isinstance(self._clauses, _core.Clauses):
            self._clauses = self._clauses.lists()
        return self._clauses

    @clauses.setter
    def clauses(self, clauses: list[list[int]]) -> None:
        self._clauses = clauses

    @property
    def auxvars(self) -> list[int]:
        """The variables that the encoding has added."""
        return list(self._auxvars)

    @property
    def flat(self) -> memoryview:
        """All clauses in one read-only buffer of 32-bit integers, each closed by 0.

        Unless `clauses` has been used, nothing is copied, nor by `numpy.asarray(formula.flat)`.
        """
        buffer: Any = self._stored()  # before Python 3.12, no type says "a buffer"
        return memoryview(buffer)

    def to_file(self, path: FilePath) -> None:
        """Writes DIMACS, compressed if the name ends in .gz, .bz2, .xz, .lzma or .zst."""
        self._stored().write(os.fsencode(path), self.nv, self._names)

    def _stored(self) -> _core.Clauses:
        clauses = self._clauses
        return clauses if isinstance(clauses, _core.Clauses) else _core.Clauses(clauses)

    def _renumber(self, auxvars: Sequence[int]) -> None:
        """Gives the added variables these numbers."""
        numbers = dict(zip(self._auxvars, auxvars, strict=True))
        numbers |= {-old: -new for old, new in numbers.items()}
        self.clauses = [[numbers.get(lit, lit) for lit in clause] for clause in self]
        self._auxvars, self.nv = auxvars, auxvars[-1]

    def __copy__(self) -> "Formula":
        return copy.deepcopy(self)

    def __iter__(self) -> Iterator[list[int]]:
        return iter(self.clauses)

    def __len__(self) -> int:
        return len(self._clauses)

    def __repr__(self) -> str:
        return f"<amk.Formula: {len(self)} clauses, nv={self.nv}>"
