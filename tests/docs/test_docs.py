"""The docs' commands work, and their links lead somewhere. pages.py has the convention."""

import os
import re
import shlex
import shutil
import subprocess
from itertools import takewhile
from pathlib import Path

import pytest
from pages import Command, commands_in

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# An answer of a solver, or the end of a pipe that `head` has closed.
SUCCESS = "0|10|20|30|141"
# These install, build or measure at length, and .ci/run is their test.
NOT_RUN = re.compile(
    r"(\./run|\.ci/run|build/fuzz/\S+|(python3? )?scripts/\S+|sudo|apt\S*|cmake|pip|git)( |$)"
)

PRELUDE = r"""
amk() {
  local shorter=()
  case $1 in
    compare) shorter=(--budget 2) ;;
    verify) shorter=(--max-n 4) ;;
    sweep) shorter=('--benchmark_filter=^Exactly/Seq/cadical/n:8/k:4$' --benchmark_repetitions=3) ;;
  esac
  command amk "$@" "${shorter[@]}" $added
}
bench() {
  local only_list=--benchmark_list_tests
  if [[ $rule != list && ($* == *--benchmark_out=* || $added) ]]; then only_list=; fi
  command "$@" $added $only_list
}
bench_amk() { bench bench_amk "$@"; }
bench_hidato() { bench bench_hidato "$@"; }
expect() {
  for code in "${@:3}"; do
    [[ $code =~ ^($2)$ ]] || { echo "exit code $code from: $1" >&2; exit 1; }
  done
}
"""


def script_for(commands):
    lines = [PRELUDE]
    for text, rule in commands:
        added = rule.removeprefix("add ") if rule.startswith("add ") else ""
        codes = rule.removeprefix("exit ") if rule.startswith("exit ") else SUCCESS
        lines += [f"rule={shlex.quote(rule)} added={shlex.quote(added)}", text]
        lines += [f'expect {shlex.quote(text)} "{codes}" "${{PIPESTATUS[@]}}"']
    return "\n".join(lines)


def run(commands, folder, build):
    """In order, in one shell, in a folder that looks like a checkout."""
    shutil.copytree(ROOT / "examples", folder / "examples")
    shutil.copytree(ROOT / "results", folder / "results", ignore=shutil.ignore_patterns("latest"))
    (folder / "build").mkdir()
    (folder / "build/bin").symlink_to(build / "bin")
    return subprocess.run(
        ["bash", "-c", script_for(commands)],
        cwd=folder,
        env=os.environ | {"PATH": f"{build / 'bin'}:{os.environ['PATH']}"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        timeout=300,
    )


def check_without_running(text, build):
    program, *words = shlex.split(text.replace("\\\n", " ").splitlines()[0], comments=True)
    for script in re.findall(r"(?<!\S)scripts/\S+", text):
        assert (ROOT / script).exists(), text
    if program == "./run":
        job = next(word for word in words if word != "--current")
        assert job == "--help" or f"job_{job}()" in (ROOT / "run").read_text(), text
    if (build / "bin" / program).is_file():
        subcommand = words[: 1 + (words[0] == "hidato")] if program == "amk" else []
        command = [build / "bin" / program, *subcommand, "--help"]
        known = subprocess.check_output(command, text=True)
        known += subprocess.check_output([build / "bin/bench_amk", "--help"], text=True)
        own = takewhile(lambda word: word != "--", words)
        flags = (word.partition("=")[0] for word in own if word.startswith("--"))
        assert [flag for flag in flags if flag not in known] == [], text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_works(page, tmp_path, build):
    runnable = []
    for command in commands_in(page.read_text()):
        if (
            command.rule.startswith("skip")
            or NOT_RUN.match(command.text)
            or "--slurm" in command.text
        ):
            check_without_running(command.text, build)
        else:
            runnable.append(command)
    result = run(runnable, tmp_path, build)
    assert result.returncode == 0, result.stderr[-2000:]


def test_a_broken_command_is_found_and_fails(tmp_path, build):
    page = "Try:\n\n```console\n$ amk list\nNaive\n$ amk no-such \\\n  | cat\n```\n"
    commands = list(commands_in(page))
    assert commands == [Command("amk list", ""), Command("amk no-such \\\n  | cat", "")]
    assert "exit code 2 from: amk no-such" in run(commands, tmp_path, build).stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text())
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
            assert anchor in {re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings}
