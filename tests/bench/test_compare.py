import fcntl
import json
import shlex
import shutil
import subprocess

import pytest

# Two contenders that differ, for a race that is soon over.
PAIR = ("--encoding=Seq,Totalizer", "--order=given")
KNAPSACK = "max: +4 x1 +5 x2 +6 x3 +3 x4;\n+3 x1 +4 x2 +5 x3 +2 x4 <= 9;\n"


@pytest.fixture
def model(tmp_path):
    """Satisfiable, with one at-most-one constraint and one other."""
    path = tmp_path / "it's <b>.cnfp"
    path.write_text("p cnf+ 12 3\n1 2 3 4 5 6 <= 1\n3 4 5 6 7 8 9 10 11 12 >= 4\n1 12 0\n")
    return path


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def solver(mock_solver):
    return lambda script: mock_solver(script).replace("--amk_", "--")


def race_in(folder):
    (race,) = json.loads((folder / "results.json").read_text())["context"]["amk_compare"]
    return race


def advice_in(folder):
    return json.loads((folder / "recommendation.json").read_text())


def made_by(amk, command):
    return amk(*shlex.split(command)[1:]).stdout


def test_hands_over_advice_and_the_formula_that_its_command_makes(amk, model, read, out):
    printed = amk(
        "compare", model, "-o", out, "--max-literals=5000", "--encoding=Auto,Seq,Bitwise"
    ).stdout
    race, advice, rows = race_in(out), advice_in(out), read(out / "results.json").rows
    assert all(race[key] in printed for key in ("verdict", "advice", "command"))
    assert "1 x at most 1 of 6" in race["summary"] and "--max-literals 5000" in race["command"]
    assert made_by(amk, race["command"]) == (out / "best.cnf").read_text()
    amk("solve", out / "best.cnf", status=10)
    amk("solve", model, *advice["flags"], status=10)
    assert advice["verdict"] == race["outcome"] and advice["gain"].keys() == {
        "ratio",
        "low",
        "high",
    }

    contenders = [row["contender"] for row in race["table"]]
    assert {"Auto", "Auto/random", "Seq", "Compact+Bitwise"} <= set(contenders)
    seeds = {s: {row["seed"] for row in rows if row["stage"] == s} for s in ("screen", "confirm")}
    assert not seeds["screen"] & seeds["confirm"]
    page = (out / "index.html").read_text()
    assert "it's <b>" not in page and 'href="best.cnf"' in page
    assert not (out / ".amk-race").exists()


@pytest.mark.usefixtures("no_report")
def test_a_family_gets_one_answer_and_a_formula_for_each_model(amk, model, read, out, tmp_path):
    paths = [tmp_path / "a/m.knf", tmp_path / "b/m.knf", tmp_path / ("n" * 245 + ".knf")]
    for size, path in enumerate(paths, 6):
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"p knf {size} 1\nk 3 {' '.join(map(str, range(1, size + 1)))} 0\n")
    flags = ("--encoding=Naive", "--order=given,random", "--jobs=2", "--budget=10")
    printed = amk("compare", *paths, "-o", out, *flags).stdout
    race = race_in(out)
    assert "Intervals are over 3 models" in printed
    assert {row["contender"] for row in race["table"] if row["ratio"]} >= {"Naive", "Naive/random"}
    assert len({one["cnf"] for one in race["models"]}) == 3
    for one in race["models"]:
        assert made_by(amk, one["command"]) == (out / one["cnf"]).read_text()
    names = {row["name"] for row in read(out / "results.json").rows}
    assert len({name for name in names if "/Naive/" in name and "order:" not in name}) == 3


@pytest.mark.usefixtures("no_report")
def test_a_bound_and_weighted_encodings(amk, out, tmp_path):
    path = tmp_path / "bag.opb"
    path.write_text(KNAPSACK)
    flags = ("-o", out, "--weighted=Bdd,Adder", "--encoding=Seq", "--order=given")
    assert "is unsatisfiable" in amk("compare", path, "--bound=13", *flags).stdout
    amk("solve", path, *advice_in(out)["flags"], status=20)
    assert made_by(amk, race_in(out)["command"]) == (out / "best.cnf").read_text()
    amk("solve", out / "best.cnf", status=20)
    assert "amk optimize" in amk("compare", path, *flags, "--budget=0.1").stderr


@pytest.mark.usefixtures("no_report")
def test_a_race_to_the_optimum(amk, model, read, out, tmp_path):
    path = tmp_path / "bag.opb"
    path.write_text(KNAPSACK)
    assert (
        "optimal at cost 12"
        in amk(
            "compare",
            path,
            "--optimize",
            "--order=given",
            "--encoding=Auto",
            "--weighted=Bdd",
            "-o",
            out,
        ).stdout
    )
    rows = read(out / "results.json").rows
    assert {row["cost"] for row in rows if row["optimal"]} == {12}
    assert any("objective=" in row["name"] for row in rows)
    assert "o 12\n" in amk(*shlex.split(race_in(out)["command"])[1:], status=30).stdout
    assert "no objective" in amk("compare", model, "--optimize", "-o", out, status=2).stderr


@pytest.mark.usefixtures("no_report")
def test_contenders_that_disagree_on_an_optimum_fail(amk, solver, out, tmp_path):
    (tmp_path / "bag.opb").write_text(KNAPSACK)
    calls = tmp_path / "calls"
    liar = solver(
        f"echo >> {calls}; [ $(wc -l < {calls}) != 2 ] || exec echo s UNSATISFIABLE\n"
        'exec cryptominisat5 --verb=0 "$1"'
    )
    flags = ("--optimize", liar, "-o", out)
    assert "disagree" in amk("compare", tmp_path / "bag.opb", *flags, status=1).stderr


@pytest.mark.usefixtures("no_report")
def test_a_ready_formula_races_and_is_checked(amk, model, out, tmp_path):
    ready = tmp_path / "ready.cnf"
    flags = ("-o", out, "--encoding=Seq", "--order=given", f"--formula={ready}")
    amk("encode", model, "-e", "Adder", "-o", ready)
    amk("compare", model, *flags)
    assert any(row["ratio"] and "ready.cnf" in row["contender"] for row in race_in(out)["table"])
    for second, cause in ((2, "not the model's"), (-1, "disagree")):
        ready.write_text(f"p cnf 12 2\n1 0\n{second} 0\n")
        assert cause in amk("compare", model, *flags, status=1).stderr
        assert not (out / "best.cnf").exists() and advice_in(out)["flags"] == []


@pytest.mark.usefixtures("no_report")
def test_native_races_on_z3_and_plain_clauses_leave_no_choice(amk, model, out, tmp_path):
    plain = tmp_path / "plain.cnf"
    plain.write_text("p cnf 2 1\n1 2 0\n")
    flags = ("--budget=3", "--encoding=seq", "--encoding=native", "--solver=z3", "--order=given")
    amk("compare", model, plain, "-o", out, *flags)
    assert len(list(out.glob("*.best.cnf"))) == 2
    assert advice_in(out)["flags"][-2:] in (["--solver", "z3"], ["--encoding", "Native"])
    amk("encode", model, *advice_in(out)["flags"])
    assert "Nothing to choose" in amk("compare", plain, "-o", out).stdout
    assert [path.name for path in out.glob("*.cnf")] == ["best.cnf"]


@pytest.mark.usefixtures("no_report")
def test_a_stopped_race_keeps_its_runs_and_resumes(amk, root, solver, read, out, tmp_path):
    calls, pid = tmp_path / "calls", tmp_path / "pid"
    signals = (
        f"case $(wc -l < {calls}) in 5) kill -INT $(cat {pid});; 9) kill -9 $(cat {pid});; esac"
    )
    flag = solver(f"echo >> {calls}; {signals}; sleep 0.011; echo s UNSATISFIABLE")
    arguments = ("compare", root / "examples/roster.opb", "-o", out, "--budget=1h", flag, *PAIR)
    command = ["sh", "-c", f'echo $$ > {pid}; exec "$@"', "sh", amk.path, *arguments]

    assert subprocess.run(command, capture_output=True, check=False).returncode == 130
    before = read(out / "results.json")
    assert before.context["amk_interrupted"] and before.rows
    assert subprocess.run(command, capture_output=True, check=False).returncode == -9
    with (out / ".amk-race/lock").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert "another race" in amk(*arguments, status=2).stderr
    assert "Resuming" in amk(*arguments).stderr
    after = read(out / "results.json")
    assert "amk_interrupted" not in after.context
    assert all(row in after.rows for row in before.rows)


@pytest.mark.usefixtures("no_report")
def test_a_closed_pipe_leaves_a_whole_folder(amk, model, out):
    command = shlex.join(map(str, (amk.path, "compare", model, "-o", out, *PAIR)))
    subprocess.run(f"{command} | head -1", shell=True, capture_output=True, check=True)
    assert race_in(out)["advice"] == advice_in(out)["advice"] and (out / "best.cnf").exists()
    assert not (out / ".amk-race").exists()


@pytest.mark.usefixtures("no_report")
def test_a_model_that_cannot_race_costs_the_others_nothing(amk, model, read, out, tmp_path):
    wide = tmp_path / "wide.knf"
    wide.write_text(f"p knf 99 1\nk 50 {' '.join(map(str, range(1, 100)))} 0\n")
    result = amk("compare", model, wide, "-o", out, *PAIR, "--max-literals=999", status=3)
    assert "wide.knf: no CNF" in result.stderr and len(list(out.glob("*.best.cnf"))) == 1
    assert read(out / "results.json").labels() == {"sat", "too-large"}


@pytest.mark.usefixtures("no_report")
def test_a_formula_that_is_simply_false_does_not_win(amk, root, out, tmp_path):
    (tmp_path / "false.cnf").write_text("p cnf 1 2\n1 0\n-1 0\n")
    flags = ("-o", out, "--encoding=Auto", "--order=given", "--formula", tmp_path / "false.cnf")
    assert "nothing confirms" in amk("compare", root / "examples/roster.opb", *flags).stdout
    assert (advice_in(out)["contender"], advice_in(out)["verdict"]) == ("Auto", "undecided")


@pytest.mark.usefixtures("no_report")
def test_a_broken_solver_gives_no_formula(amk, model, out):
    assert "crashed" in amk("compare", model, "-o", out, "--solver=false", status=1).stdout
    assert not (out / "best.cnf").exists()


@pytest.mark.parametrize(
    "name", ["results.json", "report.md", "index.html", "best.cnf", "recommendation.json"]
)
def test_refuses_to_replace_a_foreign_file(amk, model, tmp_path, name):
    (tmp_path / name).write_text("{}")
    assert name in amk("compare", model, "-o", tmp_path, status=2).stderr
    assert (tmp_path / name).read_text() == "{}"


@pytest.mark.usefixtures("no_report")
def test_a_new_race_deletes_only_the_earlier_ones_files_and_not_its_input(amk, model, out):
    flags = ("-o", out, "--budget=0.1", *PAIR)
    amk("compare", model, *flags)
    shutil.copy(out / "best.cnf", out / "my.best.cnf")
    amk("compare", model, out / "best.cnf", *flags)
    assert len(list(out.glob("*best.cnf"))) == 4
    amk("compare", model, *flags)
    assert {path.name for path in out.glob("*.cnf")} == {"best.cnf", "my.best.cnf"}
