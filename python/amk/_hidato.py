import os
from collections.abc import Iterable
from pathlib import Path

from amk import _core


def solve_hidato(
    puzzle: str | os.PathLike[str] | Iterable[Iterable[object]],
    *,
    blank: str | int | None = None,
    blocked: str | int | None = None,
    encoding: str | None = None,
    solver: str | None = None,
    timeout: float | None = None,
    memory: str | None = None,
) -> list[list[int | str]] | None:
    """The completed grid as rows, with "*" for a blocked cell, or None if there is no solution.

    The puzzle is text as `amk hidato solve` reads it, a Path, or rows of numbers and marks, in
    which None is a blank cell too. `blank` and `blocked` name marks of your own, such as 0.
    Raises TimeoutError after `timeout` seconds.
    """
    source = b"<puzzle>"
    if isinstance(puzzle, os.PathLike):
        text, source = Path(puzzle).read_bytes(), os.fsencode(puzzle)
    elif isinstance(puzzle, str):
        text = puzzle.encode()
    else:
        text = _as_text(puzzle).encode()
    return _core.solve_hidato(text, source, blank, blocked, encoding, solver, timeout, memory)


def _as_text(puzzle: Iterable[Iterable[object]]) -> str:
    rows: list[list[object]] = [[*(row.split() if isinstance(row, str) else row)] for row in puzzle]
    lines = (" ".join("-" if cell in (None, "") else str(cell) for cell in row) for row in rows)
    # Without a size, a first row of two cells might be taken for one.
    size = [f"{len(rows)}x2"] if rows and len(rows[0]) == 2 else []
    return "\n".join([*size, *lines])
