"""The command, the folder that it writes, and the files that other programs read."""

import csv
import gzip
import json
import os
import random
import re
import shlex
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import made_up_study as study
import pytest
from synthetic import around, rows, write

from plots.cells import make_cells
from plots.report import write_report
from plots.report.reproduce import reproduce
from plots.results import load

ROOT = Path(__file__).parents[2]
MODEL = [
    *study.measure("Model/Seq/cadical/model:m.knf", 0.01, noise=0),
    *study.measure("Model/Bdd/cadical/model:m.knf", 5, noise=0),
    *rows("Model/Naive/cadical/model:m.knf", [0], "too-large"),
]


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def test_the_command_works_from_any_folder_and_always_writes_the_same(tmp_path):
    results = write(tmp_path / "r.json", MODEL + study.exactly([(12, 6)]), **study.FULL_CONTEXT)
    (tmp_path / "matplotlibrc").write_text("text.usetex: True\nfont.size: 30\n")
    done = subprocess.run(
        [sys.executable, "-m", "plots.report", "r.json", "-o", "new/out"],
        cwd=tmp_path,
        env=os.environ
        | {"PYTHONPATH": str(ROOT), "PYTHONHASHSEED": "7", "PYTHONIOENCODING": "ascii"},
        capture_output=True,
        encoding="utf-8",
    )
    report = write_report([results], tmp_path / "again")
    assert (done.returncode, done.stdout) == (
        0,
        f"{report.verdict}\n\nReport: new/out/index.html\n",
    )
    assert contents(tmp_path / "new/out") == contents(tmp_path / "again")


def test_the_default_report_is_whole_and_small(default_report):
    files = contents(default_report)
    data = gzip.compress(files.pop("results.json"))
    del files["runs.csv"]  # as in the reference report
    assert len(data) + sum(map(len, files.values())) < 2_000_000
    markdown = files["report.md"].decode()
    assert re.findall("^## (.*)", markdown, re.MULTILINE)[0] == "Naive against Seq"
    linked = re.findall(r"!\[.*\]\((figures/.*)\)", markdown)
    assert linked[0] == "figures/naive-vs-seq.svg"
    assert sorted(linked) == sorted(name for name in files if name.endswith(".svg"))
    for name in linked:
        assert ElementTree.fromstring(files[name]).findall(".//{*}text")
    assert not re.search(r"\b(nan|inf|None)\b", markdown)


def test_runs_csv_has_every_run(default_report):
    measured = json.loads((default_report / "results.json").read_text())["benchmarks"]
    with (default_report / "runs.csv").open(newline="") as stream:
        lines = list(csv.DictReader(stream))
    assert len(lines) == len(measured)
    row = next(one for one in measured if one["name"] == "Exactly/Seq/z3/n:9/k:4")
    key = ("Exactly", "Seq", "z3", "9", "4", "", str(row["seed"]))
    (line,) = (one for one in lines if tuple(one.values())[:7] == key)
    assert float(line["total_us"]) / 1e6 == pytest.approx(row["real_time"], rel=0.005)
    assert float(line["load_us"]) / 1e6 == pytest.approx(row["load_s"], rel=0.005)
    assert (line["clauses"], line["conflicts"], line["clues"]) == (str(row["clauses"]), "0", "")


def test_verdicts_json(tmp_path):
    write_report([write(tmp_path / "r.json", MODEL)], tmp_path)
    (cell,) = json.loads((tmp_path / "verdicts.json").read_text(), parse_constant=pytest.fail)
    assert cell.pop("command").startswith("bench_amk ")
    assert cell == {
        "workload": "Model",
        "params": {"model": "m.knf"},
        "solver": "cadical",
        "verdict": "winner",
        "best": ["Seq"],
        "ratios": {"Bdd": {"ratio": 100, "low": 100, "high": None, "censored": True}},
        "answer": "sat",
        "excluded": {"Naive": "too-large"},
    }


@pytest.mark.parametrize("seed", range(4))
def test_any_part_of_a_run_gives_a_report(tmp_path, seed):
    rng = random.Random(seed)
    benchmarks = rng.sample(study.default_run(), rng.choice([3, 30, 150]))
    for row in rng.sample(benchmarks, len(benchmarks) // 3):
        row["label"] = rng.choice(["timeout", "memout", "too-large", "crash", "wrong", "unsat"])
        row["real_time"] *= rng.choice([0, 1])
        row.pop(rng.choice(["clauses", "conflicts", "solve_s", "cells", "seed"]), None)
    report = write_report([write(tmp_path / "r.json", benchmarks)], tmp_path)
    verdicts = json.loads((tmp_path / "verdicts.json").read_text())
    assert len(verdicts) == len({re.sub("/[^/]+", "", row["name"], count=1) for row in benchmarks})
    assert "winner" not in {cell["verdict"] for cell in verdicts}
    assert not re.search(
        r"\b(nan|inf|None)\b", report.verdict + (tmp_path / "report.md").read_text()
    )


@pytest.mark.parametrize(
    "flags", ["--amk_n=4..9 '--amk_model=my models'", ["--amk_n=4..9", "--amk_model=my models"]]
)
def test_a_cells_command_selects_that_cell_alone(tmp_path, flags):
    cells = [f"Model/{{}}/cadical/model:{name}" for name in (*study.HOSTILE_NAMES, "a.b", "aXb")]
    cells += ["Clash/{}/cadical/n:9/k:1" + tail for tail in ("", "0", "/order:random")]
    cells += ["Clash/{}/cadical+factor=1/n:9/k:1", "Hidato/{}/z3/set:a/puzzle:b"]
    names = [cell.replace("{}", one, 1) for cell in cells for one in ("Seq", "Bdd")]
    benchmarks = [row for name in names for row in rows(name, [1])]
    path = write(tmp_path / "r.json", benchmarks, amk_flags=flags, amk_replicates=7)
    for cell in make_cells(load(path).runs):
        *start, last = shlex.split(reproduce(cell))
        program = "bench_hidato" if cell.name.workload == "Hidato" else "bench_amk"
        assert start == [
            program,
            "--amk_n=4..9",
            "--amk_model=my models",
            "--benchmark_repetitions=7",
        ]
        # grep reads the same dialect as Google Benchmark.
        listed = "".join(f"{name}\n" for name in names)
        grep = ["grep", "-E", last.removeprefix("--benchmark_filter=")]
        found = subprocess.run(grep, input=listed, capture_output=True, text=True).stdout
        assert found.splitlines() == [cell.name.case(one) for one in ("Seq", "Bdd")]


def verdicts(tmp_path, *files):
    write_report(files, tmp_path / "out")
    return json.loads((tmp_path / "out/verdicts.json").read_text())


def pair(fast, slow, **fields):
    return [
        *rows(f"Model/{fast}/cadical/model:m.knf", around(1), **fields),
        *rows(f"Model/{slow}/cadical/model:m.knf", around(3), **fields),
    ]


@pytest.mark.parametrize("known_by", ["fingerprint", "path"])
def test_two_models_of_one_name_are_two_cells(tmp_path, known_by):
    files = [
        write(
            tmp_path / f"{folder}.json",
            pair(*order, **({"input": folder} if known_by == "fingerprint" else {})),
            amk_flags=[f"--amk_model={folder * (known_by == 'path')}/m.knf"],
        )
        for folder, order in (("a", ("Seq", "Bdd")), ("b", ("Bdd", "Seq")))
    ]
    cells = verdicts(tmp_path, *files)
    assert [(cell["verdict"], cell["best"]) for cell in cells] == [
        ("winner", ["Seq"]),
        ("winner", ["Bdd"]),
    ]
    assert len(set(re.findall(r"m\.knf #\w+", (tmp_path / "out/index.html").read_text()))) == 2


def test_one_model_measured_twice_is_one_cell(tmp_path):
    files = [
        write(tmp_path / f"{name}.json", pair("Seq", "Bdd", input="f"), amk_flags=[flag])
        for name, flag in (("a", "--amk_model=m.knf"), ("b", "--amk_model=./m.knf"))
    ]
    assert len(verdicts(tmp_path, *files)) == 1


def test_the_commits_of_a_resumed_sweep_are_not_pooled(tmp_path):
    benchmarks = pair("Seq", "Bdd")
    for row in benchmarks:
        row["commit"] = "aaaaaaa" if row["repetition_index"] < 2 else "0000000"
    cells = verdicts(tmp_path, write(tmp_path / "r.json", benchmarks))
    assert {cell["setting"]: cell["verdict"] for cell in cells} == {
        "commit aaaaaaa": "undecided",
        "commit 0000000": "winner",
    }
    assert "resumed by another commit" in (tmp_path / "out/report.md").read_text()


def test_runs_csv_has_the_time_of_planning(tmp_path):
    benchmarks = rows("Encode/Seq/none/n:9/k:2", [1], "ok", plan_s=0.25)
    write_report([write(tmp_path / "r.json", benchmarks)], tmp_path)
    (line,) = csv.DictReader((tmp_path / "runs.csv").read_text().splitlines())
    assert line["plan_s"] == "0.25"
