"""Limits and signals at every moment of a command, and the states in which a daemon starts it."""

import os
import resource
import signal
import subprocess
from pathlib import Path

import pytest

UNKNOWN = "s UNKNOWN\n"


@pytest.fixture
def pigeons(tmp_path):
    """15 pigeons in 14 holes, which no SAT solver refutes in hours."""
    seats = [[14 * pigeon + hole + 1 for hole in range(14)] for pigeon in range(15)]
    rows = [" ".join(f"+1 x{seat}" for seat in pigeon) + " >= 1;" for pigeon in seats]
    rows += [
        f"+1 ~x{one} +1 ~x{other} >= 1;"
        for hole in zip(*seats, strict=True)
        for one in hole
        for other in hole
        if one < other
    ]
    (tmp_path / "pigeons.opb").write_text("\n".join(rows))
    return tmp_path / "pigeons.opb"


@pytest.fixture
def silent_pipe():
    ends = os.pipe()
    yield ends[0]
    for end in ends:
        os.close(end)


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


@pytest.mark.parametrize(
    ("command", "status", "printed"),
    [("solve", 0, UNKNOWN), ("optimize", 0, UNKNOWN), ("hidato solve", 3, "")],
)
def test_the_time_limit_covers_reading(amk, silent_pipe, command, status, printed):
    result = amk(*command.split(), "-", "--timeout=0.05", stdin=silent_pipe, status=status)
    assert result.stdout == printed and "time limit" in result.stderr


@pytest.mark.parametrize("command", ["solve", "optimize"])
def test_the_memory_limit_covers_reading(amk, command):
    result = amk(command, "-", "--memory=16M", input="h 1 2 3 4 5 6 7 8 9 0\n" * 500_000, status=3)
    assert result.stdout == UNKNOWN and "while reading" in result.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGXCPU])
@pytest.mark.parametrize("command", ["solve", "optimize"])
@pytest.mark.parametrize("moment", ["reading", "solving"])
def test_a_signal_leaves_the_answer_unknown(amk, pigeons, tmp_path, moment, command, number):
    os.mkfifo(pipe := tmp_path / "pipe")
    arguments = [amk.path, command, pipe if moment == "reading" else pigeons]
    arguments += ["--strategy=Cores"] if command == "optimize" else []
    with (
        subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as run,
        (pipe if moment == "reading" else Path(os.devnull)).open("w"),  # waits for the reader
    ):
        children = Path(f"/proc/{run.pid}/task/{run.pid}/children")
        while moment == "solving" and not children.read_text():
            assert run.poll() is None
        run.send_signal(number)
        assert run.stdout.read().endswith(UNKNOWN) and run.wait() == 0


@pytest.mark.parametrize("hard", [resource.RLIM_INFINITY, 1])
def test_a_processor_limit_keeps_the_solution_and_the_bound(amk, pigeons, hard):
    *rows, last = pigeons.read_text().replace(" >= 1;", " +1 spare >= 1;", 1).splitlines()
    pigeons.write_text("\n".join(["min: +5 paid +1 spare;", "+1 paid >= 1;", *rows, last]))
    result = amk(
        "optimize",
        pigeons,
        "--strategy=Cores",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (1, hard)),
        status=None,
    )
    assert result.returncode == 10 and "processor time" in result.stderr
    assert "o 6\nc lower bound " in result.stdout and "s SATISFIABLE\nv " in result.stdout


def test_a_hard_processor_limit_while_reading_leaves_the_answer_unknown(amk):
    with subprocess.Popen(["yes", "c a comment"], stdout=subprocess.PIPE) as endless:
        result = amk(
            "solve",
            "-",
            stdin=endless.stdout,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (1, 1)),
        )
    assert result.stdout == UNKNOWN and "while reading" in result.stderr


@pytest.mark.parametrize("text", ["kill -XCPU $$", "echo s SATISFIABLE; sh -c 'kill -XCPU $$'"])
def test_a_solver_program_at_the_processor_limit_is_out_of_time(amk, pigeons, tmp_path, text):
    result = amk("solve", pigeons, "--solver", script(tmp_path / "solver", text))
    assert result.stdout == UNKNOWN and "processor time" in result.stderr


@pytest.mark.parametrize(
    "prepare",
    [
        lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN),
        lambda: os.close(0),
        lambda: (os.close(0), os.close(2)),
    ],
    ids=["SIGCHLD ignored", "no input", "no input or errors"],
)
def test_a_daemons_child_answers_as_any_other(amk, root, tmp_path, prepare):
    (tmp_path / "m.opb").write_text("min: 1 a; 1 a 1 b 1 c 1 d <= 2; 1 a 1 b >= 2;")
    programs = ("--solver=minisat", "--encoding", root / "examples/encoders/counter.py")
    result = amk("solve", tmp_path / "m.opb", *programs, preexec_fn=prepare, status=10)
    assert result.stdout == "s SATISFIABLE\nv a b -c -d\n"


def test_an_answer_that_cannot_be_printed_is_an_error(amk, root):
    result = amk("solve", root / "examples/roster.opb", preexec_fn=lambda: os.close(1), status=2)
    assert "cannot write the output" in result.stderr


def test_threads_stop_together_at_the_time_limit(amk, pigeons):
    result = amk("solve", pigeons, "--no-simplify", "--threads=3", "--timeout=0.3", status=0)
    assert result.stdout == UNKNOWN and "time limit" in result.stderr


def test_threads_outlive_a_solver_that_crashes(amk, tmp_path):
    (tmp_path / "model.cnf").write_text("p cnf 1 1\n1 0\n")
    text = f"mkdir {tmp_path}/first || {{ sleep 0.3; echo 's SATISFIABLE\nv 1 0'; exit 10; }}"
    solver = script(tmp_path / "solver", f"{text}\nkill -KILL $PPID")
    result = amk("solve", tmp_path / "model.cnf", "--solver", solver, "--threads=2", status=10)
    assert result.stdout == "s SATISFIABLE\nv 1 0\n" and "a worker crashed" in result.stderr
