"""The examples of docs/python.md, and the race."""

import doctest
import html
import json
import os
import re
import runpy
import shutil
import subprocess
import sys

import amk
import pytest


def test_the_manuals_examples_run(root, tmp_path, monkeypatch):
    shutil.copytree(root / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    page = (root / "docs/python.md").read_text()
    sessions = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    sessions = sessions.replace("budget=30", "budget=2")
    test = doctest.DocTestParser().get_doctest(sessions, {}, "python.md", None, 0)
    outcome = doctest.DocTestRunner().run(test, clear_globs=False)
    assert outcome.failed == 0 and outcome.attempted > 15
    assert doctest.testmod(amk) == (0, 1)

    advice, kept = test.globs["advice"], tmp_path / "race"
    assert advice.flags == json.loads((kept / "recommendation.json").read_text())["flags"]
    assert html.escape((kept / "index.html").read_text()) in advice._repr_html_()


def test_the_example_finds_the_cheapest_roster(root):
    # Of 15 shifts, Eli and Dee take four each, and Ben and Cy the other seven.
    best = runpy.run_path(str(root / "examples/roster.py"))["best"]
    assert (best.status, best.cost) == ("optimal", 4 * 18 + 4 * 20 + 7 * 25)


def test_a_race_refuses_in_the_command_lines_words():
    with pytest.raises(ValueError, match="unknown solver 'nothing'"):
        amk.compare(amk.Model(), solver="nothing")


def test_the_package_holds_the_command(build):
    env = {**os.environ, "PYTHONPATH": str(build / "python")}
    printed = subprocess.check_output(
        [sys.executable, "-m", "amk", "--version"], env=env, text=True
    )
    assert printed.startswith(f"amk {amk.__version__} ")
