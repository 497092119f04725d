"""`amk compare --all`, and other solvers as contenders."""

import csv
import json
import os
import shlex
import shutil
from collections import Counter

import pytest

PAIR = "--encoding=Seq,Totalizer"
OPTIMUM = "echo o 7; echo s OPTIMUM FOUND; echo v"


@pytest.fixture
def models(tmp_path):
    """Choose two of the items, whose costs are 3, 4, 5 and so on: the optimum is 7."""
    folder = tmp_path / "it's {}"
    folder.mkdir()
    for size in (4, 5, 6):
        costs, ones = (
            " ".join(f"+{1 + rise * (n + 1)} x{n}" for n in range(1, size + 1)) for rise in (1, 0)
        )
        (folder / f"m{size}.opb").write_text(f"min: {costs};\n{ones} >= 2;\n")
    return folder


@pytest.fixture
def study(amk, tmp_path):
    def run(*flags, **options):
        result = amk("compare", "--all", "-o", tmp_path / "out", *flags, **options)
        results = json.loads((tmp_path / "out/results.json").read_text())
        result.rows, (result.found,) = results["benchmarks"], results["context"]["amk_compare"]
        return result

    return run


def table(folder, name):
    with (folder / f"tables/{name}.csv").open() as lines:
        return list(csv.DictReader(lines))


@pytest.mark.usefixtures("no_report")
def test_it_runs_what_is_named_and_later_only_what_is_new(study, models):
    flags = ("--bound=6", "--replicates=2", "--jobs=2")
    first = study(models / "m4.opb", PAIR, *flags).rows
    assert Counter(row["contender"] for row in first) == {"Seq": 2, "Totalizer": 2}
    more = study(models, PAIR, "--solver=cadical,z3", *flags)
    assert len(more.rows) == 3 * 2 * 2 * 2 and {row["label"] for row in more.rows} == {"unsat"}
    assert "4 of 24 runs are done" in more.stderr

    def times(rows):
        return {(row["name"], row["seed"], row["spent_s"]) for row in rows}

    assert times(first) < times(more.rows)
    (models / "m4.opb").write_text("min: +1 x1;\n+1 x1 +1 x2 +1 x3 >= 2;\n")
    assert {row["label"] for row in study(models / "m4.opb", PAIR, *flags).rows} == {"sat"}


def test_its_page_tells_the_runs_and_its_commands_work(amk, study, models, tmp_path):
    slow = "slow=trap 'echo s SATISFIABLE; echo v x1 x3; exit' TERM; sleep 9 & wait # {}"
    programs = ("--program", f"right=test -f {{}} && {OPTIMUM} x1 x2 -x3", "--program", slow)
    done = study(
        models, "--optimize", "--strategy=Mixed,Descend", *programs, "--timeout=1", "--replicates=1"
    )
    out = tmp_path / "out"
    summary = {row["Contender"]: row for row in table(out, "contenders")}
    assert summary.keys() == {"Virtual best", "Auto", "Auto+Descend", "right", "slow"}
    for name in ("Auto", "right"):
        times = [row["real_time"] / 1e6 for row in done.rows if row["contender"] == name]
        assert float(summary[name]["PAR-2 (s)"]) == pytest.approx(sum(times) / 3, 0.01)
        assert (summary[name]["Solved"], summary[name]["Score"]) == ("3", "1")
    assert (summary["slow"]["Solved"], summary["slow"]["PAR-2 (s)"]) == ("0", "2")
    assert float(summary["slow"]["Score"]) == pytest.approx(8 / 9, 0.01)
    for line in table(out, "times"):
        own = [r for r in done.rows if r["name"].endswith(line["Model"]) and r["label"] == "sat"]
        assert line[min(own, key=lambda row: row["real_time"])["contender"] + " note"] == "fastest"
        assert (line["Answer"], line["slow note"]) == ("optimum 7", "timeout, cost 8")
    assert f"{done.found['choice']}, cost" in (out / "figures/model-costs.csv").read_text()
    assert "by the strategy" in (out / "index.html").read_text() or done.found["choice"] == "right"

    again = shlex.split(json.loads((out / "verdicts.json").read_text())[0]["command"])
    amk(*again[1:], "--timeout=0.1", "--budget=0.1", cwd=tmp_path)
    rows = json.loads((tmp_path / "again/results.json").read_text())["benchmarks"]
    assert any("cost" in row for row in rows)


@pytest.mark.usefixtures("no_report")
@pytest.mark.parametrize(
    ("script", "label"),
    [
        (f"{OPTIMUM} x1 -x2", "wrong"),
        (f"{OPTIMUM} x2 x3", "wrong"),
        ("echo s UNSATISFIABLE", "wrong"),
        ("echo s OPTIMUM FOUND", "crash"),
        ("echo s UNKNOWN; exit 65", "crash"),
        ("no-such-solver", "crash"),
    ],
)
def test_a_solver_that_is_wrong_or_cannot_be_checked_never_wins(study, models, script, label):
    done = study(models / "m4.opb", "--optimize", "--program", f"liar={script} # {{}}", status=1)
    assert {row["label"] for row in done.rows if row["contender"] == "liar"} == {label}
    assert done.found["choice"] == "Auto" and done.found["outcome"] == "undecided"
    assert done.found["table"][-1]["status"] == label.replace("crash", "crashed")


@pytest.mark.usefixtures("no_report")
@pytest.mark.parametrize("values", ["010", "-1 2 -3 0"])
def test_a_maxsat_solver_may_print_bits_or_literals(study, tmp_path, values):
    (tmp_path / "m.wcnf").write_text("h 1 2 0\n3 -1 0\n2 -2 0\n1 -3 0\n")
    program = f"p=echo s OPTIMUM FOUND; echo v {values} # {{}}"
    rows = study(tmp_path / "m.wcnf", "--optimize", "--program", program).rows
    assert {(row["cost"], row["label"]) for row in rows} == {(2, "sat")}


def test_a_program_needs_a_name_of_its_own_and_a_place_for_the_model(amk, models, tmp_path):
    for text, cause in (("clasp {}", "NAME="), ("a=clasp", "NAME="), ("Auto=x {}", "is called")):
        assert cause in amk("compare", models, "-o", tmp_path, "--program", text, status=2).stderr


def test_the_benchmarks_optimise_models_too(amk, measure, read, models, tmp_path):
    flags = (f"--amk_model={models}", "--amk_optimize", "--amk_strategy=Cores,Descend")
    amk(
        "sweep",
        "-o",
        tmp_path / "sweep",
        *flags,
        "--benchmark_repetitions=1",
        "--amk_solver=cadical",
    )
    for results in (measure(*flags, "--amk_solver=cadical"), read(tmp_path / "sweep/results.json")):
        assert [(row["cost"], row["optimal"]) for row in results.rows] == [(7, True)] * 6
        assert "--amk_optimize" in results.context["amk_flags"]


@pytest.fixture
def checker(tmp_path, monkeypatch):
    """Puts a script before the true veripb, which it can call as $REAL."""

    def install(script, version="3.0.2"):
        real, mock = shutil.which("veripb"), tmp_path / "bin/veripb"
        mock.parent.mkdir()
        prelude = f'REAL={shlex.quote(real)}\n[ "$1" != --version ] || exec echo veripb {version}'
        mock.write_text(f"#!/bin/sh\n{prelude}\n{script}\n")
        mock.chmod(0o755)
        monkeypatch.setenv("PATH", f"{mock.parent}:{os.environ['PATH']}")

    return install


def test_proofs_are_added_to_a_study_and_marked(study, checker, models, tmp_path):
    checker(f'echo >> {tmp_path}/calls; exec "$REAL" "$@"')
    (models / "m6.opb").write_text("max: +2 x1 +3 x2;\n+1 x1 +1 x2 <= 1;\n")
    flags = (models / "m4.opb", models / "m6.opb", "--optimize", "--strategy=Mixed,Descend")
    before = study(*flags, "--program", "p=echo s UNKNOWN # {}").rows
    done = study(*flags, "--program", "p=echo s UNKNOWN # {}", "--proof")
    assert [row["real_time"] for row in done.rows] == [row["real_time"] for row in before]
    assert Counter(row.get("proof") for row in done.rows) == {"checked": 12, None: 6}
    assert (tmp_path / "calls").read_text() == "\n" * 4
    out = tmp_path / "out"
    page = (out / "index.html").read_text()
    assert "VeriPB checked 4 of 4 proofs." in page and page.count("†") == 4
    assert [line["Auto proof"] for line in table(out, "times")] == ["checked"] * 2
    checked = {line["Contender"]: line["Checked"] for line in table(out, "contenders")}
    assert checked == {"Virtual best": "", "Auto": "2", "Auto+Descend": "2", "p": "0"}
    assert (out / "runs.csv").read_text().count(",checked,") == 12
    assert not list(out.rglob("*.pbp*"))


@pytest.mark.usefixtures("no_report")
@pytest.mark.parametrize(("bound", "proof"), [(6, "checked"), (7, None)])
def test_only_an_answer_without_a_solution_needs_a_proof(study, models, bound, proof):
    rows = study(models, PAIR, f"--bound={bound}", "--proof", "--jobs=2").rows
    assert {row.get("proof") for row in rows} == {proof}


@pytest.mark.usefixtures("no_report")
@pytest.mark.parametrize(
    "script",
    [
        'sed -i "s/BOUNDS 7/BOUNDS 8/" "$2"; exec "$REAL" "$@"',
        "echo 's VERIFIED BOUNDS 6 <= obj <= 7'",
        "echo 's VERIFIED NO CONCLUSION'",
    ],
)
def test_a_proof_that_does_not_confirm_the_answer_is_a_fault(study, checker, models, script):
    checker(script)
    done = study(models / "m4.opb", "--optimize", "--strategy=Mixed,Cores", "--proof", status=1)
    assert {(row["label"], row["proof"]) for row in done.rows} == {("wrong", "rejected")}
    assert done.found["choice"] is None and done.found["verdict"].startswith("FAILED")
    assert "VeriPB checked 0 of 2 proofs, and rejected 2." in done.stdout


@pytest.mark.usefixtures("no_report")
def test_a_checker_that_is_killed_confirms_and_refutes_nothing(study, checker, models):
    checker("kill -KILL $$")
    done = study(models / "m4.opb", PAIR, "--bound=6", "--proof")
    assert {(row["label"], row["proof"]) for row in done.rows} == {("unsat", "unfinished")}
    assert "VeriPB checked 0 of 2 proofs; 2 did not finish." in done.stdout


@pytest.mark.usefixtures("no_report")
def test_proofs_are_made_in_a_job_array_and_a_cancelled_task_leaves_nothing(
    amk, study, checker, mock_slurm, models, tmp_path
):
    task, out = tmp_path / "task", tmp_path / "out"
    with (tmp_path / "sbatch").open("a") as sbatch:
        sbatch.write(
            "for script; do :; done\nfor n in 0 1; do\n"
            f'SLURM_ARRAY_TASK_ID=$n sh "$script" & echo $! > {task}; wait\ndone\n'
        )
    (tmp_path / "asked").mkdir()
    checker(f'mkdir {tmp_path}/cancelled 2>/dev/null && kill $(cat {task})\nexec "$REAL" "$@"')
    env = {**os.environ, "PATH": f"{tmp_path}/bin:{mock_slurm['PATH']}"}
    flags = (models, PAIR, "--bound=6", "--proof", "--replicates=2", "--slurm", "--tasks=2")
    stopped = amk("compare", "--all", "-o", out, *flags, env=env, status=3)
    assert "The same command resumes" in stopped.stderr
    assert not list(out.rglob("proof*"))

    done = study(*flags, env=env)
    assert [(row["label"], row["proof"]) for row in done.rows] == [("unsat", "checked")] * 12
    assert "VeriPB checked 6 of 6 proofs." in done.stdout
    # The timed runs, the proofs, and the cancelled task's proofs.
    assert (tmp_path / "log").read_text().count("sbatch") == 3


def test_proofs_that_cannot_be_had_are_refused_before_any_work(amk, checker, models, tmp_path):
    flags = ("compare", "--all", models / "m4.opb", "--proof", "-o", tmp_path / "out")
    for contender in ("--solver=z3", f"--formula={models / 'm4.opb'}"):
        assert "cannot be certified" in amk(*flags, contender, status=2).stderr
    assert "veripb on the PATH" in amk(*flags, status=2, env={"PATH": str(tmp_path)}).stderr
    checker("", version="2.2")
    assert "version 3" in amk(*flags, status=2).stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.usefixtures("no_report")
def test_a_row_tells_the_scale_of_its_cost_also_after_an_edit(study, tmp_path):
    model = tmp_path / "m.lp"
    for cheap, dear in ((1.25, 2.51), (12.5, 25.1)):
        model.write_text(
            f"Minimize\n {cheap} a + {dear} b\nSubject To\n a + b >= 1\nBinary\n a b\nEnd\n"
        )
        (row,) = study(model, "--optimize", "--strategy=Mixed", "--replicates=1").rows
        assert row["cost"] / 10 ** row["decimals"] == cheap
