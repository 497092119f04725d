"""amk explain, and --solutions, --assume, --hint, --broken and --json."""

import json

import pytest

CHOICE = 'min: +3 a +2 b +4 "c d" ;\n@two +1 a +1 b +1 "c d" >= 2 ;\n'
SUMS = """var 1..3: x :: output_var;
var 1..3: y :: output_var;
var 0..9: hidden;
constraint int_lt(x, y);
solve maximize y;
"""


@pytest.fixture
def saved(tmp_path):
    def save(text, name="model.opb"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return save


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_conflict_has_labels_lines_and_texts(amk, root):
    path = root / "examples/ward.opb"
    assert "amk explain" in amk("solve", path, status=20).stderr
    (answer,) = objects(amk("explain", path, "--json", status=20))
    labels = [row["label"] for row in answer["constraints"]]
    assert answer["minimal"] and labels == ["senior_tue", "senior_wed", "rest_bo_tue", "leave_ann"]
    lines = path.read_text().splitlines()
    for row in answer["constraints"]:
        assert lines[row["line"] - 1] == f"@{row['label']} {row['text']} ;"
    (dropped,) = objects(amk("explain", path, "--json", "--drop", status=20))[0]["constraints"]
    assert dropped in answer["constraints"]


def test_a_bound_is_explained_and_a_solution_is_printed(amk, saved):
    assert "line 2, two: " in amk("explain", saved(CHOICE), "--bound", 4, status=20).stdout
    assert "without any" in amk("explain", saved(CHOICE), "--bound", -1, status=20).stdout
    assert "\nv a b -" in amk("explain", saved(CHOICE), "--bound", 5, status=10).stdout


def test_too_few_people_are_found_by_adding_rows_up(amk, saved):
    people, shifts = range(19), range(20)
    rows = [" ".join(f"+1 p{p}s{s}" for p in people) + " >= 1 ;" for s in shifts]
    rows += [" ".join(f"+1 p{p}s{s}" for s in shifts) + " <= 1 ;" for p in people]
    path = saved("\n".join([*rows, "+1 idle >= 1 ;\n"]))
    (answer,) = objects(amk("explain", path, "--json", status=20))
    assert answer["minimal"] and len(answer["constraints"]) == len(rows)


def test_a_conflict_that_was_stopped_early_says_so(amk, saved):
    # Adding the rows up refutes them at once. Without enough of the last ones, a hole seems to
    # take one and a half pigeons, and only a search of years shows that it does not.
    pigeons, holes = range(30), range(29)
    rows = [" ".join(f"+1 p{p}h{h}" for h in holes) + " >= 1 ;" for p in pigeons]
    rows += [" ".join(f"+2 p{p}h{h}" for p in pigeons) + f" +1 spare{h} <= 3 ;" for h in holes]
    rows += [f"+1 spare{h} >= 1 ;" for h in holes]
    path = saved("\n".join([*rows, ""]))
    (answer,) = objects(amk("explain", path, "--json", "--timeout", 2, status=20))
    assert not answer["minimal"] and 59 <= len(answer["constraints"]) <= len(rows)


def test_an_integer_that_loses_its_bounds_with_a_row(amk, saved):
    rows = ["int_le(0, x)", "int_le(x, 9)", "int_le(x, y)", "int_le(y, 3)", "int_le(5, x)"]
    text = "var int: x;\nvar int: y;\n" + "".join(f"constraint {row};\n" for row in rows)
    path = saved(text + "solve satisfy;\n", "model.fzn")
    (answer,) = objects(amk("explain", path, "--json", status=20))
    assert [row["line"] for row in answer["constraints"]] == [5, 6, 7] and answer["minimal"]


def test_a_flatzinc_constraint_is_named_once_and_as_it_is_written(amk, saved):
    rows = ["bool_xor(a, b)", "set_in(x, s)", "bool_eq(a,  b) :: domain", "set_card(s, 0)"]
    head = "var bool: a;\nvar bool: b;\nvar 1..3: x;\nvar set of 1..3: s;\n"

    def explained(rows, *flags):
        text = head + "".join(f"constraint {row};\n" for row in rows) + "solve satisfy;\n"
        (answer,) = objects(amk("explain", saved(text, "m.fzn"), "--json", *flags, status=20))
        assert answer["minimal"]
        return [(row["line"], row["text"]) for row in answer["constraints"]]

    assert explained(rows[:3]) == [(5, "bool_xor(a,b)"), (7, "bool_eq(a,b)")]
    (member, _) = explained(rows[1:])
    assert member == (5, "set_in(x,s)")
    assert len(explained(rows, "--drop")) == 2


def test_a_bound_on_the_cost_bounds_its_integer(amk, saved):
    text = "var 4..9: x;\nvar int: y;\nconstraint int_le(x, y);\nconstraint int_le(y, 99);\n"
    path = saved(text + "solve minimize y;\n", "model.fzn")
    (answer,) = objects(amk("explain", path, "--bound", 3, "--json", status=20))
    assert [row["line"] for row in answer["constraints"]] == [3] and answer["minimal"]


@pytest.mark.parametrize(
    ("rows", "flags", "labels", "minimal"),
    [
        ("a: c - x = 0\nb: 2 c >= 3\nd: 4 c <= 7\nBounds\nc <= 9\nx <= 9", [], "abd", False),
        (
            "a: c - x = 0\nb: y + z >= 5\nd: y + z <= 4\nBounds\nx <= 9\ny <= 9\nz <= 9",
            [],
            "bd",
            True,
        ),
        (
            "a: c - x = 0\nb: d - c = 1\ne: f - y = 0\ng: 2 d = 3\nBounds\nx <= 9\ny <= 9",
            [],
            "abg",
            False,
        ),
        (
            "a: c - x = 0\nb: f - y = 0\nBounds\n0.2 <= c <= 0.8\nf <= 9\nx <= 9\ny <= 9",
            [],
            "a",
            False,
        ),
        ("a: c - x = 0\nb: 2 c = 3\nd: 4 c = 6\nBounds\nc <= 9\nx <= 9", ["--drop"], "bd", False),
        (
            "b: z <= 0\na: x + y - 3 z = 0\nr: 1 <= x + y <= 2\nBounds\nx <= 5\ny <= 5\nz <= 5",
            [],
            "ar",
            True,
        ),
        ("r: 2 x = 1\nBounds\nx <= 1", [], "r", True),
        ("r: 2 x = 1\nBounds\nx <= 9", ["--drop"], "r", True),
        ("a: x + y <= 0\nb: x + z <= 0\nBounds\nx = 1\ny <= 1\nz <= 1", ["--drop"], "ab", True),
    ],
)
def test_an_lp_file_is_explained_in_its_own_rows(amk, saved, rows, flags, labels, minimal):
    whole = " ".join(name for name in "xyz" if name in rows)
    path = saved(f"Minimize\no: x\nSubject To\n{rows}\nGeneral\n{whole}\nEnd\n", "model.lp")
    (answer,) = objects(amk("explain", path, "--json", *flags, status=20))
    assert "".join(row["label"] for row in answer["constraints"]) == labels
    assert answer["minimal"] == minimal


def test_solutions_are_counted_and_ranked(amk, saved):
    *found, end = objects(amk("optimize", saved(CHOICE), "--solutions", "all", "--json", status=30))
    assert [one["cost"] for one in found] == [5, 6, 7, 9]
    assert found[1]["values"] == {"a": False, "b": True, "c d": True}
    assert end == {"status": "optimal", "solutions": 4, "complete": True}
    text = amk("solve", saved(CHOICE), "--solutions", 3, status=10).stdout
    assert text.count("\nv ") == 3 and "3 solutions, and there may be more" in text


@pytest.mark.parametrize(
    ("name", "text", "count"),
    [
        ("gap.opb", "+1 x1 +1 x3 >= 1 ;\n", 3),
        ("shown.cnf", "p cnf 4 1\nc p show 1 2 0\n1 2 0\n", 3),
        ("free.cnf", "p cnf 10 1\n1 2 0\n", 768),
        ("shown.fzn", SUMS, 3),
    ],
)
def test_solutions_differ_in_the_files_own_variables(amk, saved, name, text, count):
    *found, _ = objects(amk("solve", saved(text, name), "--solutions", "all", "--json", status=10))
    assert len({json.dumps(one["values"]) for one in found}) == len(found) == count


def test_assumptions_hold_or_give_a_core(amk, saved):
    assert "o 7\ns OPT" in amk("optimize", saved(CHOICE), "--assume", "-b", status=30).stdout
    for command in ("solve", "optimize"):
        refuted = amk(command, saved(CHOICE), "--assume", '-a,b ~"c d"', status=20)
        assert 'c core -a ~"c d"\n' in refuted.stdout
    path = saved(SUMS, "model.fzn")
    assert "v x=2 y=3\n" in amk("solve", path, "--assume", "x=2", status=10).stdout
    assert "c core x=3\n" in amk("solve", path, "--assume", "x=3", status=20).stdout
    listed = amk("optimize", path, "--assume", "x=1", "--solutions", 9, "--json", status=30)
    assert [one.get("cost") for one in objects(listed)] == [3, 2, None]


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_an_answer_is_a_hint(amk, saved, form):
    worst = amk("solve", saved(CHOICE), "--assume", 'a b "c d"', *form, status=10).stdout
    hint = saved("\ufeff" + worst.replace("\n", "\r\n"), "hint")
    assert amk("optimize", saved(CHOICE), "--hint", hint, status=30).stdout.startswith("o 9\n")


@pytest.mark.parametrize("text", ["s UNSATISFIABLE\n", '{"status":"unknown"}\n'])
def test_an_answer_without_a_solution_is_no_hint(amk, saved, text):
    refused = amk("solve", saved(CHOICE), "--hint", saved(text, "hint"), status=2)
    assert "holds no solution" in refused.stderr


def test_a_hint_may_break_a_row_but_not_name_a_stranger(amk, saved):
    assert (
        "o 5\n" in amk("optimize", saved(CHOICE), "--hint", saved("-a -b", "h"), status=30).stdout
    )
    for option, value in (("--hint", saved("a -eve", "h")), ("--assume", "a,-eve")):
        assert (
            "'eve' is not a variable" in amk("solve", saved(CHOICE), option, value, status=2).stderr
        )


def test_broken_soft_rows_add_up_to_the_cost(amk, saved):
    path = saved(
        "soft: ;\n@x [2] +1 a >= 1 ;\n[5] +1 ~a >= 1 ;\n[3] +1 a +1 b = 2 ;\n+1 ~b >= 1 ;\n"
    )
    (answer,) = objects(amk("optimize", path, "--json", status=30))
    assert [(row["line"], row["cost"]) for row in answer["broken"]] == [(2, 2), (4, 3)]
    assert answer["cost"] == answer["bound"] == 5
    assert (
        "cost of 2: line 2, x: +1 a >= 1\n" in amk("optimize", path, "--broken", status=30).stdout
    )


def test_threads_answer_under_assumptions_but_list_no_solutions(amk, saved):
    model = saved(CHOICE)
    [best] = objects(amk("optimize", model, "--threads=3", "--assume=-b", "--json", status=30))
    assert (best["cost"], best["bound"]) == (7, 7)
    assert "c core -a -b" in amk("solve", model, "--threads=2", "--assume=-a,-b", status=20).stdout
    assert "one thread" in amk("solve", model, "--threads=2", "--solutions=2", status=2).stderr
