"""Runs a module as a program that ends as amk's own commands do, and never with a traceback."""

import errno
import importlib
import os
import signal
import sys

EXIT_BAD_INPUT, EXIT_LIMIT, EXIT_INTERRUPTED = 2, 3, 130
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class InputError(Exception):
    """Something that the user can put right. The message is one line that names the cause."""


def run(module: str) -> None:
    """Calls the module's main(). It is imported only now, as that takes long enough for Ctrl-C."""
    # An exception would not do: libraries turn one that meets them mid-import into other errors.
    signal.signal(signal.SIGINT, lambda *_: os._exit(EXIT_INTERRUPTED))
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    # amk holds Ctrl-C back while the interpreter starts.
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    try:
        sys.exit(importlib.import_module(module).main())
    except (InputError, OSError) as error:
        message, code = explain(error)
        print(message, file=sys.stderr)
        sys.exit(code)


def explain(error: InputError | OSError) -> tuple[str, int]:
    """One printable line, and the exit code."""
    message, code = str(error), EXIT_BAD_INPUT
    if isinstance(error, OSError):
        cause = ": ".join(str(part) for part in (error.filename, error.strerror) if part)
        message, code = cause or message, EXIT_LIMIT if error.errno in _NO_ROOM else code
    return "".join(c if c.isprintable() else " " for c in message), code
