"""The extension, python/*.cpp. It checks each argument that is typed `object` here."""

from collections.abc import Callable
from typing import Any

version: str

class Clauses:
    def __init__(self, clauses: object, /) -> None: ...
    @property
    def variables(self) -> int: ...
    def __len__(self) -> int: ...
    def lists(self) -> list[list[int]]: ...
    def write(self, path: bytes, variables: int, names: object, /) -> None: ...

class Model:
    def variables(self) -> int: ...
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
    def write(self, path: bytes, names: object, /) -> None: ...
    def encode(self, bound: object, options: dict[str, Any], /) -> tuple[Clauses, int]: ...
    def solve(self, bound: object, options: dict[str, Any], /) -> tuple[Any, ...]: ...
    def optimize(
        self, on_solution: Callable[..., object] | None, options: dict[str, Any], /
    ) -> tuple[Any, ...]: ...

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
