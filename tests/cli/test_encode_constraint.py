import json
import subprocess

import pytest


def parse(dimacs):
    header, *lines = dimacs.splitlines()
    variables, count = map(int, header.removeprefix("p cnf ").split())
    clauses = [[int(word) for word in line.split()] for line in lines]
    assert len(clauses) == count
    assert all(clause.pop() == 0 for clause in clauses)
    assert all(0 < abs(lit) <= variables for clause in clauses for lit in clause)
    return variables, clauses


def test_seq_is_sinzs_counter_clause_for_clause(amk):
    n, k = 6, 3

    def r(i, j):
        return n + (i - 1) * k + j

    expected = [[-1, r(1, 1)]] + [[-r(1, j)] for j in range(2, k + 1)]
    for i in range(2, n):
        expected += [[-i, r(i, 1)], [-r(i - 1, 1), r(i, 1)]]
        for j in range(2, k + 1):
            expected += [[-i, -r(i - 1, j - 1), r(i, j)], [-r(i - 1, j), r(i, j)]]
    expected += [[-i, -r(i - 1, k)] for i in range(2, n + 1)]
    _, clauses = parse(amk("encode", "--encoding", "Seq", "-n", n, "--at-most", k).stdout)
    assert sorted(clauses) == sorted(expected)


def test_the_formula_has_the_size_that_was_told(amk):
    for encoding in json.loads(amk("list", "--json").stdout)["encodings"]:
        n = 12 if encoding["name"] == "Naive" else 400
        bounds = ["--exactly", 1] if encoding["max_k"] else ["--at-least", 3, "--at-most", n // 3]
        arguments = ["--encoding", encoding["name"], "-n", n, *bounds]
        variables, clauses = parse(amk("encode", *arguments).stdout)
        assert json.loads(amk("size", *arguments, "--json").stdout) == {
            "aux_vars": variables - n,
            "clauses": len(clauses),
            "literals": sum(map(len, clauses)),
        }


@pytest.mark.parametrize(
    ("arguments", "dimacs"),
    [
        ("-n 3 --exactly 10", "p cnf 3 1\n0\n"),
        ("-n 3 --at-most -1", "p cnf 3 1\n0\n"),
        ("-n 20 --at-most 50", "p cnf 20 0\n"),
        ("-n 2 --at-most 0", "p cnf 2 2\n-1 0\n-2 0\n"),
        ("-n 3 --at-least 1", "p cnf 3 1\n1 2 3 0\n"),
    ],
)
def test_edge_bounds(amk, arguments, dimacs):
    assert amk("encode", *arguments.split()).stdout == dimacs


def test_a_formula_past_the_limit_is_refused_with_its_size(amk):
    result = amk("encode", "--encoding", "Naive", "-n", 40, "--at-most", 19, status=3)
    assert "137846528820 clauses" in result.stderr
    assert not result.stdout
    small = ["encode", "--encoding", "Naive", "-n", 3, "--at-most", 1, "--max-literals"]
    amk(*small, 5, status=3)
    amk(*small, 6)


def test_the_librarys_example_runs_and_is_the_one_in_the_docs(amk, root, build):
    for name in ["shifts.cpp", "knapsack.cpp", "feed_solver.cpp", "CMakeLists.txt"]:
        assert (root / "examples" / name).read_text() in (root / "docs/library.md").read_text()
    dimacs = subprocess.check_output([build / "tests/shifts"], text=True)
    for on_duty, holiday, status in [(2, -11, 20), (5, -11, 10), (3, 11, 10), (4, 11, 20)]:
        units = [x if x <= on_duty else -x for x in range(1, 11)] + [holiday]
        amk("solve", "-", input=dimacs + "".join(f"{lit} 0\n" for lit in units), status=status)


def test_the_librarys_weighted_examples_give_the_right_answers(amk, build):
    assert subprocess.check_output([build / "tests/feed_solver"]).split() == [b"2", b"5", b"20"]
    dimacs = subprocess.check_output([build / "tests/knapsack"], text=True)
    amk("solve", "-", input=dimacs + "3 0\n4 0\n", status=10)
    amk("solve", "-", input=dimacs + "3 0\n5 0\n", status=20)
