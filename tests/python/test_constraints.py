"""Single constraints, held against brute force and against the command line."""

import itertools
import json
import operator
import random
from types import SimpleNamespace

import amk
import numpy as np
import pytest

RELATIONS = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "!=": operator.ne,
}


@pytest.fixture(scope="module")
def catalogue(command):
    return json.loads(command("list", "--json").stdout)


def satisfiable(clauses, true):
    """Plain DPLL, under the literals that are known to be true."""
    rest = [[lit for lit in c if -lit not in true] for c in clauses if true.isdisjoint(c)]
    return not rest or any(satisfiable(rest, {lit}) for lit in min(rest, key=len))


def assert_says(formula, terms, relation, bound, top_id):
    variables = sorted({abs(lit) for _, lit in terms})
    used = {abs(lit) for clause in formula for lit in clause}
    assert formula.auxvars == list(range(top_id + 1, formula.nv + 1))
    assert used <= {*variables, *formula.auxvars}
    for true in map(set, itertools.product(*((v, -v) for v in variables))):
        total = sum(weight for weight, lit in terms if lit in true)
        assert satisfiable(formula.clauses, true) == RELATIONS[relation](total, bound)


def test_counts_mean_what_they_say(catalogue):
    lits = [3, -7, 9, 3, 12]
    functions = {"<=": amk.at_most, ">=": amk.at_least, "==": amk.exactly}
    names = [None, *(one["name"] for one in catalogue["encodings"] if not one["max_k"])]
    for name, (relation, function), bound in itertools.product(
        names, functions.items(), range(-1, 7)
    ):
        formula = function(lits, bound, top_id=20, encoding=name)
        assert_says(formula, [(1, lit) for lit in lits], relation, bound, 20)


def test_weighted_sums_mean_what_they_say(catalogue):
    draw = random.Random(1)
    names = [None, *(one["name"] for one in catalogue["weighted_encodings"])]
    for name, relation, _ in itertools.product(names, RELATIONS, range(3)):
        terms = [(draw.randint(-9, 9), lit) for lit in draw.choices([2, -2, 5, -8, 9, 30], k=5)]
        bound = draw.randint(-6, 9)
        formula = amk.weighted_sum(terms, relation, bound, top_id=2**31 - 9999, encoding=name)
        assert_says(formula, terms, relation, bound, 2**31 - 9999)


def test_weights_may_stand_beside_the_literals():
    formula = amk.at_least([1, -2, 3], 6, top_id=3, weights=[3, 4, 5])
    assert_says(formula, [(3, 1), (4, -2), (5, 3)], ">=", 6, 3)


@pytest.mark.parametrize("n", [9, 2500])  # the larger is encoded in a thread
def test_lists_buffer_and_file_hold_the_command_lines_clauses(command, tmp_path, n):
    printed = command("encode", "-n", n, "--at-most", 4).stdout
    formula = amk.at_most(range(1, n + 1), 4, top_id=n)
    formula.to_file(tmp_path / "f.cnf")
    assert (tmp_path / "f.cnf").read_text() == printed
    words = [int(word) for word in printed.split()[4:]]
    assert [word for clause in formula.clauses for word in (*clause, 0)] == words
    flat = np.asarray(formula.flat)
    del formula
    assert (flat.tolist(), flat.dtype, flat.flags.writeable) == (words, np.int32, False)


def test_a_constraint_that_always_holds_has_no_clauses():
    formula = amk.at_most([4, 5], 2, top_id=9)
    assert (formula.clauses, formula.flat.tolist(), formula.nv) == ([], [], 9)


def test_any_iterable_of_integers_will_do():
    expected = amk.at_most([1, 2, 3, 4], 2).clauses
    for lits in (range(1, 5), iter([1, 2, 3, 4]), np.arange(1, 5, dtype=np.uint8), {1, 2, 3, 4}):
        assert amk.at_most(lits, np.int64(2), top_id=np.int32(4)).clauses == expected
    pairs = [(3, 1), (4, 2), (5, 3)]
    assert list(amk.weighted_sum(np.array(pairs), "<=", 8, 3)) == list(
        amk.weighted_sum(pairs, "<=", 8, 3)
    )


def test_any_object_with_a_top_is_a_pool():
    pool = SimpleNamespace(top=10)
    formula = amk.at_most(range(1, 6), 1, vpool=pool, encoding="Seq")
    assert (formula.auxvars[0], pool.top) == (11, formula.auxvars[-1])


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: amk.at_most([1, 0], 1), ValueError, "0 is not a literal"),
        (lambda: amk.at_most([1, -(2**31)], 1), ValueError, "limit of DIMACS"),
        (lambda: amk.at_most([1, 10**30], 1), ValueError, "must lie between"),
        (lambda: amk.at_most([1, 2.0], 1), TypeError, "a literal must be a whole number"),
        (lambda: amk.at_most([1, True], 1), TypeError, "not True"),
        (lambda: amk.at_most(np.ones((2, 2), int), 1), TypeError, "integer"),
        (lambda: amk.at_most(7, 1), TypeError, "not iterable"),
        (lambda: amk.at_most([1, 2], 1.5), TypeError, "the bound"),
        (lambda: amk.at_least(range(1, 13), 8), ValueError, "pass top_id=.* or vpool="),
        (lambda: amk.at_most(range(1, 9), 2, top_id=2**31 - 2), ValueError, "limit of DIMACS"),
        (lambda: amk.at_most([1, 2], 1, encoding="Best"), ValueError, "Totalizer"),
        (lambda: amk.at_most(range(1, 9), 2, encoding="Product"), ValueError, "at-most-one"),
        (lambda: amk.at_most(range(1, 101), 50, encoding="Naive"), ValueError, "the limit is"),
        (lambda: amk.at_most(range(1, 99), 9, max_literals=10), ValueError, "limit is 10 "),
        (lambda: amk.at_most([1, 2], 1, weights=[1]), ValueError, "1 weights for 2"),
        (lambda: amk.weighted_sum([(1.5, 1)], "<=", 1), TypeError, "a weight"),
        (lambda: amk.weighted_sum([1, 2], "<=", 1), TypeError, "a pair"),
        (lambda: amk.weighted_sum([(1, 1)], "=<", 1), ValueError, "unknown relation"),
        (lambda: amk.weighted_sum([(2, 1), (3, 2)], "!=", 2), ValueError, "pass top_id="),
        (lambda: amk.weighted_sum([(2**62, 1), (2**62 + 1, 2)], "<", 1), ValueError, "weights"),
    ],
)
def test_bad_input_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()
