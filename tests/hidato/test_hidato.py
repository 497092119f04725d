"""`amk hidato`, and the cases of bench_hidato."""

import json
import re
from xml.etree import ElementTree

import pytest

SOLUTION = """\
* * 7 6 9 * *
* * 5 8 10 * *
31 32 3 4 11 16 18
30 33 2 12 15 19 17
29 28 1 14 13 21 20
* * 27 24 22 * *
* * 25 26 23 * *
"""
UNSOLVABLE = "1 - -\n- - -\n- - 2\n"


@pytest.fixture
def example(root):
    return root / "examples" / "hidato.txt"


def test_every_encoding_solves_the_example_on_each_of_its_solvers(amk, example):
    for encoding in json.loads(amk("list", "--json").stdout)["hidato_encodings"]:
        assert "Seq" not in encoding["name"]
        for solver in encoding["solvers"]:
            choice = ("--encoding", encoding["name"].lower(), "--solver", solver)
            assert amk("hidato", "solve", *choice, example).stdout == SOLUTION


@pytest.mark.parametrize(
    ("text", "reason"), [(UNSOLVABLE, "too far"), ("1 1\n- 3", "repeated"), ("- 9\n- -", "above 4")]
)
def test_none_comes_with_its_reason(amk, text, reason):
    result = amk("hidato", "solve", "-", input=text)
    assert result.stdout == "None\n"
    assert reason in result.stderr


def test_bad_input_and_limits_have_their_exit_codes(amk, example, tmp_path):
    assert "<stdin>:2:3: unknown" in amk("hidato", "solve", "-", input="1 -\n- ?", status=2).stderr
    assert "No such file" in amk("hidato", "solve", tmp_path / "absent", status=2).stderr
    assert "Is a directory" in amk("hidato", "solve", tmp_path, status=2).stderr
    assert "needs z3" in amk("hidato", "solve", "-eInt", "-scadical", example, status=2).stderr
    assert "128x128" in amk("hidato", "generate", "--size=129", status=3).stderr
    hard = amk("hidato", "generate", "--size=40", "--clues=5").stdout
    late = amk("hidato", "solve", "-", "--timeout=10ms", input=hard, status=3)
    assert (late.stdout, "time limit" in late.stderr) == ("", True)


def test_marks_can_be_named(amk):
    text = "1 0\n. 3\n"
    assert "--blank 0 or --blocked 0" in amk("hidato", "solve", "-", input=text, status=2).stderr
    result = amk("hidato", "solve", "--blank", "0", "--blocked", ".", "-", input=text)
    assert result.stdout == "1 2\n* 3\n"


def test_a_bad_file_does_not_cost_the_others_their_answers_or_pictures(amk, example, tmp_path):
    bad, none = tmp_path / "bad.txt", tmp_path / "none.txt"
    bad.write_text("1 ?")
    none.write_text(UNSOLVABLE)
    result = amk("hidato", "solve", bad, none, example, "--svg", tmp_path / "out", status=2)
    assert result.stdout == f"# {none}\nNone\n\n# {example}\n{SOLUTION}\n"
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["hidato.svg"]


def test_the_picture_draws_the_path_through_the_numbers(amk, example, tmp_path):
    amk("hidato", "solve", example, "--svg", tmp_path / "path.svg")
    picture = ElementTree.parse(tmp_path / "path.svg")
    places = {int(t.text): f"{t.get('x')},{t.get('y')}" for t in picture.iterfind(".//{*}text")}
    assert picture.find("{*}polyline").get("points").split() == [places[n] for n in range(1, 34)]


def test_the_picture_never_replaces_the_puzzle(amk, tmp_path):
    puzzle = tmp_path / "puzzle.txt"
    puzzle.write_text("1 -\n")
    amk("hidato", "solve", puzzle, "--svg", puzzle, status=2)
    assert puzzle.read_text() == "1 -\n"


def test_count_tells_none_one_and_several(amk, example):
    assert amk("hidato", "count", "-", input=UNSOLVABLE).stdout == "0\n"
    assert amk("hidato", "count", example).stdout == "1\n"
    assert amk("hidato", "count", "-", input="- -\n- -").stdout == "2\n"
    assert amk("hidato", "count", "-", "--limit=99", input="- -\n- -").stdout == "24\n"


def test_generate_is_seeded_and_can_be_unique_or_unsolvable(amk):
    def count(*recipe):
        puzzle = amk("hidato", "generate", *recipe).stdout
        assert puzzle == amk("hidato", "generate", *recipe).stdout
        return amk("hidato", "count", "-", input=puzzle).stdout

    assert count("--size=6x9", "--clues=10") == "2\n"
    assert count("--size=6x9", "--clues=10", "--unique") == "1\n"
    assert count("--unsolvable=ends") == "0\n"


def test_dimacs_has_the_solution_under_the_names_in_its_comments(amk, example):
    formula = amk("hidato", "encode", "--encoding=Direct", "--no-prune", example).stdout
    names = dict(re.findall(r"^c (\d+) (\S+)$", formula, re.MULTILINE))
    model = amk("solve", "-", input=formula, status=10).stdout.split()
    assert {names[word] for word in model if word in names} == {
        f"r{row}c{column}={word}"
        for row, line in enumerate(SOLUTION.splitlines(), 1)
        for column, word in enumerate(line.split(), 1)
        if word != "*"
    }


@pytest.mark.parametrize("encoding", ["Int", "IntPlain", "BitVec", "Position"])
def test_smt_lib_declares_one_number_a_cell(amk, example, encoding):
    script = amk("hidato", "encode", "--encoding", encoding, example).stdout
    assert script.count("(declare-") == 33
    assert "Bool" not in script
    assert script.endswith("(check-sat)\n(get-model)\n")


def test_the_benchmark_names_users_puzzles_apart_and_shows_the_switches(bench_hidato, tmp_path):
    for name in ("a/set/p.txt", "b/set/p.txt", "b/.hidden"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("1 -\n" if "set" in name else "?")
    listing = (f"--amk_puzzles={tmp_path}", "--benchmark_list_tests")
    names = bench_hidato(*listing, "--amk_prune=off", "--amk_amo=Naive").stdout.split()
    assert len(names) == len(set(names))
    assert {
        "Hidato/Direct/cadical/set:set/puzzle:p/amo:Naive/prune:off",
        "Hidato/Int/z3/set:set/puzzle:p~2/prune:off",
        "Hidato/IntPlain/z3/set:set/puzzle:p",
    } <= set(names)
    (tmp_path / "bad.txt").write_text("1 ?")
    assert "bad.txt:1:3" in bench_hidato(*listing, status=2).stderr


def test_the_second_example_has_one_solution_and_makes_the_solver_search(amk, root):
    puzzle = root / "examples" / "hidato_search.txt"
    assert amk("hidato", "count", puzzle).stdout == "1\n"
    assert json.loads(amk("hidato", "solve", "--json", puzzle).stdout)["conflicts"] > 0


def test_a_solution_whose_first_row_looks_like_a_size_is_drawn(amk, tmp_path):
    amk("hidato", "solve", "-", "--svg", tmp_path / "p.svg", input="1 -\n* 3\n")
    assert len(ElementTree.parse(tmp_path / "p.svg").findall(".//{*}text")) == 3
