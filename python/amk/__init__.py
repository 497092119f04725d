"""Cardinality and weighted constraints as clauses, and models to solve, optimise and race.

Literals are integers, as in DIMACS and PySAT. Bad input raises ValueError or TypeError.

>>> at_most([1, 2, 3], 1, encoding="Naive").clauses
[[-1, -2], [-1, -3], [-2, -3]]
"""

from amk import _core
from amk._bounds import IncrementalBound
from amk._constraints import at_least, at_most, exactly, weighted_sum
from amk._expressions import Boolean, Comparison, Expression, Integer
from amk._formula import Formula
from amk._hidato import solve_hidato
from amk._model import Model, read
from amk._race import Gain, Recommendation, compare
from amk._result import Explanation, Result, Row
from amk._solver import Solver

__all__ = [
    "Boolean",
    "Comparison",
    "Explanation",
    "Expression",
    "Formula",
    "Gain",
    "IncrementalBound",
    "Integer",
    "Model",
    "Recommendation",
    "Result",
    "Row",
    "Solver",
    "at_least",
    "at_most",
    "compare",
    "exactly",
    "read",
    "solve_hidato",
    "weighted_sum",
]
__version__ = _core.version
