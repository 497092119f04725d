"""`amk optimize` and `--bound`, as a user runs them."""

import itertools
import random
import signal
import subprocess

import pytest

OPTIMUM, SATISFIABLE, UNSATISFIABLE = 30, 10, 20


def lines_of(kind, output):
    return [line[2:] for line in output.splitlines() if line.startswith(kind + " ")]


def model_file(tmp_path, name, text):
    path = tmp_path / name
    path.write_text(text)
    return path


@pytest.mark.parametrize("flags", [(), ("--strategy=Descend",), ("--encoding=Native",)])
@pytest.mark.parametrize(
    ("name", "text", "cost", "values"),
    [
        ("a.opb", "min: 3 ~x1 2 x2 ;\n1 x1 1 x2 >= 1 ;\n1 x1 <= 0 ;\n", 5, "-x1 x2"),
        ("a.opb", "max: 3 x1 2 x2 ;\n1 x1 1 x2 <= 1 ;\n", 3, "x1 -x2"),
        ("a.opb", "min: -2 a b +1 c ;\n1 a 1 c != 1 ;\n", -1, "a b c"),
        ("a.opb", f"max: {2**62} x1 {2**61} x2 ;\n1 x1 1 x2 = 1 ;\n", 2**62, "x1 -x2"),
        ("a.wbo", "soft: 9 ;\n[4] 1 x1 >= 1 ;\n[3] 2 ~x1 1 x2 = 3 ;\n1 x2 <= 0 ;\n", 3, "x1 -x2"),
        ("a.wcnf", "h 1 0\n4 0\n2 -1 0\n", 6, "1"),
        ("a.wcnf", "h 1 0\n-3 -1 0\n", -3, "1"),
        ("a.wcnf", "h 1 0\nh -2 0\n", 0, "10"),
        ("a.wcnf", "5 1 0\n2 -1 0\n1 -1 -2 0\n", 2, "10"),
    ],
)
def test_the_optimum_has_the_files_own_terms(amk, tmp_path, name, text, cost, values, flags):
    output = amk("optimize", model_file(tmp_path, name, text), *flags, status=OPTIMUM).stdout
    assert lines_of("o", output)[-1] == str(cost)
    assert (lines_of("s", output), lines_of("v", output)) == (["OPTIMUM FOUND"], [values])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.wcnf", "h 1 0\nh -1 0\n2 1 0\n"),
        ("a.wbo", "soft: 2 ;\n[2] 1 x1 >= 1 ;\n1 x1 <= 0 ;\n"),
    ],
)
def test_no_solution_has_no_cost(amk, tmp_path, name, text):
    model = model_file(tmp_path, name, text)
    for command in ("optimize", "solve"):
        assert amk(command, model, status=UNSATISFIABLE).stdout == "s UNSATISFIABLE\n"


@pytest.mark.parametrize("flags", [(), ("--weighted=Bdd",), ("--encoding=Native",)])
@pytest.mark.parametrize("unit", [1, 10**15])
def test_a_bound_is_that_cost_or_better(amk, tmp_path, flags, unit):
    text = f"max: 4 a 5 b 6 c ;\n{3 * unit} a {4 * unit} b {5 * unit + 1} c <= {8 * unit + 1} ;\n"
    model = model_file(tmp_path, "a.opb", text)
    best = amk("solve", model, "--bound=10", *flags, status=SATISFIABLE)
    assert (lines_of("v", best.stdout), best.stderr) == (["a -b c"], "")
    amk("solve", model, "--bound=11", *flags, status=UNSATISFIABLE)
    assert "amk optimize" in amk("solve", model, *flags, status=SATISFIABLE).stderr


def test_native_is_written_as_smt_lib(amk, tmp_path):
    model = model_file(tmp_path, "a.opb", "-3 a 4 ~b >= -1 ;\n")
    script = amk("encode", model, "--encoding=Native").stdout
    assert "(assert (<= (- 1) (+ 0 (ite v1 (- 3) 0) (ite (not v2) 4 0))))" in script


def test_encode_passes_on_the_variables_to_show(amk, tmp_path):
    model = model_file(tmp_path, "a.knf", "p knf 4 1\nc p show 1 3 0\nk 2 1 2 3 4 0\n")
    assert "c p show 1 3 0" in amk("encode", model).stdout.splitlines()


@pytest.fixture
def hard(tmp_path):
    """Random wishes in pairs, far too many for a proof, with the cost of any values."""
    rng = random.Random(1)
    pairs = rng.sample(list(itertools.combinations(range(1, 201), 2)), 3000)
    wishes = [
        (rng.randint(1, 9), a * rng.choice((1, -1)), b * rng.choice((1, -1))) for a, b in pairs
    ]

    def cost(bits):
        is_false = {
            sign * n: (bit == "0") == (sign > 0)
            for n, bit in enumerate(bits, 1)
            for sign in (1, -1)
        }
        return sum(weight for weight, a, b in wishes if is_false[a] and is_false[b])

    return model_file(
        tmp_path, "hard.wcnf", "".join(f"{w} {a} {b} 0\n" for w, a, b in wishes)
    ), cost


def assert_best_so_far(output, cost):
    costs = list(map(int, lines_of("o", output)))
    assert costs == sorted(set(costs), reverse=True)
    assert lines_of("s", output) == ["SATISFIABLE"]
    assert cost(lines_of("v", output)[0]) == costs[-1]
    assert 0 <= int(lines_of("c lower", output.replace("lower bound", "lower"))[0][6:]) < costs[-1]


@pytest.mark.parametrize("limit", [("--timeout=1",), ("--memory=16M", "--timeout=5")])
def test_a_limit_gives_the_best_so_far(amk, hard, limit):
    model, cost = hard
    assert_best_so_far(amk("optimize", model, *limit, status=SATISFIABLE).stdout, cost)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_gives_the_best_so_far(amk, hard, number):
    model, cost = hard
    with subprocess.Popen([amk.path, "optimize", model], stdout=subprocess.PIPE, text=True) as run:
        first = run.stdout.readline()
        run.send_signal(number)
        assert_best_so_far(first + run.stdout.read(), cost)
    assert run.returncode == SATISFIABLE


def test_what_cannot_work_is_refused_with_the_reason(amk, tmp_path):
    terms = " ".join(f"{10**9 + 7919 * number**3} x{number}" for number in range(1, 61))
    some = " ".join(f"1 x{number}" for number in range(1, 61))
    model = model_file(tmp_path, "a.opb", f"min: {terms} ;\n{some} >= 30 ;\n")
    descend = ("--strategy=Descend", "--objective=GenTotalizer", "--max-literals=1000000")
    assert "--objective" in amk("optimize", model, *descend, status=3).stderr
    assert (
        "cores" in amk("optimize", model, "--strategy=Cores", "--solver=minisat", status=2).stderr
    )


def test_verbose_says_what_auto_chose(amk, tmp_path):
    edges = "".join(f"{a} {a % 41 + 1} 0\n" for a in range(1, 42))
    model = model_file(
        tmp_path, "a.cnfp", f"p cnf+ 41 42\n{edges}{' '.join(map(str, range(1, 42)))} <= 20\n"
    )
    said = amk("solve", model, "--verbose", status=UNSATISFIABLE).stdout
    assert "probe: a count of at most 20 of 41 literals cannot hold" in said
