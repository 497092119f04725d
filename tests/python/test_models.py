"""Models, held against brute force."""

import gzip
import itertools
import operator
import random

import amk
import pytest

RELATIONS = {"<=": operator.le, ">": operator.gt, "==": operator.eq, "!=": operator.ne}
VARIABLES = 6
ASSIGNMENTS = [set(one) for one in itertools.product(*((v, -v) for v in range(1, VARIABLES + 1)))]


def total(terms, true):
    return sum(weight for weight, lit in terms if lit in true)


def random_model(seed):
    """A model, and a function that gives an assignment's cost, or None if it is no solution."""
    draw, model, rules = random.Random(seed), amk.Model(), []
    for _ in range(VARIABLES):
        model.variable()

    def literal():
        return draw.randint(1, VARIABLES) * draw.choice((1, -1))

    for _ in range(5):
        terms = [(draw.choice((1, 1, 2, 5, -3)), literal()) for _ in range(draw.randint(0, 4))]
        rule = (terms, draw.choice(list(RELATIONS)), draw.randint(0, 3))
        extra = draw.choice([{}, {"only_if": literal()}, {"weight": draw.randint(1, 9)}])
        model.add_linear(*rule, **extra)
        rules.append((*rule, extra))
    objective, sign = [(draw.randint(-9, 9), literal()) for _ in range(6)], draw.choice((1, -1))
    (model.minimize if sign > 0 else model.maximize)(objective, 7)

    def cost(true):
        value = total(objective, true) + 7
        for terms, relation, bound, extra in rules:
            if RELATIONS[relation](total(terms, true), bound) or -extra.get("only_if", 0) in true:
                continue
            if "weight" not in extra:
                return None
            value += sign * extra["weight"]
        return value

    return model, cost, sign


@pytest.mark.parametrize("seed", range(25))
def test_answers_agree_with_brute_force(seed, tmp_path):
    model, cost, sign = random_model(seed)
    costs = [value for value in map(cost, ASSIGNMENTS) if value is not None]
    found = []
    best = model.optimize(on_solution=found.append)
    model.to_file(tmp_path / "m.opb")
    if not costs:
        assert (best.status, model.solve().status, found) == ("unsat", "unsat", [])
        assert amk.read(tmp_path / "m.opb").solve().status == "unsat"
        return
    optimum = sign * min(sign * value for value in costs)
    assert (best.status, best.cost, best.bound) == ("optimal", optimum, optimum)
    assert [one.cost for one in found] == [cost(set(one.model)) for one in found]
    assert found[-1].cost == cost(set(best.model)) == optimum
    assert cost(set(model.solve().model)) is not None
    assert amk.read(tmp_path / "m.opb").optimize().cost == optimum
    for bound, status in [(optimum, "sat"), (optimum - sign, "unsat")]:
        plain = amk.Model()
        for clause in model.encode(bound=bound):
            plain.add_clause(clause)
        assert plain.solve().status == model.solve(bound=bound).status == status


def test_keywords_are_the_command_lines_flags(command, root):
    path = root / "examples/roster.opb"
    printed = command("encode", path, "--encoding=Seq", "--order=random", "--seed=5").stdout
    lines = [line.split() for line in printed.splitlines() if line[0] not in "cp"]
    formula = amk.read(path).encode(encoding="Seq", order="random", seed=5)
    assert formula.clauses == [[int(word) for word in line[:-1]] for line in lines]


def test_a_model_that_was_read_can_grow(tmp_path):
    path = tmp_path / "m.wbo.gz"
    path.write_bytes(gzip.compress(b"soft: 9 ;\n[5] +1 a +1 b >= 2 ;\n[4] +1 a b <= 0 ;\n"))
    model = amk.read(path)
    assert (model.names, model.optimize().cost) == ({"a": 1, "b": 2}, 4)
    model.add_clause([-model.variable("a"), model.variable("c")])
    model.add_clause([-3], weight=3)
    best = model.optimize()
    assert (best.cost, len(best.model)) == (5, 3)
    model.add_clause([], weight=4)
    assert model.optimize().status == "unsat"  # 9 is the top


def test_a_readers_remarks_are_warnings(tmp_path):
    (tmp_path / "m.cnf").write_text("p cnf 1 1\n1 0\n2 0\n")
    with pytest.warns(UserWarning, match="m.cnf"):
        assert amk.read(tmp_path / "m.cnf").solve().model == [1, 2]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda m: m.add_clause([3, 0]), ValueError, "0 is not a literal"),
        (lambda m: m.add_clause([3], weight=0.5), TypeError, "a weight"),
        (lambda m: m.add_clause([10**9]), ValueError, "variables, the limit"),
        (lambda m: m.minimize([(2**62, 3), (2**62, 4)]), ValueError, "objective"),
        (lambda m: m.solve(bound=1), ValueError, "needs an objective"),
        (lambda m: m.solve(solver="nothing"), ValueError, "unknown solver"),
        (lambda m: m.solve(timeout=-1), ValueError, "is not a time"),
        (lambda m: m.solve(encodng="Seq"), TypeError, "encodng"),
        (lambda m: m.solve(solver="false"), RuntimeError, "no answer"),
        (lambda m: m.encode(max_literals=1), ValueError, "limit"),
        (lambda m: m.encode(encoding="Native"), ValueError, "no formula"),
        (lambda m: m.solve().value(3), ValueError, "not a literal of the model"),
        (lambda m: m.to_file("/dev/full"), OSError, "No space left"),
        (lambda _: amk.read("missing\udcff.opb"), ValueError, "missing"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(call, error, words):
    model = amk.Model()
    model.add_clause([1, 2])
    with pytest.raises(error, match=words):
        call(model)
    assert (model.nv, model.optimize().cost) == (2, 0)


def test_hidato_is_one_call(command, root):
    assert amk.solve_hidato([[1, None], ["*", 3]]) == [[1, 2], ["*", 3]]
    assert amk.solve_hidato([[1, 2], [0, 4], ["*", 5]], blank=0) == [[1, 2], [3, 4], ["*", 5]]
    assert amk.solve_hidato("1 * 2", encoding="Int") is None
    path = root / "examples/hidato.txt"
    rows = [" ".join(map(str, row)) for row in amk.solve_hidato(path)]
    assert rows == command("hidato", "solve", path).stdout.splitlines()
    with pytest.raises(ValueError, match="<puzzle>:1:3"):
        amk.solve_hidato("1 @")
    with pytest.raises(TimeoutError):
        amk.solve_hidato([[None] * 100] * 100, timeout=0.01)
