"""`amk solve` and `amk encode` on model files."""

import bz2
import gzip
import itertools
import lzma
import resource
import zlib

import pytest

# One model in three formats: exactly two of 1..4, not 1, and 2 only with 5.
TEXTS = {
    "m.knf": "p knf 6 4\nk 2 1 2 3 4 0\nk 2 -1 -2 -3 -4 0\n-1 0\ng 1 -2 5 0\n",
    "m.cnfp": "p cnf+ 6 4\n1 2 3 4 >= 2\n1 2 3 4 <= 2\n-1 0\n-2 5 0\n",
    "m.opb": "* #variable= 6\n2 x1 2 x2 2 x3 2 x4 = 4;\n1 ~x1 >= 1;\n-1 x2 +1 x5 >= 0;\n",
}
KNF = TEXTS["m.knf"]
MIXED = "1 ann 1 bo 1 cy 1 x2 <= 1;\n1 ann 1 bo 1 cy 1 x2 1 di 1 ed >= 3;\n"
PACKERS = {"gz": gzip.compress, "xz": lzma.compress, "bz2": bz2.compress}


def satisfies(true):
    return len(true & {1, 2, 3, 4}) == 2 and 1 not in true and (2 not in true or 5 in true)


def is_satisfiable(clauses):
    return not clauses or any(
        is_satisfiable([clause - {-literal} for clause in clauses if literal not in clause])
        for literal in min(clauses, key=len)
    )


def values(result):
    status, *lines = result.stdout.splitlines()
    assert status == "s SATISFIABLE"
    assert all(line.startswith("v ") for line in lines)
    return [word for line in lines for word in line.split()[1:]]


def pigeons(holes):
    rows = [[pigeon * holes + hole + 1 for hole in range(holes)] for pigeon in range(holes + 1)]
    lines = [" ".join(map(str, row)) + " 0" for row in rows]
    lines += [" ".join(map(str, column)) + " <= 1" for column in zip(*rows, strict=True)]
    return "\n".join([f"p cnf+ {rows[-1][-1]} {len(lines)}", *lines])


def within_1_gb():
    resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("flags", [[], ["--solver=z3", "--order=random"], ["--encoding=native"]])
def test_solve_gives_every_variable_a_right_value(amk, tmp_path, name, flags):
    (tmp_path / name).write_text(TEXTS[name])
    result = amk("solve", tmp_path / name, *flags, status=10)
    words = values(result)
    names = [f"x{n}" for n in range(1, 7)] if name == "m.opb" else [*"123456", "0"]
    assert [word.lstrip("-") for word in words] == names
    assert satisfies({int(word.lstrip("x")) for word in words if word[0] not in "-0"})
    assert result.stderr == ""


def test_solve_uses_the_files_names_and_no_others(amk):
    words = values(amk("solve", "-", input="min: 1 cost;\n" + MIXED, status=10))
    assert {word.lstrip("-") for word in words} == {"ann", "bo", "cy", "x2", "di", "ed", "cost"}
    assert {"di", "ed"} < set(words)


def test_other_answers_and_limits(amk):
    assert amk("solve", "-", input=pigeons(3), status=20).stdout == "s UNSATISFIABLE\n"
    assert amk("solve", "-", input=pigeons(14), status=20).stdout == "s UNSATISFIABLE\n"
    result = amk("solve", "-", "--no-simplify", "--timeout=0.05", input=pigeons(14))
    assert result.stdout == "s UNKNOWN\n"
    result = amk("solve", "-", "--max-literals=5", input=KNF, status=3)
    assert result.stdout == "s UNKNOWN\n"
    assert "the limit is 5" in result.stderr


def test_a_lying_solver_is_caught(amk, tmp_path):
    liar = tmp_path / "liar"
    liar.write_text("#!/bin/sh\necho 's SATISFIABLE'\necho 'v 1 2 0'\nexit 10\n")
    liar.chmod(0o755)
    result = amk("solve", "-", "--solver", liar, input="p cnf 2 1\n-1 -2 0\n", status=1)
    assert result.stdout == "s UNKNOWN\n"


def test_unused_numbers_cost_the_solver_nothing(amk):
    text = "p cnf 2000000 2\n-7 0\n7 2000000 0\n"
    result = amk("solve", "-", "--memory=32M", input=text, status=10)
    assert result.stdout.split()[-2:] == ["2000000", "0"]


@pytest.mark.parametrize("extension", PACKERS)
def test_compressed_input_is_read_whole_or_refused(amk, tmp_path, extension):
    packed = PACKERS[extension](KNF.encode())
    plain = amk("solve", "-", input=KNF, status=10).stdout
    path = tmp_path / f"M.KNF.{extension.upper()}"
    path.write_bytes(packed)
    assert amk("solve", path, status=10).stdout == plain
    assert amk("solve", "-", input=packed, text=False, status=10).stdout.decode() == plain
    # Parallel compressors write several streams into one file.
    path.write_bytes(b"".join(PACKERS[extension](half.encode()) for half in (KNF[:24], KNF[24:])))
    assert amk("solve", path, status=10).stdout == plain
    for size in (len(packed) // 2, len(packed) - 8, len(packed) - 1):
        path.write_bytes(packed[:size])
        assert "truncated" in amk("solve", path, status=2).stderr


@pytest.mark.parametrize("filler", [b"1 0\n", b" ", b"c"])
def test_an_archive_that_keeps_expanding_is_refused(amk, tmp_path, filler):
    member = zlib.compress(filler * (1 << 22), wbits=31)
    path = tmp_path / "bomb.cnf.gz"
    path.write_bytes(gzip.compress(b"p cnf 1 1\n") + member * 1000)
    assert "expands more than" in amk("solve", path, status=3, preexec_fn=within_1_gb).stderr


def test_a_huge_header_is_refused(amk):
    result = amk("solve", "-", input="p cnf 2000000000 1\n1 0\n", status=3, preexec_fn=within_1_gb)
    assert result.stderr.startswith("<stdin>:1:7: the header declares 2000000000 variables")


def test_bad_input_names_its_cause(amk, tmp_path):
    assert "No such file" in amk("solve", tmp_path / "absent.knf", status=2).stderr
    assert "Is a directory" in amk("solve", tmp_path, status=2).stderr
    assert "empty" in amk("solve", "-", input="", status=2).stderr
    result = amk("solve", "-", input="+3 x1 +1,5 x2 >= 3;", status=2)
    assert result.stdout == ""
    assert result.stderr.startswith("<stdin>:1:7: expected a number as the weight")


@pytest.mark.parametrize("name", TEXTS)
def test_encode_keeps_numbers_and_meaning(amk, name):
    cnf = amk("encode", "--encoding=Seq", "--order=grouped", "-", input=TEXTS[name]).stdout
    assert amk("solve", "-", input=cnf, status=10).stderr == ""
    clauses = [set(map(int, line.split()[:-1])) for line in cnf.splitlines() if line[0] not in "cp"]
    for signs in itertools.product((1, -1), repeat=6):
        units = {sign * number for number, sign in enumerate(signs, 1)}
        assert is_satisfiable(clauses + [{unit} for unit in units]) == satisfies(units)


def test_encode_tells_names_and_the_encodings_used(amk):
    lines = amk("encode", "--encoding=Seq", "--amo=Naive", "-", input=MIXED).stdout.splitlines()
    assert lines[:4] == [
        "c encoding Naive: 1 constraint",
        "c encoding Seq: 1 constraint",
        "c var 2 x2",
        "c var 3 ann",
    ]
    assert "-3 -4 0" in lines
    assert "Seq" not in amk("encode", "--encoding=Seq", "-", input="p knf 2 1\nk 1 1 2 0").stdout


@pytest.mark.parametrize("command", ["encode", "solve"])
def test_an_at_most_one_encoding_refuses_other_bounds(amk, command):
    result = amk(command, "--encoding=Product", "-", input=MIXED, status=2)
    assert result.stdout == ""
    assert "--amo Product" in result.stderr


def test_a_refusal_leaves_the_output_file_alone(amk, tmp_path):
    output = tmp_path / "out.cnf"
    amk("encode", "-o", output, "-", input=KNF)
    written = output.read_text()
    assert written == amk("encode", "-", input=KNF).stdout
    amk("encode", "-o", output, "-", input=KNF[:-3], status=2)
    amk("encode", "-o", output, "--max-literals=5", "-", input=KNF, status=3)
    amk("encode", "-o", output, output, status=2)
    amk("encode", "-o", output, "-n", 3, "--at-most", 1, "-", input=KNF, status=2)
    assert output.read_text() == written
