"""The worker inside a host program that has its own ideas of files and signals."""

import os
import select
import subprocess
import sys

import amk
import pytest

SOLVES = """
model = amk.Model()
model.add_clause([1, 2])
model.add_at_most([1, 2, 3, 4, 5], 2)
model.add_clause([-1])
model.minimize([(1, 2), (1, 3), (1, 4), (1, 5)])
for options in ({}, {"solver": "minisat", "encoding": sys.argv[1]}):
    assert model.solve(**options).model[:2] == [-1, 2]
    assert model.optimize(**options).model == [-1, 2, -3, -4, -5]
assert amk.solve_hidato([[1, None, None]]) == [[1, 2, 3]]
"""


@pytest.fixture
def in_host(build, root):
    def run(script):
        command = [sys.executable, "-c", f"import amk, os, signal, sys\n{script}"]
        counter = root / "examples/encoders/counter.py"
        done = subprocess.run(
            [*command, counter], cwd=build / "python", capture_output=True, text=True, timeout=120
        )
        assert done.returncode == 0, done.stderr

    return run


@pytest.mark.parametrize(
    "state",
    [
        "os.close(0); os.close(1)",
        "os.close(1); os.close(2)",
        "os.closerange(0, 3)",
        "signal.signal(signal.SIGCHLD, signal.SIG_IGN)",
        "signal.signal(signal.SIGCHLD, lambda *_: list(iter(reap, 0)))",
    ],
)
def test_answers_do_not_depend_on_the_host(in_host, state):
    reap = "def reap():\n try: return os.waitpid(-1, os.WNOHANG)[0]\n except OSError: return 0\n"
    in_host(reap + state + SOLVES)


def test_a_failure_is_still_one_with_sigchld_ignored(in_host, tmp_path):
    (tmp_path / "recommendation.json").write_text("{}")
    in_host(f"""
import pytest
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
with pytest.raises(RuntimeError, match="absent.opb"):
    amk.compare("absent.opb", output={str(tmp_path)!r})
model = amk.Model()
model.add_at_most(range(1, 9), 3)
with pytest.raises(ValueError, match="exit code 1"):
    model.solve(encoding="/bin/false")
""")


def hard_model():
    model = amk.Model()
    seats = [[model.variable() for _ in range(14)] for _ in range(15)]
    for pigeon in seats:
        model.add_clause(pigeon, weight=1)
    for hole in zip(*seats, strict=True):
        model.add_at_most(hole, 1)
    return model


def test_a_processor_limit_is_a_time_limit_even_with_sigchld_ignored(in_host, tmp_path):
    hard_model().to_file(tmp_path / "m.opb")
    in_host(f"""
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
def stop(_):
    for worker in open(f"/proc/self/task/{{os.getpid()}}/children").read().split():
        os.kill(int(worker), signal.SIGXCPU)
model = amk.read({str(tmp_path / "m.opb")!r})
assert model.optimize(on_solution=stop, strategy="Descend", encoding="Naive").status == "sat"
""")


def test_a_pipe_of_the_host_ends_when_the_host_closes_it():
    reader, writer = os.pipe()

    def close(_):
        os.close(writer)
        has_ended = select.select([reader], [], [], 5)[0]
        raise LookupError(bool(has_ended))

    with pytest.raises(LookupError, match="True"):
        hard_model().optimize(on_solution=close, strategy="Descend", encoding="Naive")
    os.close(reader)
