"""What docs/python.md calls the same as in PySAT, held against PySAT."""

import itertools
from decimal import Decimal

import amk
import pytest
from pysat.card import CardEnc, EncType
from pysat.examples.rc2 import RC2
from pysat.formula import CNF, WCNF, IDPool, WCNFPlus
from pysat.pb import PBEnc
from pysat.solvers import Solver

LITS = [2, -3, 5, 7, -8, 9]
WEIGHTS = [3, 1, 4, 1, 5, 9]
CALLS = {"atmost": amk.at_most, "atleast": amk.at_least, "equals": amk.exactly}
ENCODINGS = {"seqcounter": "Seq", "totalizer": "Totalizer", "cardnetwrk": "CardNetwork"}


def solutions(clauses, lits=LITS):
    with Solver(bootstrap_with=clauses) as solver:
        choices = itertools.product(*((lit, -lit) for lit in lits))
        return [choice for choice in choices if solver.solve(assumptions=choice)]


def variables(formula):
    return {abs(lit) for clause in formula.clauses for lit in clause}


@pytest.mark.parametrize("call", CALLS)
def test_constraints_have_the_same_solutions(call):
    for (theirs, ours), bound in itertools.product(ENCODINGS.items(), range(7)):
        expected = getattr(CardEnc, call)(LITS, bound, 10, encoding=getattr(EncType, theirs))
        assert solutions(CALLS[call](LITS, bound, 10, encoding=ours)) == solutions(expected)
    for bound in range(0, 24, 3):
        expected = getattr(PBEnc, call)(LITS, WEIGHTS, bound, 10)
        assert solutions(CALLS[call](LITS, bound, 10, weights=WEIGHTS)) == solutions(expected)


@pytest.mark.parametrize("top_id", [0, 4, 9, 30])
def test_new_variables_follow_top_id_and_the_literals(top_id):
    ours, theirs = amk.at_most(LITS, 2, top_id, encoding="Seq"), CardEnc.atmost(LITS, 2, top_id)
    for formula in (ours, theirs):
        new = variables(formula) - set(map(abs, LITS))
        assert (min(new), max(new)) == (max(top_id, 9) + 1, formula.nv)


@pytest.mark.parametrize("start", [1, 10, 15])
@pytest.mark.parametrize("occupied", [[], [[1, 9]], [[12, 20], [14, 16], [23, 23]], [[500, 600]]])
def test_a_pool_hands_out_what_it_would_to_pysat(start, occupied):
    pool, twin = (IDPool(start, occupied=list(occupied)) for _ in range(2))
    formula = amk.at_most(LITS, 2, vpool=pool, encoding="Seq")
    theirs = CardEnc.atmost(LITS, 2, vpool=twin)
    expected = sorted(variables(theirs) - set(map(abs, LITS)))
    expected += [twin.id() for _ in range(30)]
    used = [*formula.auxvars, pool.id("next")]
    assert used == expected[: len(used)]
    assert variables(formula) == {*map(abs, LITS), *formula.auxvars}
    assert solutions(formula) == solutions(theirs)


def test_constraints_that_share_a_pool_share_no_new_variable():
    first = list(range(1, 13))
    pool, both = IDPool(), CNF()
    for lits in (first, first[:6] + [-v for v in first[6:]]):
        both.extend(amk.at_least(lits, 8, vpool=pool).clauses)
    # 6 of the first half and 2 to 4 of the second, or 5 and 3.
    assert len(solutions(both, first)) == (15 + 20 + 15) + 6 * 20
    assert both.nv == pool.top


@pytest.mark.parametrize("name", ["cadical153", "cadical195", "cadical300", "glucose4", "m22"])
def test_solvers_take_a_bound_that_cannot_be_met(name):
    with Solver(name=name, bootstrap_with=amk.at_least([1, 2], 3)) as solver:
        assert not solver.solve()


@pytest.mark.parametrize("ending", ["", ".gz", ".bz2", ".xz", ".lzma"])
def test_each_reads_the_others_files(tmp_path, ending):
    path = tmp_path / f"f.cnf{ending}"
    formula = amk.at_most(LITS, 2, 9, encoding="Seq")
    formula.to_file(path)
    read = CNF(from_file=str(path))
    assert (read.clauses, read.nv) == (formula.clauses, formula.nv)
    read.to_file(str(path))
    assert amk.read(path).encode(encoding="Seq").clauses == formula.clauses


def test_a_solution_is_spelled_as_get_model_gives_it():
    model, clauses = amk.Model(), [[-1], [2], [1, -3]]
    for clause in clauses:
        model.add_clause(clause)
    with Solver(bootstrap_with=clauses) as solver:
        assert solver.solve() and solver.get_model() == model.solve().model


@pytest.mark.parametrize("style", ["legacy", "mse22"])
@pytest.mark.parametrize("kind", [WCNF, WCNFPlus])
def test_maxsat_files_have_the_same_optimum(tmp_path, style, kind):
    formula = kind()
    formula.append([-1, -2])
    for lit, weight in enumerate(["2.5", "1.25", "0.75", "1E-7"], 1):
        formula.append([lit], weight=Decimal(weight))
    if kind is WCNFPlus:
        formula.append([[1, 3, 4], 2], is_atmost=True)
    with (tmp_path / "m").open("w") as file:
        formula.to_fp(file, format=style)
    with RC2(formula, solver="gluecard4") as peer:
        peer.compute()
        assert amk.read(tmp_path / "m").optimize().cost == peer.cost
