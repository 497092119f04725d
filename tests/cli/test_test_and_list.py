import json
import re

import pytest


def test_every_listed_encoding_passes_on_every_listed_solver(amk):
    catalogue = json.loads(amk("list", "--json").stdout)
    assert [solver["name"] for solver in catalogue["solvers"]] == ["cadical", "z3"]
    for encoding in catalogue["encodings"]:
        assert encoding["name"] in amk("list").stdout
        for solver in catalogue["solvers"]:
            arguments = (encoding["name"].upper(), 9, encoding["max_k"] or 4)
            printed = amk("test", *arguments, "--solver", solver["name"]).stdout
            assert re.fullmatch(r"PASSED in \d+\.\d{6}s\n", printed)


def test_0_is_naive_and_1_is_seq(amk):
    assert "literals" in amk("test", 0, 100, 50, status=3).stderr
    assert amk("test", 1, 100, 50).stdout.startswith("PASSED")


@pytest.mark.parametrize(
    "arguments", [(1, 5, 0), (1, 5, 5), (2, 5, 2), ("Ladder", 4, 2), (1, "x", 2), (1, 5)]
)
def test_bad_usage(amk, arguments):
    result = amk("test", *arguments, status=2)
    assert result.stderr and not result.stdout


def test_a_wrong_model_fails(amk, tmp_path):
    liar = tmp_path / "liar"
    liar.write_text("#!/bin/sh\necho s SATISFIABLE; echo v 1 2 3 0\n")
    liar.chmod(0o755)
    assert amk("test", 1, 5, 2, "--solver", liar, status=1).stdout == "FAILED\n"


def test_version(amk, bench_amk):
    for program in (amk, bench_amk):
        assert re.match(r"\w+ \d+\.\d+\.\d+ ", program("--version").stdout)


def test_the_formula_has_a_limit_that_the_user_can_set(amk):
    assert "--max-literals" in amk("test", 1, 100, 50, "--max-literals=100", status=3).stderr
    assert amk("test", 1, 100, 50, "--max-literals=100000").stdout.startswith("PASSED")
