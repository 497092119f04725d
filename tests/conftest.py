"""Fixtures for tests of the programs. AMK_BUILD_DIR names the build to test."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("AMK_BUILD_DIR", ROOT / "build")).resolve()
sys.path[:0] = [str(BUILD / "python"), str(BUILD / "test-packages")]
os.environ["PATH"] = f"{ROOT / 'build/checker/bin'}:{os.environ['PATH']}"

# A shell ignores Ctrl-C in a background job, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Program:
    """Calling it runs the program and checks its exit code, unless `status` is None."""

    def __init__(self, name):
        self.path = BUILD / "bin" / name

    def __call__(self, *arguments, status=0, **options):
        options = {"text": True, "timeout": 300, **options}
        command = [self.path, *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, check=False, **options)
        assert status is None or result.returncode == status, (result.stdout, result.stderr)
        return result


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def build():
    return BUILD


@pytest.fixture(scope="session")
def amk():
    return Program("amk")


@pytest.fixture
def no_report(tmp_path, monkeypatch):
    """Races skip their report, which takes longer than they do."""
    python = tmp_path / "python"
    python.write_text(f'#!/bin/sh\n[ "$3" = plots.report ] || exec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    monkeypatch.setenv("AMK_PYTHON", str(python))


@pytest.fixture(scope="session")
def bench_amk():
    return Program("bench_amk")


@pytest.fixture(scope="session")
def bench_hidato():
    return Program("bench_hidato")
