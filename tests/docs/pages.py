"""Finds the shell commands in a page of the docs.

They stand in `sh` fences, in `console` fences after `$ `, or in indented blocks. A comment on the
line before a block changes how they are tested:

    <!-- test: exit 1 -->             they end with this code
    <!-- test: add --budget 2 -->     amk's programs get these flags too, to cut a long run down
    <!-- test: list -->               the benchmarks only list their cases
    <!-- test: skip, REASON -->       they cannot run here; their flags are checked against the help

Without a comment, `amk compare`, `sweep` and `verify` are cut short, and a benchmark that writes
no file is only listed.
"""

import re
import subprocess
from typing import NamedTuple

_BLOCK = re.compile(
    r"""(?:^<!--\ test:\ (?P<rule>.*?)\ -->\n+)?
        (?: ^```(?P<language>\w*)\n (?P<fenced>(?s:.*?)) ^```$
          | (?<=\n\n) (?P<indented>(?:\ {4}.*\n)+) )""",
    re.MULTILINE | re.VERBOSE,
)
_STARTS_A_COMMAND = re.compile(r"(\$|amk|bench_\w+|\./run|scripts/\S+|cmake|export|python3?) ")


class Command(NamedTuple):
    text: str
    rule: str


def commands_in(page):
    for block in _BLOCK.finditer(page):
        text = block["fenced"] or re.sub(r"(?m)^ {4}", "", block["indented"] or "")
        is_shell = block["language"] in ("sh", "bash", "console")
        if is_shell or (not block["language"] and _STARTS_A_COMMAND.match(text)):
            yield from (Command(one, block["rule"] or "") for one in _split(text))


def _split(text):
    """A session's output is left out."""
    is_session = text.startswith("$ ")
    command = ""
    for line in text.splitlines(keepends=True):
        if command:
            command += line
        elif line.startswith("$ ") or not (is_session or line.isspace() or line.startswith("#")):
            command = line.removeprefix("$ ")
        if command and _is_whole(command):
            yield command.strip()
            command = ""
    assert not command, f"not a whole command: {command}"


def _is_whole(command):
    syntax = subprocess.run(["bash", "-n"], input=command, text=True, capture_output=True)
    return not syntax.stderr and not command.endswith("\\\n")
