import copy
import operator
import os
import sys
import warnings
from collections import ChainMap
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import Any, Self, SupportsIndex

from amk import _core
from amk._expressions import Boolean, Comparison, Expression, Integer, Sum, index_in, linear
from amk._formula import Formula
from amk._integers import Integers
from amk._result import Explanation, Result, Row
from amk._types import FilePath, Literals, Question, Relation, Terms

Hint = Result | Mapping[Any, int] | Iterable[Hashable]


class Model(Integers):
    """Constraints and an objective, over the Boolean variables 1..nv and over integers.

    `encode` and the questions, from `solve` to `explain`, take the commands' flags as keywords:
    encoding, amo, weighted, integer, simplify, order, seed, strategy, objective, solver, timeout
    (in seconds), memory (such as "2G") and max_literals. A constraint's `name` is what messages
    call it. `encode`, `solve` and `optimize` also take `proof`, a file for a proof.

    Attributes:
        name: What a race's report calls the model.
        names: The variables that have a name, from `variable` or from an OPB file.
        integers: The same for integers, and for the variables of FlatZinc, LP and MPS.
    """

    def __init__(self, name: str = "model") -> None:
        super().__init__()
        self.name = name
        # What holds for every question, unless that says otherwise.
        self._options: dict[str, Any] = {}

    @property
    def nv(self) -> int:
        """The highest variable."""
        return self._model.variables()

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
        stored, variables, check = self._model.encode(bound, options)
        formula = Formula(stored, variables, self._variable_names())
        formula.check = check
        return formula

    def solve(
        self,
        assumptions: Iterable[Hashable] = (),
        *,
        hint: Hint | None = None,
        bound: SupportsIndex | Decimal | None = None,
        **options: Any,
    ) -> Result:
        """Looks for any solution, or with `bound` for one of that cost or better.

        `assumptions` are literals or names, true for this call only. The search starts from a
        `hint`: an earlier Result, literals, or a dictionary from variables or names to values.
        With `threads=N`, here and in `optimize`, N workers search at once.
        """
        return self._answer(False, assumptions, hint, bound, None, options)

    def optimize(
        self,
        assumptions: Iterable[Hashable] = (),
        *,
        hint: Hint | None = None,
        on_solution: Callable[[Result], object] | None = None,
        **options: Any,
    ) -> Result:
        """Looks for the best solution. At a limit it returns the best so far, as "sat".

        `on_solution` is called with each better one. What it raises ends the search.
        """
        tell = None if on_solution is None else lambda fields: on_solution(self._result(fields))
        return self._answer(True, assumptions, hint, None, tell, options)

    def solutions(
        self,
        limit: int | None = None,
        *,
        over: Iterable[Hashable] | None = None,
        bound: SupportsIndex | Decimal | None = None,
        ordered: bool = True,
        **options: Any,
    ) -> Iterator[Result]:
        """Up to `limit` solutions as they are found. If `ordered`, the best come first.

        Any two differ in the variables or names `over`, or by default in any variable. If the
        time runs out first, the solutions so far are followed by a TimeoutError.
        """
        most = sys.maxsize if limit is None else min(operator.index(limit), sys.maxsize)
        if most < 0:
            raise ValueError(f"the limit must not be negative, but is {limit}")
        if most == 0:
            return iter(())
        shown = None
        if over is not None:
            literals, integers = self._split_values((variable, 1) for variable in over)
            shown = literals, [index for index, _ in integers]
        stream = _core.Solutions(self._model, bound, ordered, most, shown, self._options | options)
        batches = iter(lambda: stream.next(self._variable_names), [])
        return map(self._result, chain.from_iterable(batches))

    def explain(
        self, *, bound: SupportsIndex | Decimal | None = None, drop: bool = False, **options: Any
    ) -> Explanation:
        """A minimal set of hard constraints that cannot hold together, or not within `bound`.

        With `drop`, the fewest without which there is a solution. At a limit it returns the
        smallest set so far.
        """
        rows, minimal, fields = _core.explain(
            self._model, bound, drop, self._variable_names, self._options | options
        )
        return Explanation(map(Row._make, rows), minimal, self._result(fields))

    def _answer(
        self,
        optimizes: bool,
        assumptions: Iterable[Hashable],
        hint: Hint | None,
        bound: object,
        tell: Callable[[dict[str, Any]], object] | None,
        options: dict[str, Any],
    ) -> Result:
        if isinstance(assumptions, str):
            raise TypeError(f"the assumptions are a list, such as [{assumptions!r}]")
        assumed = {self._literal(given): given for given in assumptions}
        hinted, names = self._hinted(hint), self._variable_names
        fields = self._ask(Question(optimizes, [*assumed], *hinted, bound, tell, names), options)
        if "core" in fields:
            fields["core"] = [assumed[literal] for literal in fields["core"]]
        return self._result(fields)

    def _ask(self, question: Question, options: dict[str, Any]) -> dict[str, Any]:
        return _core.ask(self._model, question, self._options | options)

    def _literal(self, given: Any) -> int:
        if isinstance(given, bool):
            raise TypeError(f"expected a literal or a name, not {given}")
        # To ask whether it is a SupportsIndex takes longer than a small question does.
        if hasattr(given, "__index__"):
            return operator.index(given)
        if isinstance(given, Expression | Comparison) or (
            given in self.integers and given not in self.names
        ):
            raise TypeError("only a Boolean can be assumed; holds(x == 3) makes one")
        if given in self.names:
            return self.names[given]
        if isinstance(given, str) and given[:1] in "-~" and given[1:] in self.names:
            return -self.names[given[1:]]
        raise ValueError(f"no variable is called {given!r}")

    def _hinted(self, hint: Hint | None) -> tuple[list[int], list[tuple[int, int]]]:
        if isinstance(hint, Result):
            return hint.model or [], list(enumerate(hint._integers))
        if isinstance(hint, Mapping):
            return self._split_values(hint.items())
        return [] if hint is None else [self._literal(given) for given in hint], []

    def _split_values(
        self, values: Iterable[tuple[Any, int]]
    ) -> tuple[list[int], list[tuple[int, int]]]:
        """As literals that are true, and as pairs of an integer's index and its value."""
        literals, integers = [], []
        for key, value in values:
            variable = self.integers.get(key, key) if isinstance(key, str) else key
            if isinstance(variable, Integer):
                integers.append((index_in(self._tokens, variable), value))
            else:
                literals.append(self._literal(variable) * (1 if value else -1))
        return literals, integers

    def _result(self, fields: dict[str, Any]) -> Result:
        if "broken" in fields:
            fields["broken"] = tuple(map(Row._make, fields["broken"]))
        names: list[dict[Any, Any]] = [self.integers, self.names]
        return Result(**fields, _tokens=self._tokens, _names=ChainMap(*names))

    def to_file(self, path: FilePath) -> None:
        """Writes OPB for the `amk` command, with variable 7 as x7 and its name in a comment.

        A name that ends in .fzn gives FlatZinc, which can hold integers too.
        The file is compressed if its name ends in .gz, .bz2, .xz, .lzma or .zst.
        """
        self._model.write(os.fsencode(path), self._variable_names())

    def _variable_names(self) -> list[bytes]:
        by_number = {number: str(name).encode() for name, number in self.names.items()}
        return [by_number.get(number, b"") for number in range(1, max(by_number, default=0) + 1)]

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update({key: copy.copy(value) for key, value in vars(self).items()})
        return twin

    def __repr__(self) -> str:
        return f"<amk.{type(self).__name__} {self.name!r}: nv={self.nv}>"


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
