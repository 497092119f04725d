"""The extension, python/*.cpp. It checks each argument that is typed `object` here."""

from collections.abc import Callable
from typing import Any, TypeAlias

version: str
_Names: TypeAlias = Callable[[], list[str]]

class Clauses:
    def __init__(self, clauses: object, /) -> None: ...
    @property
    def variables(self) -> int: ...
    def __len__(self) -> int: ...
    def lists(self) -> list[list[int]]: ...
    def write(self, path: bytes, variables: int, names: object, /) -> None: ...

class Model:
    def variables(self) -> int: ...
    def has_integers(self) -> bool: ...
    def new_variable(self) -> int: ...
    def add_clause(self, lits: object, weight: object, name: str, /) -> None: ...
    def add_linear(
        self,
        terms: object,
        relation: object,
        bound: object,
        only_if: object,
        weight: object,
        name: str,
        /,
    ) -> None: ...
    def set_objective(self, terms: object, constant: object, maximize: bool, /) -> None: ...
    def add_integer(self, intervals: object, name: str, /) -> int: ...
    def add_integer_row(self, kind: str, arguments: tuple[object, ...], name: str, /) -> None: ...
    def define_integer(self, kind: str, arguments: tuple[object, ...], /) -> int: ...
    def set_integer_objective(self, terms: object, constant: object, maximize: bool, /) -> None: ...
    def named_integers(self) -> list[tuple[int, str]]: ...
    def write(self, path: bytes, names: object, /) -> None: ...
    def encode(
        self, bound: object, options: dict[str, Any], /
    ) -> tuple[Clauses, int, str | None]: ...

class Solver:
    def ask(
        self,
        model: Model,
        question: tuple[object, ...],
        timeout: object,
        on_solution: Callable[..., object] | None,
        names: _Names,
        options: dict[str, Any],
        /,
    ) -> dict[str, Any]: ...
    def close(self) -> None: ...

class Solutions:
    def __init__(
        self,
        model: Model,
        bound: object,
        ordered: bool,
        most: int,
        shown: tuple[object, list[int]] | None,
        options: dict[str, Any],
        /,
    ) -> None: ...
    def next(self, names: _Names, /) -> list[dict[str, Any]]: ...

class Bounds:
    def __init__(
        self, terms: object, highest: object, encoding: object, limit: object, /
    ) -> None: ...
    def at_most(self, bound: object, top_id: object, /) -> tuple[Clauses, int, list[int]]: ...

def ask(
    model: Model,
    bound: object,
    question: tuple[object, ...],
    on_solution: Callable[..., object] | None,
    names: _Names,
    options: dict[str, Any],
    /,
) -> dict[str, Any]: ...
def explain(
    model: Model, bound: object, drop: bool, names: _Names, options: dict[str, Any], /
) -> tuple[tuple[tuple[Any, ...], ...], bool, dict[str, Any]]: ...
def encode_count(
    lits: object,
    at_least: object,
    at_most: object,
    encoding: object,
    top_id: object,
    reserved: object,
    max_literals: object,
    /,
) -> tuple[Clauses, int]: ...
def encode_sum(
    terms: object,
    relation: object,
    bound: object,
    encoding: object,
    top_id: object,
    reserved: object,
    max_literals: object,
    /,
) -> tuple[Clauses, int]: ...
def read(path: bytes, all_soft: bool, /) -> tuple[Model, list[str], list[str]]: ...
def solve_hidato(
    text: bytes,
    source: bytes,
    blank: object,
    blocked: object,
    encoding: object,
    solver: object,
    timeout: object,
    memory: object,
    /,
) -> list[list[int | str]] | None: ...
