import csv
import io
import json
import os
from math import comb

import pytest

SMALL = ("--amk_n=6", "--amk_k=3", "--benchmark_filter=^Exactly/Seq/")


def test_filter_seq_selects_sinz_and_nothing_else(bench_amk):
    names = bench_amk("--benchmark_filter=Seq", "--benchmark_list_tests").stdout.split()
    assert {name.split("/")[1] for name in names} == {"Seq"}
    assert {"Exactly/Seq/cadical/n:20/k:10", "Encode/Seq/none/n:10000/k:100"} <= set(names)


@pytest.mark.parametrize("suite", ["quick", "ci", "full"])
def test_every_suite_covers_every_workload_and_encoding(amk, bench_amk, suite):
    catalogue = json.loads(amk("list", "--json").stdout)
    names = bench_amk(f"--amk_suite={suite}", "--benchmark_list_tests").stdout.split()
    workloads = {entry["name"] for entry in catalogue["workloads"]} - {"Model", "Hidato"}
    if suite != "ci":
        workloads |= {entry["name"] for entry in catalogue["integer_workloads"]}
    encodings = {entry["name"] for entry in catalogue["encodings"]} | {"Auto", "Native", "Memset"}
    assert {name.split("/")[0] for name in names} == workloads
    assert {name.split("/")[1].split("+")[0] for name in names} == encodings
    assert len(set(names)) == len(names)


def test_rows_hold_the_closed_formulas_and_add_up(measure):
    results = measure("--amk_n=5..7", "--amk_k=2,3", "--benchmark_filter=^Exactly/(Naive|Seq)/")
    assert results.context["amk_format"] == "1"
    assert set(results.context["amk_solvers"]) == {"cadical", "z3"}
    assert len(results.rows) == 3 * 2 * 2 * 2
    for row in results.rows:
        _, encoding, _, n, k = row["name"].split("/")
        n, k = int(n[2:]), int(k[2:])
        naive = comb(n, k + 1) + comb(n, n - k + 1)
        assert row["clauses"] == (naive if encoding == "Naive" else 2 * n * n - n - 2)
        assert row["label"] == "sat"
        phases = row["simplify_s"] + row["encode_s"] + row["load_s"] + row["solve_s"]
        assert row["real_time"] == pytest.approx(phases * 1e6, rel=1e-3)


def test_the_seed_fixes_the_counters_and_replicates_differ(measure):
    flags = ("--amk_n=12", "--amk_k=6", "--benchmark_filter=Clash/Seq", "--benchmark_repetitions=4")
    first = measure(*flags)
    assert first.counters() == measure(*flags).counters()
    assert first.labels() == {"unsat"}
    for solver in ("cadical", "z3"):
        assert len({row["conflicts"] for row in first.rows if solver in row["name"]}) > 1
    shifted = measure(*flags, "--amk_seed=2")
    assert shifted.counters()[:3] == first.counters()[1:4]


@pytest.mark.parametrize("solver", ["cadical", "z3"])
@pytest.mark.parametrize(
    ("flags", "label"),
    [
        (("--amk_n=60", "--benchmark_filter=Clash/Seq", "--amk_timeout=0.1"), "timeout"),
        (("--amk_n=1000", "--benchmark_filter=Exactly/Naive"), "too-large"),
        (("--amk_n=1000", "--benchmark_filter=Exactly/Seq", "--amk_memory=120M"), "memout"),
    ],
)
def test_a_limit_is_a_labelled_row(measure, solver, flags, label):
    results = measure(*flags, "--amk_k=30", f"--amk_solver={solver}", "--benchmark_repetitions=2")
    assert [row["label"] for row in results.rows] == [label] * 2
    for row in results.rows:
        assert row["peak_rss_bytes"] < results.context["amk_memory_bytes"] + 30e6
        assert row["real_time"] == {"timeout": 1e5, "too-large": 0}.get(label, row["real_time"])


def test_factors_show_in_the_names(measure):
    results = measure(
        *("--amk_n=8", "--amk_k=4", "--benchmark_filter=Clash/(Seq|Native)"),
        *("--amk_order=given,Random", "--amk_solver=CaDiCaL+elim=0,z3"),
    )
    assert {row["name"] for row in results.rows} == {
        f"Clash/{contender}/n:8/k:4{order}"
        for contender in ("Seq/cadical+elim=0", "Seq/z3", "Native/z3")
        for order in ("", "/order:random")
    }
    assert "elim=0" in results.context["amk_solvers"]["cadical+elim=0"]["options"]


@pytest.mark.system
@pytest.mark.parametrize("program", ["minisat", "cryptominisat5"])
def test_solver_programs_answer(measure, program):
    results = measure("--amk_n=8", "--amk_k=4", "--benchmark_filter=Seq", f"--amk_solver={program}")
    assert [row["label"] for row in results.rows] == ["sat", "unsat", "ok"]
    assert results.rows[1]["conflicts"] > 0


@pytest.mark.parametrize(
    ("script", "label"),
    [
        ("echo s UNSATISFIABLE; exit 20", "wrong"),
        ("echo s SATISFIABLE; echo v 1 2 3 4 5 6 0; exit 10", "wrong"),
        ("echo s SATISFIABLE", "crash"),
        ("echo s SATISFIABLE; echo v 1 2 3 0; exit 20", "crash"),
        ("echo s SATISFIABLE; echo v 1 2 3 99999 0", "crash"),
        ("echo '(error line 1)' >&2; echo s SATISFIABLE; echo v 1 2 3 0", "crash"),
        ("kill -SEGV $$", "crash"),
        ("echo s UNKNOWN; kill -SEGV $$", "crash"),
        ("echo s UNKNOWN; exit 10", "crash"),
    ],
)
def test_a_solver_program_is_not_believed(measure, mock_solver, script, label):
    results = measure(*SMALL, mock_solver(script), "--benchmark_repetitions=2", status=1)
    assert [row["label"] for row in results.rows] == [label] * 2
    assert results.rows[0]["note"]


@pytest.mark.parametrize(
    ("script", "label"),
    [
        ("echo s UNKNOWN", "timeout"),
        ("echo c UNKNOWN", "timeout"),
        ("echo s INDETERMINATE; exit 15", "timeout"),
        ("kill -XCPU $$", "timeout"),
        ("echo =====; echo INDETERMINATE", "memout"),
    ],
)
def test_a_programs_own_limit_is_no_fault(measure, mock_solver, script, label):
    (row,) = measure(*SMALL, mock_solver(script)).rows
    assert (row["label"], "limit" in row["note"]) == (label, True)


@pytest.mark.system
def test_minisats_cpu_limit_is_a_timeout(measure):
    flags = ("--amk_n=80", "--amk_k=40", "--benchmark_filter=Clash/Seq")
    assert measure(*flags, "--amk_solver=minisat+-cpu-lim=1").labels() == {"timeout"}


@pytest.mark.parametrize(
    "stray", ["sleep 600", "setsid sleep 600", "while echo c; do sleep .01; done"]
)
def test_a_child_that_a_solver_leaves_is_not_waited_for_but_killed(
    amk, background, mock_solver, wait_until, stray
):
    solver = mock_solver(f"echo s SATISFIABLE; echo v 1 -2 0; {stray} &").partition("=")[2]
    run = background(amk.path, "test", "Naive", 2, 1, "--solver", solver, "--timeout=600")
    assert run.process.wait(60) == 0
    wait_until(lambda: not run.processes())


def test_a_solver_that_gives_up_is_no_timeout(measure):
    flags = ("--amk_n=18", "--amk_k=9", "--benchmark_filter=Clash/Seq/z3+restart.max=1")
    assert measure(*flags, "--amk_solver=z3+restart.max=1", status=1).labels() == {"crash"}


def test_solvers_that_disagree_on_a_model_fail_the_run(measure, mock_solver, tmp_path):
    model = tmp_path / "m.knf"
    model.write_text("p knf 4 1\nk 2 1 2 3 4 0\n")
    liar = mock_solver("echo s UNSATISFIABLE")
    flags = (f"--amk_model={model}", "--benchmark_filter=Seq", "--amk_solver=cadical", liar)
    assert [row["label"] for row in measure(*flags, status=1).rows] == ["sat", "wrong"]


def test_a_folder_of_models_gets_distinct_names(measure, tmp_path):
    for folder, bound in (("a", 2), ("b", 5)):
        (tmp_path / "in" / folder).mkdir(parents=True)
        (tmp_path / "in" / folder / "m.KNF").write_text(f"p knf 4 1\nk {bound} 1 2 3 4 0\n")
    (tmp_path / "in" / "notes.txt").write_text("not a model")
    rows = measure(f"--amk_model={tmp_path / 'in'}", "--benchmark_filter=Seq/z3").rows
    assert {row["name"]: row["label"] for row in rows} == {
        "Model/Seq/z3/model:a%2Fm.KNF": "sat",
        "Model/Seq/z3/model:b%2Fm.KNF": "unsat",
    }


@pytest.mark.parametrize("ending", ["ctrl-c", "kill", "timeout"])
def test_no_process_is_left_behind(
    bench_amk, background, mock_solver, wait_until, read, tmp_path, ending
):
    out, started = tmp_path / "out.json", tmp_path / "started"
    run = background(
        *(bench_amk.path, *SMALL, "--benchmark_repetitions=1", f"--benchmark_out={out}"),
        *("--amk_solver=cadical", mock_solver(f"sleep 600 & touch {started}; wait")),
        f"--amk_timeout={1 if ending == 'timeout' else 600}",
    )
    wait_until(started.exists)
    if ending == "ctrl-c":
        assert run.press_ctrl_c() == 130
        assert read(out).context["amk_interrupted"]
        assert [row["label"] for row in read(out).rows] == ["sat"]
    elif ending == "kill":
        run.process.kill()
    else:
        assert run.process.wait(60) == 0
        assert read(out).labels() == {"sat", "timeout"}
    wait_until(lambda: not run.processes())


def test_google_benchmarks_output_flags_work(bench_amk):
    flags = (*SMALL, "--benchmark_repetitions=3", "--benchmark_context=ticket=7")
    document = json.loads(bench_amk(*flags, "--benchmark_format=json").stdout)
    assert document["context"]["ticket"] == "7"
    times = sorted(row["real_time"] for row in document["benchmarks"][:3])
    median = next(row for row in document["benchmarks"] if row["name"].endswith("_median"))
    assert median["real_time"] == pytest.approx(times[1], rel=1e-3)
    table = csv.DictReader(io.StringIO(bench_amk(*flags, "--benchmark_format=csv").stdout))
    assert [row["label"] for row in table if row["run_type"] == "iteration"] == ["sat"] * 6
    others = ("--benchmark_enable_random_interleaving=true", "--benchmark_time_unit=ms")
    assert " ms " in bench_amk(*flags, *others, "--benchmark_min_time=2x").stdout
    assert "Exactly/Naive" in bench_amk("--benchmark_filter=", "--benchmark_list_tests").stdout


def test_google_benchmarks_variables_are_the_flags_defaults(bench_amk, tmp_path):
    out = tmp_path / "out.json"
    env = {**os.environ, "BENCHMARK_LIST_TESTS": "true", "BENCHMARK_OUT": str(out)}
    listed = bench_amk(*SMALL, "--benchmark_list_tests").stdout
    assert (bench_amk(*SMALL, env=env).stdout, out.exists()) == (listed, False)
    bench_amk(*SMALL, "--benchmark_list_tests=false", "--benchmark_repetitions=1", env=env)
    assert [row["name"] for row in json.loads(out.read_text())["benchmarks"]] == listed.split()


@pytest.mark.parametrize(("word", "shown"), [("off", False), ("N", False), ("yes", True)])
def test_colour_is_read_as_the_library_reads_it(bench_amk, word, shown):
    table = bench_amk(*SMALL, "--benchmark_repetitions=1", f"--benchmark_color={word}").stdout
    assert ("\033[" in table) == shown


def test_the_user_may_name_the_commit(measure):
    assert measure(*SMALL, "--benchmark_context=amk_commit=v2").context["amk_commit"] == "v2"


def test_rows_tell_two_models_of_one_name_apart(measure, tmp_path):
    def input_of(text):
        (tmp_path / "m.knf").write_text(text)
        flags = (f"--amk_model={tmp_path / 'm.knf'}", "--benchmark_filter=/Seq/cadical")
        return measure(*flags).rows[0]["input"]

    stored = "14695981039346656037-13463964581539875487"  # by version 1.0, in its sweeps
    assert input_of("p knf 4 1\nk 2 1 2 3 4 0\n") == stored
    assert input_of("p knf 4 1\nk 2 1 2 3 -4 0\n") != stored


@pytest.mark.parametrize(
    "flag",
    [
        *("--benchmark_filter=nothing", "--benchmark_filter=(", "--benchmark_typo=1"),
        *("--amk_n=9..4", "--amk_n=x", "--amk_n=99999999999999999999", "--amk_k=30"),
        *("--amk_timeout=0", "--amk_timeout=nan", "--amk_memory=lots", "--amk_suite=huge"),
        *("--amk_solver=nothing", "--amk_model=missing.knf", "--benchmark_time_unit=days"),
        *("--benchmark_context=amk_format=2", "--benchmark_context=amk_timeout_s=1"),
    ],
)
def test_bad_usage_leaves_earlier_results_alone(bench_amk, tmp_path, flag):
    out = tmp_path / "out.json"
    out.write_text("earlier")
    assert bench_amk(flag, f"--benchmark_out={out}", status=2).stderr
    assert out.read_text() == "earlier"


@pytest.mark.parametrize(
    ("n", "k", "points"),
    [
        ("10..35:10", "n/2", [(10, 5), (20, 10), (30, 15)]),
        ("9", "3n/4,n-1,n/2+1,0..2:2", [(9, 0), (9, 2), (9, 5), (9, 6), (9, 8)]),
        ("2,8", "n-4", [(8, 4)]),
    ],
)
def test_a_grid_takes_steps_and_shares_of_n(bench_amk, n, k, points):
    flags = (f"--amk_n={n}", f"--amk_k={k}", "--benchmark_filter=Clash/Seq/cadical")
    names = bench_amk(*flags, "--benchmark_list_tests").stdout.split()
    assert names == [f"Clash/Seq/cadical/n:{n}/k:{k}" for n, k in points]


@pytest.mark.parametrize("k", ["n/0", "n2", "n/", "half-n", "n-", "1..9:0"])
def test_a_bad_share_or_step_is_refused(bench_amk, k):
    refusal = bench_amk(f"--amk_k={k}", "--benchmark_list_tests", status=2).stderr
    assert refusal.startswith(f"--amk_k: '{k}' is no share of n" if "n" in k else "--amk_k: '0'")


def test_generated_workloads_have_their_known_answers_and_optima(measure):
    results = measure(
        "--amk_suite=ci",
        "--benchmark_filter=^(Cover|Knapsack|Roster)/Auto/cad",
        "--benchmark_repetitions=1",
    )
    found = {(row["name"].split("/")[0], row["label"], row.get("optimal")) for row in results.rows}
    assert found == {
        (workload, *ending)
        for workload in ("Cover", "Knapsack", "Roster")
        for ending in (("sat", None), ("unsat", None), ("sat", True))
    }
    assert {row["flags"] for row in results.rows} == {"--encoding Auto"}
    topics = {"long counter", "many counters", "weights", "objective"}
    assert {row["topic"] for row in results.rows} == topics
