import copy
from typing import Any, Self

from amk import _core
from amk._model import Model
from amk._types import Question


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

    def _ask(self, question: Question, options: dict[str, Any]) -> dict[str, Any]:
        # A bound or other options make another formula, which is built for this question alone.
        if question.bound is not None or options.keys() - {"timeout"}:
            return super()._ask(question, options)
        return self._solver.ask(self._model, question, self._options | options)

    def close(self) -> None:
        """Ends the worker and frees its memory. Leaving a `with` block does the same."""
        self._solver.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
