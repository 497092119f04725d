import json
import os
import signal
import subprocess
import time
import uuid
from pathlib import Path

import pytest


def _refuse(constant):
    raise AssertionError(f"{constant} is not JSON")


class Results:
    """A results file, read strictly."""

    def __init__(self, path):
        document = json.loads(Path(path).read_text(), parse_constant=_refuse)
        self.context = document["context"]
        self.rows = [row for row in document["benchmarks"] if row["run_type"] == "iteration"]

    def labels(self):
        return {row["label"] for row in self.rows}

    def counters(self):
        """All that must not depend on when and where a row was measured."""
        keys = ("name", "seed", "label", "vars", "clauses", "literals", "conflicts", "decisions")
        return [tuple(row.get(key) for key in keys) for row in self.rows]


def _wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "what the test waits for never came"
        time.sleep(0.02)


class Background:
    """A command whose descendants can all be found, by a mark in their environment."""

    def __init__(self, command, env):
        self.mark = uuid.uuid4().hex
        self.process = subprocess.Popen(
            list(map(str, command)),
            env={**(env or os.environ), "AMK_TEST_MARK": self.mark},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def processes(self):
        found = []
        for environment in Path("/proc").glob("[0-9]*/environ"):
            try:
                if self.mark.encode() in environment.read_bytes():
                    found.append(int(environment.parent.name))
            except OSError:
                continue
        return found

    def press_ctrl_c(self):
        os.killpg(self.process.pid, signal.SIGINT)
        return self.process.wait(60)


@pytest.fixture
def read():
    return Results


@pytest.fixture(scope="session")
def wait_until():
    return _wait_until


@pytest.fixture(scope="session")
def needs_namespace():
    """Skips a test where `unshare` may not do this: on Ubuntu 24.04, or in a container."""

    def probe(*arguments):
        result = subprocess.run(["unshare", *arguments], capture_output=True, check=False)
        if result.returncode != 0:
            pytest.skip(result.stderr.decode().strip())

    return probe


@pytest.fixture
def background():
    started = []

    def start(*command, env=None):
        started.append(Background(command, env))
        return started[-1]

    yield start
    for command in started:
        command.process.kill()
        command.process.wait()


@pytest.fixture
def measure(bench_amk, tmp_path):
    def run(*flags, status=0):
        out = tmp_path / "measured.json"
        bench_amk("--benchmark_repetitions=1", *flags, f"--benchmark_out={out}", status=status)
        return Results(out)

    return run


@pytest.fixture
def mock_solver(tmp_path):
    def write(script):
        path = tmp_path / "my solver;$x"
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return f"--amk_solver={path}"

    return write


@pytest.fixture
def mock_slurm(tmp_path):
    """Commands that log their arguments. The job stays in the queue for one question."""
    scripts = {
        "sbatch": "echo 'Billing account 7'; echo '42;far'",
        "squeue": f"mkdir {tmp_path}/asked 2>/dev/null && printf 'CLUSTER: far\\n42\\n'; true",
    }
    for name, script in scripts.items():
        (tmp_path / name).write_text(f'#!/bin/sh\necho {name} "$@" >>{tmp_path}/log\n{script}\n')
        (tmp_path / name).chmod(0o755)
    return {**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}"}
