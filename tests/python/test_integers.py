"""Models over integers, held against Python's own arithmetic."""

import copy
import itertools
import operator
import pickle
import random

import amk
import numpy as np
import pytest

RELATIONS = [operator.le, operator.lt, operator.ge, operator.gt, operator.eq, operator.ne]
DOMAINS = [range(-2, 3), [-3, 0, 4], range(4), [0, 1], [0, 1]]
# Each takes amk's variables, or their values.
FORMS = [
    lambda x, y, z, a, b: 2 * x - y + np.int64(3) * z,
    lambda x, y, z, a, b: 1 - (x + y) * z,
    lambda x, y, z, a, b: abs(x - y) + 2 * a,
    lambda x, y, z, a, b: sum([a, b, -a * 3]),
    lambda x, y, z, a, b: -b + a * x * x,
    lambda x, y, z, a, b: z - z + a * b,
]


def new_model():
    model = amk.Model()
    integers = [model.integer(-2, 2, "x"), model.integer_in(DOMAINS[1]), model.integer(0, 3)]
    return model, [*integers, model.boolean("a"), model.boolean()]


def all_solutions(model, variables):
    found = set()
    while (result := model.solve()).status == "sat":
        values = tuple(map(result.value, variables))
        found.add(values)
        model.add_clause([model.holds(x != one) for x, one in zip(variables, values, strict=True)])
    return found


@pytest.mark.parametrize("seed", range(20))
def test_optima_agree_with_brute_force(seed):
    draw, (model, variables) = random.Random(seed), new_model()
    rules = [(draw.choice(FORMS), draw.choice(RELATIONS), draw.randint(-1, 2)) for _ in range(3)]
    hard, guarded, soft = (
        lambda values, rule=rule: rule[1](rule[0](*values), rule[2]) for rule in rules
    )
    goal, sign = draw.choice(FORMS), draw.choice((1, -1))
    model.add(hard(variables))
    model.add(guarded(variables), only_if=draw.choice((operator.neg, operator.inv))(variables[4]))
    model.add(soft(variables), weight=3)
    (model.minimize if sign > 0 else model.maximize)(goal(*variables), 7)
    costs = {
        values: goal(*values) + 7 + (0 if soft(values) else 3 * sign)
        for values in itertools.product(*DOMAINS)
        if hard(values) and (values[4] or guarded(values))
    }
    best = pickle.loads(pickle.dumps(model)).optimize()
    assert best.status == ("optimal" if costs else "unsat")
    if costs:
        values = tuple(map(best.value, variables))
        assert best.cost == costs[values] == sign * min(sign * one for one in costs.values())
        assert best.value(goal(*variables)) == goal(*values)
        assert (best.value("x"), best.value("a")) == (values[0], values[3])


def apart(x, z):
    return x + 2 <= z or z + 1 <= x


@pytest.mark.parametrize(
    ("state", "truth"),
    [
        (lambda m, x, z: m.add_all_different([x, z - 1, 0]), lambda x, z: len({x, z - 1, 0}) == 3),
        (lambda m, x, z: m.add_table([x, z], [(1, 2), (9, 0)]), lambda x, z: (x, z) == (1, 2)),
        (lambda m, x, z: m.add_disjunctive([x, z], [2, 1]), apart),
        (lambda m, x, z: m.add_cumulative([x, z], [2, 1], [2, 2], 3), apart),
        (lambda m, x, z: m.add(m.element([3, z], x) == 3), lambda x, z: x == 0 or (x, z) == (1, 3)),
        (lambda m, x, z: m.add(m.minimum([x, z]) == 1), lambda x, z: min(x, z) == 1),
        (lambda m, x, z: m.add(m.maximum([x, z, 1]) == 1), lambda x, z: max(x, z) <= 1),
        (lambda m, x, z: m.add(m.quotient(z, x) == -1), lambda x, z: x and int(z / x) == -1),
        (lambda m, x, z: m.add(m.remainder(x, z) == -1), lambda x, z: x == -1 and z > 1),
        (lambda m, x, z: m.add(sum([]) >= 1), lambda x, z: False),
    ],
)
def test_each_rule_has_its_solutions(state, truth):
    model, (x, _, z, *_) = new_model()
    state(model, x, z)
    expected = {pair for pair in itertools.product(DOMAINS[0], DOMAINS[2]) if truth(*pair)}
    assert all_solutions(copy.copy(model), [x, z]) == expected


def test_booleans_alone_make_a_plain_model(tmp_path):
    model = amk.Model()
    items = [model.boolean() for _ in range(3000)]
    total = pickle.loads(pickle.dumps(sum(items)))
    model.add(total <= 1)
    model.add_clause([-items[0]])
    model.maximize(5 * items[0] + 2 * items[1] + ~items[2])
    model.to_file(tmp_path / "m.opb")
    assert amk.read(tmp_path / "m.opb").optimize().cost == 3


def test_a_files_integers_go_by_their_names(tmp_path):
    (tmp_path / "m.fzn").write_text("var 1..9: x :: output_var;\nsolve maximize x;\n")
    model = amk.read(tmp_path / "m.fzn")
    model.add(2 * model.integers["x"] <= 9)
    assert model.optimize().value("x") == 4


def late_variable(model, _):
    twin = copy.copy(model)
    twin.integer(0, 1)
    twin.add(model.integer(0, 1) >= 1)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda m, x: m.add(0 <= x <= 1), TypeError, "no truth value"),
        (lambda m, x: m.add(x == 1.5), TypeError, "float"),
        (lambda m, x: m.add(x), TypeError, "expected a comparison"),
        (lambda m, x: m.add(x <= 10**30), ValueError, "must lie between"),
        (lambda m, x: m.add_clause([x]), TypeError, "a literal"),
        (lambda m, x: m.add_table([x], [(1, 2)]), ValueError, "each tuple"),
        (lambda m, x: m.add_disjunctive([x], []), ValueError, "one duration"),
        (lambda m, x: m.element([], x), ValueError, "at least one value"),
        (lambda m, x: m.integer(1, 0), ValueError, "at least one value"),
        (lambda m, x: m.integer(0, 1, "a"), ValueError, "already"),
        (lambda m, x: new_model()[0].add(x >= 1), ValueError, "another model"),
        (late_variable, ValueError, "another model"),
        (lambda m, x: m.solve().value("y"), ValueError, "no variable is called"),
        (lambda m, x: m.solve().value(-m.boolean("a")), TypeError, "write ~b"),
    ],
)
def test_bad_input_is_named_and_rules_nothing_out(call, error, words):
    model, (x, *_) = new_model()
    with pytest.raises(error, match=words):
        call(model, x)
    model.minimize(x)
    assert model.optimize().cost == -2


def test_a_race_takes_a_model_with_integers():
    model = amk.Model()
    x, y = model.integer(0, 40, "x"), model.integer(0, 40, "y")
    model.add(3 * x + 5 * y <= 61)
    model.maximize(x * y)
    found = amk.compare(model, budget=1, optimize=True, integer=["Order", "Binary"])
    assert model.optimize(**found.options).cost == 60
