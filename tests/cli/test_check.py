"""`amk check` on the real programs."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

FLAGS = ["--amk_suite=ci", "--benchmark_filter=Exactly/(Seq|Naive)/cadical/n:8/"]
COMPARE_PY = Path("/usr/share/benchmark/compare.py")


@pytest.fixture(scope="module")
def results(bench_amk, tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    for name in ("base.json", "new.json"):
        bench_amk(*FLAGS, f"--benchmark_out={folder / name}")
    return folder / "base.json", folder / "new.json"


def test_a_rerun_passes_and_a_larger_formula_fails(amk, results, tmp_path):
    base, new = results
    text = amk("check", base, new, "--no-time", "--export", tmp_path / "export.json").stdout
    assert "| Effort | 2 | none |" in text
    assert json.loads((tmp_path / "export.json").read_text())[0].keys() == {"name", "unit", "value"}

    document = json.loads(new.read_text())
    document["benchmarks"][0]["clauses"] += 1
    assert "larger formula" in amk("check", base, "-", input=json.dumps(document), status=1).stdout


def test_an_interleaved_run_pairs_seeds_and_notices_a_lost_case(amk, bench_amk, tmp_path):
    (tmp_path / "m (1)+.knf").write_text("p knf 4 1\nk 2 1 2 3 4 0\n")
    lossy = tmp_path / "lossy"
    lossy.write_text(f'#!/bin/sh\n"{bench_amk.path}" "$@" | grep -vx "Model/Naive/.*"\n')
    lossy.chmod(0o755)
    result = amk(
        *("check", "--ab", bench_amk.path.parent, lossy, "-o", tmp_path / "kept", "--no-time"),
        *(f"--amk_model={tmp_path}", "--benchmark_filter=/(Seq|Naive)/cadical"),
        *("--benchmark_repetitions=3", "--amk_seed=7"),
        status=1,
    )
    assert "| missing case | Model/Naive/cadical" in result.stdout
    assert "| Effort | 1 | none |" in result.stdout
    rows = json.loads((tmp_path / "kept/new.json").read_text())["benchmarks"]
    assert [row["seed"] for row in rows] == [7, 7, 8, 8, 9, 9]


def test_misuse(amk, results, tmp_path):
    assert "need --ab" in amk("check", *results, "--benchmark_filter=Seq", status=2).stderr
    assert "No such file" in amk("check", "--ab", tmp_path, tmp_path, status=2).stderr


@pytest.mark.system
@pytest.mark.skipif(not COMPARE_PY.exists(), reason="needs the package libbenchmark-tools")
def test_google_benchmarks_compare_py_reads_the_results(results, tmp_path):
    dump = tmp_path / "dump.json"
    command = [sys.executable, COMPARE_PY, "--dump_to_json", dump, "benchmarks", *results]
    subprocess.run(command, check=True, capture_output=True)
    compared = {entry["name"]: entry for entry in json.loads(dump.read_text())}
    measurements = compared["Exactly/Seq/cadical/n:8/k:4"]["measurements"]
    assert len(measurements) == 3
    assert all(one["real_time"] > 0 and one["real_time_other"] > 0 for one in measurements)


def test_a_gate_and_a_trend_on_a_users_own_models(amk, bench_amk, tmp_path):
    """Seq has 43 clauses for at most 2 of 10, and 48 for 2 of 11."""
    model = tmp_path / "m.cnfp"
    for commit, n in (("mine-b", 10), ("mine-a", 11)):
        model.write_text(f"p cnf+ {n} 1\n{' '.join(map(str, range(1, n + 1)))} <= 2\n")
        bench_amk(
            *(f"--amk_model={model}", "--amk_encoding=Seq", "--amk_solver=cadical"),
            f"--benchmark_context=amk_commit={commit},amk_commit_date=2026-01-{n}T00:00:00Z",
            f"--benchmark_out={tmp_path / commit}.json",
        )
    files = (tmp_path / "mine-b.json", tmp_path / "mine-a.json")
    check = ("check", *files, "--no-time")
    assert "--size-tolerance" in amk(*check, status=1).stdout
    assert "larger formula" in amk(*check, "--size-tolerance=5", status=1).stdout
    assert "grew by 20% or less" in amk(*check, "--size-tolerance=20").stdout
    amk("report", *reversed(files), "-o", tmp_path / "trend")
    assert (
        "| Clauses | Model on cadical | mine-b | mine-a |"
        in (tmp_path / "trend/report.md").read_text()
    )
