"""FlatZinc files, as amk's own commands take them."""

import itertools
import json
import operator
import re
import subprocess

import pytest

ENCODINGS = ["Auto", "Direct", "Order", "Binary", "MixedRadix"]
# 3 x - 2 y is largest at x = 9, y = -3 alone.
PROFIT = """
var -3..9: x :: output_var;
var {-3, 0, 5}: y :: output_var;
var int: profit :: output_var;
constraint int_lin_eq([3, -2, -1], [x, y, profit], 0);
constraint int_ne(x, y);
solve maximize profit;
"""


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "m.fzn").write_text(text)
        return tmp_path / "m.fzn"

    return save


def values_in(output):
    return " ".join(re.findall(r"(?m)^v (.*)", output))


def test_the_list_names_the_encodings(amk):
    listed = json.loads(amk("list", "--json").stdout)["integer_encodings"]
    assert [entry["name"] for entry in listed] == ENCODINGS[1:]


@pytest.mark.parametrize("flags", [f"--integer={name}" for name in ENCODINGS])
def test_optimize_and_bound(amk, saved, root, flags):
    output = amk("optimize", saved(PROFIT), flags, status=30).stdout
    assert re.findall(r"(?m)^o (.*)", output)[-1] == "33"
    assert values_in(output) == "x=9 y=-3 profit=33"
    output = amk("solve", saved(PROFIT), flags, "--bound", 33, status=10).stdout
    assert values_in(output) == "x=9 y=-3 profit=33"
    amk("solve", saved(PROFIT), flags, "--bound", 34, status=20)
    output = amk("optimize", root / "examples/jobs.fzn", flags, status=30).stdout
    assert values_in(output) == "drill=0 paint=4 pack=7 end=9"


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_the_comments_of_a_formula_read_its_integers_back(amk, saved, tmp_path, encoding):
    formula = amk("encode", saved(PROFIT), "--integer", encoding, "--bound", 33).stdout
    (tmp_path / "f.cnf").write_text(formula)
    true = set(values_in(amk("solve", tmp_path / "f.cnf", status=10).stdout).split())
    read = {
        name: int(constant)
        + sum(int(weight) for weight, x in re.findall(r"\+ (\d+)\[(-?\d+)\]", terms) if x in true)
        for name, constant, terms in re.findall(r"(?m)^c int (\S+) = (-?\d+)(.*)", formula)
    }
    assert read == {"x": 9, "y": -3, "profit": 33}


def test_arrays_booleans_and_sets_are_printed(amk, saved):
    model = saved("""
        predicate unused(array [int] of var int: x);
        array [1..2] of float: ignored = [1.5, -2e3];
        var bool: b :: output_var :: mzn_path("a \\" ) ;");
        var set of 2..3: s :: output_var;
        var 0x0..0o17: x;
        var 4..9: y = x;
        array [1..2] of var int: q :: output_array([0..0, 1..2]) = [x, 7];
        constraint int_le(q[1], 4) :: domain;
        constraint set_eq(s, {3});
        constraint set_in_reif(2, s, b);
        solve :: seq_search([int_search(q, first_fail, indomain_min, complete)]) satisfy;
    """)
    assert values_in(amk("solve", model, status=10).stdout) == "-b -s{2} s{3} q[0,1]=4 q[0,2]=7"
    assert amk("flatzinc", "-a", model).stdout == (
        "b = false;\ns = {3};\nq = array2d(0..0, 1..2, [4, 7]);\n----------\n==========\n"
    )


def test_a_width_of_a_billion(amk, saved):
    model = saved("""
        var 0..1000000000: x :: output_var;
        var 0..1000000000: y :: output_var;
        constraint int_mod(x, 1000, 7);
        constraint int_lin_le([1, -1], [x, y], -123456789);
        solve maximize x;
    """)
    assert "x=876543007 " in amk("optimize", model, status=30).stdout
    assert re.search(r"'x' has \d+ values", amk("solve", model, "--integer=Order", status=3).stderr)


def test_every_solution_once_and_a_limit(amk, saved):
    model = saved("""
        var 1..3: x :: output_var;
        var 1..3: y :: output_var;
        var 1..9: hidden;
        constraint int_lt(x, y);
        solve satisfy;
    """)
    output = amk("flatzinc", "-a", model).stdout
    pairs = re.findall(r"x = (\d);\ny = (\d);", output)
    assert sorted(pairs) == list(itertools.combinations("123", 2))
    assert output.endswith("==========\n")
    output = amk("flatzinc", "-n", 2, model).stdout
    assert (output.count("----------"), output.count("=====")) == (2, 0)
    assert "--json" in amk("flatzinc", "--json", model, status=2).stderr


@pytest.mark.parametrize(
    ("text", "status", "message"),
    [
        ("var 0.0..1.0: share; solve satisfy;", 2, "m.fzn:1:1: 'share': it is a float"),
        ("var int: x; constraint int_le(0, x); solve satisfy;", 2, "'x' has no upper bound"),
        ("var set of int: s; solve satisfy;", 2, "'s': a set needs a range"),
        ("var 1..2: x;\nconstraint gecode_x(x); solve satisfy;", 2, ":2:1: gecode_x: amk has no"),
        ("constraint int_le(x, 1); solve satisfy;", 2, "'x' is not declared"),
        ("var 1..2: x; constraint int_le(x); solve satisfy;", 2, "it takes 2 arguments"),
        ("var 1..2: x; constraint int_lin_le([1, 2], [x], 1); solve satisfy;", 2, "differ in"),
        ("var 1..2: x; constraint bool_not(x, true); solve satisfy;", 2, "expected a Boolean"),
        ("var 1..2: x;", 2, "expected a solve item"),
        ("var 1..99999999999999999999: x; solve satisfy;", 3, "past 10^18"),
        ("var set of 1..1000000000: s; solve satisfy;", 3, "'s': the model's sets have over"),
    ],
)
def test_bad_input_is_named(amk, saved, text, status, message):
    assert message in amk("solve", saved(text), status=status).stderr


VARIABLES = {
    **dict.fromkeys("pqr", "bool"),
    **{"x": "-3..3", "y": "{-2, 0, 1, 3}", "z": "-4..6"},
    **{"s": "set of 1..3", "t": "set of {0, 2, 3}", "u": "set of 1..3"},
}
REIFIABLE = """
    int_eq(x,y) int_ne(x,y) int_le(1,y) int_lt(x,y) int_lin_eq([2,-1,1],[x,y,z],1)
    int_lin_ne([2,-1,1],[x,y,z],1) int_lin_le([2,-3,1],[x,y,z],1) bool_eq(p,q) bool_le(p,q)
    bool_lt(p,q) bool_clause([p],[q]) set_in(x,{1,3}) set_in(x,s) set_eq(s,t) set_ne(s,t)
    set_subset(s,t) set_superset(s,t)
"""
PLAIN = """
    int_plus(x,y,z) int_abs(x,z) int_min(x,y,z) int_max(x,y,z) int_times(x,y,z) int_div(z,y,x)
    int_mod(z,y,x) array_int_minimum(z,[x,y,2]) array_int_maximum(z,[x,y,2]) bool2int(p,x)
    array_int_element(x,[5,-1],z) array_var_int_element(x,[y,2,y],z) bool_not(p,q) bool_xor(p,q,r)
    array_bool_element(x,[true,false],p) array_var_bool_element(x,[q,r],p) bool_and(p,q,r)
    bool_or(p,q,r) array_bool_and([p,q],r) array_bool_or([p,q],r) array_bool_xor([p,q,r])
    bool_lin_eq([2,3],[p,q],z) bool_lin_le([2,-3],[p,q],-1) set_card(s,x) set_union(s,t,u)
    set_intersect(s,t,u) set_diff(s,t,u) set_symdiff(s,t,u) array_set_element(x,[{1},2..3],s)
    array_var_set_element(x,[s,t],u)
"""
REIFIED = [call.replace("(", "_reif(")[:-1] + ",r)" for call in REIFIABLE.split()]


def solutions_in(output):
    """Gecode writes a set of consecutive numbers as a range."""

    def listed(match):
        return "{" + ",".join(map(str, range(int(match[1]), int(match[2]) + 1))) + "}"

    text = re.sub(r"(-?\d+)\.\.(-?\d+)", listed, output).replace(" ", "")
    return sorted(sorted(solution.split()) for solution in text.split("----------"))


def model_of(call):
    used = sorted(set(re.findall(r"\b[p-z]\b", call)))
    declared = "".join(f"var {VARIABLES[name]}: {name} :: output_var;\n" for name in used)
    return f"{declared}constraint {call};\nsolve satisfy;\n"


@pytest.mark.system
@pytest.mark.parametrize("call", (REIFIABLE + PLAIN).split() + REIFIED)
def test_each_builtin_has_gecodes_solutions(amk, saved, call):
    model = saved(model_of(call))
    expected = subprocess.check_output(["fzn-gecode", "-a", model], text=True)
    assert solutions_in(amk("flatzinc", "-a", model).stdout) == solutions_in(expected)


@pytest.mark.parametrize("relation", ["le", "lt"])
def test_sets_compare_as_sorted_lists(amk, saved, relation):
    """That is MiniZinc's order. Gecode has another."""
    output = amk("flatzinc", "-a", saved(model_of(f"set_{relation}_reif(s,t,r)"))).stdout
    found = re.findall(r"r = (\w+);\ns = {(.*)};\nt = {(.*)};", output)
    assert len(found) == 8 * 8
    for holds, *sets in found:
        lists = [re.findall(r"\d", text) for text in sets]
        assert (holds == "true") == getattr(operator, relation)(*lists)


def test_powers(amk, saved):
    output = amk("flatzinc", "-a", saved(model_of("int_pow(x,y,z)"))).stdout
    found = re.findall(r"x = (.*);\ny = (.*);\nz = (.*);", output)
    powers = [(x, y, int(x**y)) for x in range(-3, 4) for y in (-2, 0, 1, 3) if x or y >= 0]
    expected = [one for one in powers if -4 <= one[2] <= 6]
    assert sorted(tuple(map(int, one)) for one in found) == expected


def test_a_race_varies_the_encoding_of_integers(amk, root, tmp_path, no_report):
    flags = ["--integer", "Order,Binary", "--encoding", "Auto", "--budget", 3]
    amk("compare", root / "examples/jobs.fzn", *flags, "-o", tmp_path / "race")
    results = (tmp_path / "race/results.json").read_text()
    assert "/Auto+integer=Order/" in results and "/Auto+integer=Binary/" in results


def test_verify_and_size(amk):
    assert re.search(r"integer/Order +right", amk("verify", "--integer", "Order", "-n", 1).stdout)
    # Each of x and y has 9 bounds in a chain, and one literal is always true.
    flags = ["--weights", "1,-1", "--largest", 9, "--at-most", 0, "--integer", "Order", "--json"]
    size = json.loads(amk("size", *flags).stdout)
    assert (size["aux_vars"], size["clauses"]) == (2 * 9 + 1, 2 * 8 + 9 + 1)


def test_a_loose_horizon_is_searched_from_below(amk, saved):
    """Tightening cannot see that the three jobs share a machine, so the first caps are too low."""
    lengths = {"a": 40, "b": 70, "c": 90}
    lines = [f"var 0..1000000: {name};" for name in [*lengths, "end"]]
    for job, length in lengths.items():
        lines.append(f"constraint int_lin_le([1, -1], [{job}, end], -{length});")
    for x, y in itertools.combinations(lengths, 2):
        lines += [
            f"var bool: {x}{y}; var bool: {y}{x}; constraint bool_not({x}{y}, {y}{x});",
            f"constraint int_lin_le_imp([1, -1], [{x}, {y}], -{lengths[x]}, {x}{y});",
            f"constraint int_lin_le_imp([1, -1], [{y}, {x}], -{lengths[y]}, {y}{x});",
        ]
    model = saved("\n".join([*lines, "solve minimize end;"]))
    output = amk("optimize", model, "--verbose", status=30).stdout
    assert output.count("c window:") > 1
    assert re.findall(r"(?m)^o (.*)", output)[-1] == str(sum(lengths.values()))
