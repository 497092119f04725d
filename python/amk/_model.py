import copy
import os
import warnings
from collections import ChainMap
from collections.abc import Callable, Hashable
from decimal import Decimal
from pathlib import Path
from typing import Any, Self, SupportsIndex

from amk import _core
from amk._expressions import Boolean, Expression, Sum, linear
from amk._formula import Formula
from amk._integers import Integers
from amk._result import Result
from amk._types import FilePath, Literals, Relation, Terms


class Model(Integers):
    """Constraints and an objective, over the Boolean variables 1..nv and over integers.

    `encode`, `solve` and `optimize` take the flags of the commands of those names as keywords:
    encoding, amo, weighted, integer, simplify, order, seed, strategy, objective, solver, timeout
    (in seconds), memory (such as "2G") and max_literals. A constraint's `name` is what messages
    call it.

    Attributes:
        name: What a race's report calls the model.
        names: The variables that have a name, from `variable` or from an OPB file.
        integers: The same for integers, and for the variables of FlatZinc, LP and MPS.
    """

    def __init__(self, name: str = "model") -> None:
        super().__init__()
        self.name = name
        self.names = {}
        self._model = _core.Model()

    @property
    def nv(self) -> int:
        """The highest variable."""
        return self._model.variables()

    def variable(self, name: Hashable = None) -> int:
        """A new variable, or the one that already has this name."""
        if name is None:
            return self._model.new_variable()
        if name in self.integers:
            raise ValueError(f"there is already an integer called {name!r}")
        if name not in self.names:
            self.names[name] = self._model.new_variable()
        return self.names[name]

    def add_clause(
        self, lits: Literals, weight: SupportsIndex | None = None, *, name: str | None = None
    ) -> None:
        """One of the literals is true. With a weight the clause may be broken, at that cost."""
        self._model.add_clause(lits, weight, name or "")

    def add_linear(
        self,
        terms: Terms,
        relation: Relation,
        bound: SupportsIndex,
        *,
        only_if: SupportsIndex | None = None,
        weight: SupportsIndex | None = None,
        name: str | None = None,
    ) -> None:
        """The weights of the true literals add up to `relation` `bound`.

        `terms` are pairs (weight, literal). With `only_if`, the constraint holds only where that
        literal is true. With a `weight` it may be broken, at that cost.
        """
        self._model.add_linear(terms, relation, bound, only_if, weight, name or "")

    def add_at_most(
        self, lits: Literals, bound: SupportsIndex = 1, *, name: str | None = None
    ) -> None:
        """At most `bound` of the literals are true."""
        self.add_linear(((1, lit) for lit in lits), "<=", bound, name=name)

    def add_at_least(
        self, lits: Literals, bound: SupportsIndex = 1, *, name: str | None = None
    ) -> None:
        """At least `bound` of the literals are true."""
        self.add_linear(((1, lit) for lit in lits), ">=", bound, name=name)

    def add_exactly(
        self, lits: Literals, bound: SupportsIndex = 1, *, name: str | None = None
    ) -> None:
        """Exactly `bound` of the literals are true."""
        self.add_linear(((1, lit) for lit in lits), "==", bound, name=name)

    def minimize(self, terms: Terms | Expression | int, constant: SupportsIndex = 0) -> None:
        """Sets the objective to an expression, or to pairs (weight, literal).

        Broken soft constraints add to it.
        """
        self._set_objective(terms, constant, False)

    def maximize(self, terms: Terms | Expression | int, constant: SupportsIndex = 0) -> None:
        """The same for a profit, from which broken soft constraints take away."""
        self._set_objective(terms, constant, True)

    def _set_objective(
        self, terms: Terms | Expression | int, constant: SupportsIndex, maximize: bool
    ) -> None:
        if not isinstance(terms, Expression | int):
            return self._model.set_objective(terms, constant, maximize)
        parts, constant = linear(Sum((1, terms), (1, constant)))
        if all(isinstance(part, Boolean) for _, part in parts):
            return self._model.set_objective(parts, constant, maximize)
        return self._model.set_integer_objective(self._indexed(parts), constant, maximize)

    def encode(self, *, bound: SupportsIndex | Decimal | None = None, **options: Any) -> Formula:
        """The model as clauses, in which its variables keep their numbers.

        The objective is set aside, unless `bound` makes it the constraint "this or better".
        """
        stored, variables = self._model.encode(bound, options)
        return Formula(stored, variables, self._variable_names())

    def solve(self, *, bound: SupportsIndex | Decimal | None = None, **options: Any) -> Result:
        """Looks for any solution, or with `bound` for one of that cost or better."""
        return self._result(self._model.solve(bound, options))

    def optimize(
        self, *, on_solution: Callable[[Result], object] | None = None, **options: Any
    ) -> Result:
        """Looks for the best solution. At a limit it returns the best so far, as "sat".

        `on_solution` is called with each better one. What it raises ends the search.
        """
        tell = None if on_solution is None else lambda fields: on_solution(self._result(fields))
        return self._result(self._model.optimize(tell, options))

    def _result(self, fields: dict[str, Any]) -> Result:
        names: list[dict[Any, Any]] = [self.integers, self.names]
        return Result(**fields, _tokens=self._tokens, _names=ChainMap(*names))

    def to_file(self, path: FilePath) -> None:
        """Writes OPB for the `amk` command, with variable 7 as x7 and its name in a comment.

        The file is compressed if its name ends in .gz, .bz2, .xz, .lzma or .zst.
        """
        self._model.write(os.fsencode(path), self._variable_names())

    def _variable_names(self) -> list[str]:
        by_number = {number: str(name) for name, number in self.names.items()}
        return [by_number.get(number, "") for number in range(1, max(by_number, default=0) + 1)]

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update({key: copy.copy(value) for key, value in vars(self).items()})
        return twin

    def __repr__(self) -> str:
        return f"<amk.Model {self.name!r}: nv={self.nv}>"


def read(path: FilePath, *, all_soft: bool = False) -> Model:
    """Reads any model file. With `all_soft`, each clause of a plain CNF costs 1 to break."""
    model = Model(Path(path).name)
    model._model, names, remarks = _core.read(os.fsencode(path), all_soft)
    model.names = {name: number for number, name in enumerate(names, 1) if name}
    for index, name in model._model.named_integers():
        model._variable_at(index, name)
    for remark in remarks:
        warnings.warn(remark, stacklevel=2)
    return model
