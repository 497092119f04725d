"""Limits, threads and Ctrl-C."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import amk
import pytest


def pigeons(holes=14, soft=False):
    """One pigeon too many, in plain clauses: no solver refutes it in hours."""
    model = amk.Model()
    seats = [[model.variable() for _ in range(holes)] for _ in range(holes + 1)]
    for pigeon in seats:
        model.add_clause(pigeon, weight=1 if soft else None)
    for hole in zip(*seats, strict=True):
        for clause in amk.at_most(hole, encoding="Naive"):
            model.add_clause(clause)
    return model


def workers():
    return Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()


def test_a_time_limit_keeps_the_best_so_far():
    assert pigeons().solve(timeout=0.1) == amk.Result("unknown")
    best = pigeons(soft=True).optimize(timeout=0.5, strategy="Descend")
    assert best.status == "sat" and best.bound < best.cost
    assert best.cost == 15 - len({(lit - 1) // 14 for lit in best.model if lit > 0})


def test_a_memory_limit_is_a_memory_error():
    model = amk.Model()
    model.add_at_most(range(1, 5001), 2500)
    with pytest.raises(MemoryError):
        model.solve(encoding="Seq", memory="16M")


def test_what_a_callback_raises_ends_the_search():
    def stop(_):
        raise LookupError

    before = workers()
    with pytest.raises(LookupError):
        pigeons(soft=True).optimize(on_solution=stop, strategy="Descend")
    assert workers() == before


@pytest.mark.parametrize(
    "call",
    [
        lambda _: pigeons().solve(),
        lambda _: amk.solve_hidato([[None] * 100] * 100, encoding="Direct"),
        lambda pipe: amk.read(pipe),
        lambda _: amk.compare(pigeons(), budget=600),
    ],
    ids=["solve", "hidato", "read", "compare"],
)
def test_other_threads_run_and_ctrl_c_ends_the_call(call, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    before = workers()
    # The timer is a Python thread, so it fires only if the call has released the lock.
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        call(tmp_path / "pipe")
    os.close(os.open(tmp_path / "pipe", os.O_RDWR))  # lets the abandoned reader end
    assert workers() == before


def test_threads_solve_side_by_side():
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda holes: pigeons(holes).solve().status, [2, 3, 4, 5] * 5)
    assert set(answers) == {"unsat"}


def test_the_interpreter_exits_cleanly_while_a_daemon_thread_solves(build):
    script = """
import threading, time, amk
class SlowExit:
    def __del__(self, sleep=time.sleep): sleep(0.1)
slow = SlowExit()
threading.Thread(target=amk.solve_hidato, args=([[None] * 100] * 100,), daemon=True).start()
time.sleep(0.05)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=build / "python", timeout=60)
    assert done.returncode == 0
