"""The programs that the package holds."""

import os
import signal
import sys
from pathlib import Path
from typing import NoReturn


def path_of(program: str) -> Path:
    return Path(__file__).parent / "bin" / program


def environment() -> dict[str, str]:
    """Has reports written by this interpreter, for which their packages were installed."""
    return {"AMK_PYTHON": sys.executable, **os.environ}


def _become(program: str) -> NoReturn:
    # Python ignores this signal, and would pass that on.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execve(path_of(program), [program, *sys.argv[1:]], environment())


def amk() -> NoReturn:
    _become("amk")


def bench_amk() -> NoReturn:
    _become("bench_amk")


def bench_hidato() -> NoReturn:
    _become("bench_hidato")
