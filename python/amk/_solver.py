import copy
from collections.abc import Callable
from typing import Any, Self

from amk import _core
from amk._model import Model


class Solver(Model):
    """A copy of a model, with a solver that keeps its formula and what it has learned.

    It has all of `Model`'s methods, and what they add counts from the next question on. The
    options are those of `Model.optimize`; a question may have a `timeout` of its own. The solver
    lives in a worker process. If a limit, Ctrl-C or a crash ends that, the next question starts
    another.
    """

    def __init__(self, model: Model | None = None, **options: Any) -> None:
        if "threads" in options:
            raise TypeError("a Solver keeps one solver; give threads= to solve() or optimize()")
        super().__init__()
        if model is not None:
            vars(self).update(vars(copy.copy(model)))
        self._options = options
        self._solver = _core.Solver()

    def _ask(
        self,
        question: tuple[object, ...],
        bound: object,
        tell: Callable[[dict[str, Any]], object] | None,
        options: dict[str, Any],
    ) -> dict[str, Any]:
        # A bound or other options make another formula, which is built for this question alone.
        if bound is not None or options.keys() - {"timeout"}:
            return super()._ask(question, bound, tell, options)
        options = self._with_defaults(options)
        timeout, names = options.get("timeout"), self._variable_names
        return self._solver.ask(self._model, question, timeout, tell, names, options)

    def _with_defaults(self, options: dict[str, Any]) -> dict[str, Any]:
        return self._options | options

    def close(self) -> None:
        """Ends the worker and frees its memory. Leaving a `with` block does the same."""
        self._solver.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<amk.Solver {self.name!r}: nv={self.nv}>"
