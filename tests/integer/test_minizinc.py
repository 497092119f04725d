"""amk as MiniZinc's solver, beside Gecode on MiniZinc's own decompositions."""

import subprocess
from itertools import pairwise

import pytest

pytestmark = pytest.mark.system

MODELS = {
    "queens": """array[1..6] of var 1..6: q;
        constraint all_different(q) /\\ all_different([q[i] + i | i in 1..6])
            /\\ all_different([q[i] - i | i in 1..6]);""",
    "circuit": "array[2..6] of var 1..7: next; constraint circuit(next);",
    "inverse": "array[1..3] of var 0..5: f; array[2..4] of var 0..5: g; constraint inverse(f, g);",
    "regular": """array[1..5] of var 0..3: w;
        constraint regular(w, 3, 2, [|1, 2 | 1, 3 | 1, 0|], 1, {1, 3});""",
    "table": """array[1..3] of var 0..3: x;
        constraint table(x[1..2], [|0, 1 | 1, 1 | 3, 4 | 2, 0|]) /\\ x[3] > x[1];""",
    "cumulative": """array[1..3] of var 0..2: s; var 0..2: d; var 1..2: r; var 2..3: c;
        constraint cumulative(s, [2, d, 1], [1, 2, r], c);""",
    "disjunctive": """array[1..3] of var 0..3: s; var 0..2: d;
        constraint disjunctive(s, [2, d, 1]);""",
    "strict": """array[1..3] of var 0..3: s; var 0..2: d;
        constraint disjunctive_strict(s, [2, d, 1]);""",
    "conditions": """var -3..3: x; var -3..3: y; var 0..2: z;
        constraint x + 2 * y <= z \\/ x - y = 2 * z \\/ not all_different([x, y, z]);
        constraint [|1, 2, 3 | 4, 0, 6|][z, y] > x;""",
}


@pytest.fixture
def minizinc(build):
    def run(*arguments, solver=("--solver", build / "amk.msc")):
        command = ["minizinc", *solver, *arguments]
        return subprocess.check_output(list(map(str, command)), text=True, timeout=120)

    return run


@pytest.mark.parametrize("name", MODELS)
def test_all_solutions_are_gecodes(minizinc, tmp_path, name):
    model = tmp_path / "m.mzn"
    model.write_text(f'include "globals.mzn";\n{MODELS[name]}\nsolve satisfy;\n')
    expected = minizinc("-a", model, solver=("--solver", "gecode", "-G", "std")).split("-" * 10)
    assert len(expected) > 3
    encodings = ["Auto", "Direct", "Order", "Binary", "MixedRadix"]
    for encoding in encodings if name in ("queens", "cumulative") else encodings[:1]:
        found = minizinc("-a", "--non-unique", "--integer", encoding, model).split("-" * 10)
        assert sorted(map(str.strip, found)) == sorted(map(str.strip, expected))


def test_the_standard_flags(minizinc, tmp_path):
    model = tmp_path / "golomb.mzn"
    model.write_text("""include "globals.mzn";
        array[1..6] of var 0..40: mark;
        constraint strictly_increasing(mark);
        constraint all_different([mark[j] - mark[i] | i, j in 1..6 where i < j]);
        solve minimize mark[6];
        output ["length \\(mark[6])\\n"];""")
    assert minizinc(model) == "length 17\n----------\n==========\n"
    output = minizinc("-i", "-f", "-s", "-t", 60000, "-r", 7, "-p", 2, model)
    assert "length 17\n----------\n==========\n" in output
    assert "%%%mzn-stat: objective=17\n" in output


def test_the_hidato_example(minizinc, root):
    numbers = list(map(int, minizinc(root / "examples/hidato.mzn").split()[:25]))
    places = [divmod(numbers.index(number), 5) for number in range(1, 26)]
    steps = pairwise(places)
    assert all(max(abs(r - s), abs(c - d)) == 1 for (r, c), (s, d) in steps)
