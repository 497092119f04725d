"""Users' encoder programs, in each command that takes an encoding."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

# Pairs, in a shell for speed. It is right for K = 1 alone.
PAIRS = 'for i in $(seq $1); do for j in $(seq $((i + 1)) $1); do echo "-$i -$j 0"; done; done'


@pytest.fixture(scope="module")
def counter(root):
    return root / "examples/encoders/counter.py"


@pytest.fixture(scope="module")
def partial_sums(root):
    return root / "examples/encoders/partial_sums.py"


@pytest.fixture
def program(tmp_path):
    def write(script):
        path = tmp_path / "my encoder;$x"
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return path

    return write


def test_the_examples_are_right_and_propagate(amk, counter, partial_sums):
    for flags in (("--encoding", counter, "-n", 3), ("--weighted", partial_sums, "-n", 2)):
        printed = amk("verify", *flags).stdout
        assert "arc-consistent" in printed and "PASSED" in printed


def test_the_example_that_wraps_a_library_is_right(amk, root, build):
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    env = {**os.environ, "PATH": path, "PYTHONPATH": str(build / "test-packages")}
    amk("verify", "--encoding", root / "examples/encoders/from_pysat.py", "-n", 4, env=env)


def test_verify_prints_the_smallest_counterexample(amk, program):
    printed = amk("verify", "--encoding", program(PAIRS), status=1).stdout
    assert "at most 2 of 3: given x1 x2 -x3, the clauses are unsatisfiable" in printed
    printed = amk("verify", "--weighted", program(PAIRS), status=1).stdout
    assert "+2 x1 +1 x2 +1 x3 <= 2: given ~x1 x2 x3" in printed


def test_verify_tells_of_incomplete_propagation(amk, program):
    hidden = program("echo -1 -2 3 0; echo -1 -2 -3 0")
    printed = amk("verify", "--encoding", hidden, "-n", 2).stdout
    assert "detects conflicts" in printed and "do not propagate" in printed


def test_size_and_encode_close_the_gaps_in_its_numbers(amk, program):
    flags = ("-e", program("echo -1 9000000 0; echo -2 -9000000 0"), "-n", 2, "--at-most", 1)
    assert json.loads(amk("size", *flags, "--json").stdout) == {
        "aux_vars": 1,
        "clauses": 2,
        "literals": 4,
    }
    assert amk("encode", *flags).stdout == "p cnf 3 2\n-1 3 0\n-2 -3 0\n"


@pytest.mark.usefixtures("no_report")
def test_it_runs_once_for_each_shape(amk, bench_amk, program, tmp_path):
    model = tmp_path / "m.cnfp"
    model.write_text("p cnf+ 9 4\n1 2 3 <= 1\n4 5 6 <= 1\n-7 8 9 <= 1\n1 4 7 9 <= 1\n")
    logged = program(f"echo $@ >> {tmp_path}/runs; {PAIRS}")
    for run in (
        lambda: amk("solve", model, "--encoding", logged, status=10),
        lambda: bench_amk(
            f"--amk_model={model}", f"--amk_encoding=Seq,{logged}", "--amk_solver=cadical"
        ),
        lambda: amk("compare", model, f"--encoding=Auto,{logged}", "-o", tmp_path / "out"),
    ):
        (tmp_path / "runs").write_text("")
        printed = run().stdout
        assert (tmp_path / "runs").read_text() == "3 1\n4 1\n"
    assert printed.count(str(logged)) and "(default)" in printed


def test_guards_and_both_bounds_keep_the_optimum(amk, counter, partial_sums, tmp_path):
    """Soft constraints are guarded, and the optimum comes from trying every assignment."""
    generator = random.Random(5)
    soft = [
        ([generator.choice(weights) for _ in range(5)], generator.randint(1, 9))
        for weights in ([1], [1], [2, 3, 5], [-3, 2, 4])
    ]
    bounds = [2, 3, 7, 3]
    lines = [
        f"[{cost}] {' '.join(f'{w:+} x{v}' for v, w in enumerate(weights, 1))} = {bound};"
        for (weights, cost), bound in zip(soft, bounds, strict=True)
    ]
    (tmp_path / "m.wbo").write_text("soft: ;\n" + "\n".join(lines) + "\n")
    optimum = min(
        sum(
            cost * (sum(w for v, w in enumerate(weights) if bits >> v & 1) != bound)
            for (weights, cost), bound in zip(soft, bounds, strict=True)
        )
        for bits in range(32)
    )
    flags = ("--encoding", counter, "--weighted", partial_sums)
    printed = amk("optimize", tmp_path / "m.wbo", *flags, status=30).stdout
    assert optimum > 0 and f"o {optimum}\ns OPTIMUM" in printed


@pytest.mark.parametrize(
    ("script", "status", "cause"),
    [
        ("echo no licence >&2; exit 7", 2, "exit code 7:\nno licence"),
        ("kill -SEGV $$", 2, "Segmentation fault"),
        ("kill -XCPU $$", 3, "processor time"),
        ("true", 2, "printed no clause"),
        ("echo -0 -1 0", 2, "the variable 0"),
        ("echo 0 -1 0", 2, "the variable 0"),
        ("echo -1 0 2 0", 2, "variables start at 1"),
        ("echo p cnf 3 1; echo -1 0 2 0", 2, "line 2, more than the 1 clauses"),
        ("echo p cnf 3 2; echo -1 -2 0", 2, "its header says 2"),
        ("echo -1 -2", 2, "no 0 closes"),
        ("echo 99999999999 0", 2, "no literal"),
        ("yes -- '-1 -2 0'", 3, "limit of 1000 literals"),
        ("yes c", 3, "time limit"),
        ("yes >&2", 3, "time limit"),
        ("sleep 600", 3, "time limit"),
    ],
)
def test_a_bad_program_gets_a_clear_error(amk, program, monkeypatch, script, status, cause):
    monkeypatch.setenv("AMK_ENCODER_TIMEOUT", "0.2" if cause == "time limit" else "60")
    flags = ("-e", program(script), "-n", 3, "--at-most", 1, "--max-literals", 1000)
    result = amk("encode", *flags, status=status)
    assert cause in result.stderr and "$x' 3 1`" in result.stderr and not result.stdout


def test_a_program_that_hangs_is_not_called_too_large(amk, root, program, monkeypatch):
    monkeypatch.setenv("AMK_ENCODER_TIMEOUT", "0.2")
    told = amk("solve", root / "examples/roster.opb", "-e", program("sleep 600"), status=3).stderr
    assert "time limit" in told and "too-large" not in told


def test_what_it_leaves_running_is_not_waited_for(amk, program):
    amk("size", "-e", program(f"sleep 600 & {PAIRS}"), "-n", 3, "--at-most", 1, timeout=30)


@pytest.mark.usefixtures("no_report")
def test_a_race_names_a_program_that_fails_or_is_missing(amk, root, program, tmp_path):
    race = ("compare", root / "examples/roster.opb", "-o", tmp_path / "out", "--encoding")
    assert "no such program" in amk(*race, "./absent", status=2).stderr
    assert "exit code 1" in amk(*race, program("false"), status=2).stderr
    assert "time limit" in amk(*race, program("sleep 600"), "--timeout=0.1", status=3).stderr


@pytest.mark.usefixtures("no_report")
@pytest.mark.parametrize(
    ("flag", "script", "fault"),
    [
        ("--encoding", "seq -f '-%g 0' $1", "forbid an assignment"),
        ("--encoding", "echo -1 -2 0", "allow an assignment"),
        ("--weighted", "seq -f '-%g 0' $1", "forbid an assignment"),
    ],
)
def test_a_race_refuses_a_wrong_program_on_an_unsatisfiable_model(
    amk, program, tmp_path, flag, script, fault
):
    model = tmp_path / "m.opb"
    model.write_text(
        "+1 a +1 b +1 c +1 d <= 1;\n+3 e +4 f +5 g +2 h +7 i <= 10;\n+1 j >= 1;\n+1 ~j >= 1;\n"
    )
    refusal = amk("compare", model, flag, program(script), "-o", tmp_path / "out", status=1).stderr
    assert fault in refusal and f"amk verify {flag}" in refusal


def run_suggestion(amk, refusal):
    command = refusal.split("To see it again: ")[1].splitlines()[0]
    path = {"PATH": f"{amk.path.parent}:{os.environ['PATH']}"}
    return subprocess.run(command, shell=True, env=path, capture_output=True, text=True)


@pytest.mark.usefixtures("no_report")
def test_no_command_builds_on_one_wrong_clause(amk, bench_amk, counter, program, tmp_path):
    """The only solution has x2, x5 and x11, which the program forbids at this size alone."""
    model = tmp_path / "m.opb"
    terms = " ".join(f"+1 x{number}" for number in range(1, 12))
    model.write_text(f"min: +1 x1;\n{terms} <= 3;\n+1 x2 +1 x5 +1 x11 >= 3;\n")
    wrong = program(f"{counter} $@; [ $1 != 11 ] || echo -2 -5 -11 0")
    flags = (f"--amk_model={model}", f"--amk_encoding={wrong}")
    for result in (
        amk("solve", model, "-e", wrong, status=1),
        amk("optimize", model, "-e", wrong, "--strategy=Descend", status=1),
        amk("encode", model, "-e", wrong, status=1),
        amk("size", "-n", 11, "--at-most", 3, "-e", wrong, status=1),
        amk("test", wrong, 11, 3, status=1),
        amk("compare", model, "--encoding", wrong, "-o", tmp_path / "race", status=1),
        amk("sweep", "-o", tmp_path / "sweep", *flags, status=1),
        bench_amk(*flags, status=1),
    ):
        assert "the true inputs are 2 5 11\n" in result.stderr
        assert not any(word in result.stdout for word in ("UNSAT", "OPTIMUM", "p cnf", "PASSED"))
    shown = run_suggestion(amk, result.stderr)
    assert shown.returncode == 1 and "the true inputs are 2 5 11" in shown.stdout
    assert "proved right" in amk("verify", "-e", counter, "-n", 20, "--at-most", 3).stdout


@pytest.mark.parametrize("terms", [12, 900])
def test_the_suggested_command_has_all_the_weights(amk, program, tmp_path, monkeypatch, terms):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    row = " ".join(f"+{100 + 37 * number} x{number}" for number in range(1, terms + 1))
    (tmp_path / "m.opb").write_text(f"{row} <= {50 * terms};")
    wrong = program("seq -f '-%g 0' $1")
    refusal = amk("solve", tmp_path / "m.opb", "--weighted", wrong, status=1).stderr
    shown = run_suggestion(amk, refusal)
    assert shown.returncode == 1 and f"on {terms} inputs" in shown.stdout


@pytest.mark.usefixtures("no_report")
def test_a_race_refuses_a_program_that_would_never_run(amk, root, partial_sums, tmp_path):
    race = ("compare", root / "examples/roster.opb", "-o", tmp_path / "out")
    assert "would never run" in amk(*race, "--weighted", partial_sums, status=2).stderr
