"""Planted effects come back out of each section."""

import made_up_study as study
import pytest
from made_up_study import measure
from reading import figures, finding, prose, table
from synthetic import rows, write

from plots.report.sections import compose
from plots.report.study import Study
from plots.results import load

QUEENS = "Queens/{}/cadical/size:7/queens:{}"


def times(text):
    return float(text.strip("≥≤≈ ×").replace(",", ""))


def test_par2_by_hand(document_of):
    benchmarks = [
        *rows(QUEENS.format("Seq", 3), [1, ("timeout", 10.4)], "unsat"),
        *rows(QUEENS.format("Bdd", 3), [3, 5], "unsat"),
        *rows(QUEENS.format("Adder", 3), [0.1, ("wrong", 0.1)], "unsat"),
        *rows(QUEENS.format("Naive", 3), [0], "too-large"),
        *(
            row
            for name in ("Seq", "Bdd", "Adder", "Naive")
            for row in rows(QUEENS.format(name, 2), [2, 2], "unsat")
        ),
        *rows(QUEENS.format("Seq", 4), [7, 7], "sat"),
    ]
    lines = table(document_of(benchmarks, amk_timeout_s=10), "search-par2-1")
    assert [(one["Contender"], one["unsat: solved"], one["unsat: PAR-2"]) for one in lines] == [
        ("Virtual best", "2 of 2", "2.5 s"),
        ("Bdd", "2 of 2", "3 s"),
        ("Seq", "1.5 of 2", "6.25 s"),
        ("Naive", "1 of 1", "(2 s)"),
        ("Adder", "1 of 2, faulty", "11 s"),
    ]
    assert [one["sat: PAR-2"] for one in lines] == ["7 s", "–", "7 s", "–", "–"]


def test_order_options_and_native(document_of):
    document = document_of(study.problems(list(study.PROBLEMS)[:1]), amk_timeout_s=1)
    lines = table(document, "order") + table(document, "options")
    assert {one["Variation"]: times(one["Time ratio"]) for one in lines} == pytest.approx(
        {"cadical order:random": 4, "cadical order:grouped": 0.5, "cadical+factor=1": 3}, rel=0.15
    )
    assert {one["Answer"] for one in lines} == {"unsat"}
    assert all(times(one["Ratio"]) > 3 for one in table(document, "native"))
    assert "Native takes" in finding(document, "factors")
    # The variations stay out of the ranking of the encodings.
    assert len(table(document, "search-verdicts")) == 4


def test_order_and_encoding_are_weighed_alike(document_of):
    benchmarks = [
        row
        for name, seconds in (("Seq", 0.01), ("Bdd", 0.02))
        for order, cost in (("", 1), ("/order:random", 8))
        for row in measure(QUEENS.format(name, 3) + order, seconds * cost, "unsat", noise=0)
    ]
    said = finding(document_of(benchmarks), "factors")
    assert "moves the time by 8× and another encoding by 2×" in said


def test_the_cost_of_no_pruning_does_not_read_as_a_win_for_smt(document_of):
    times = {("Direct/cadical", ""): 0.001, ("Int/z3", ""): 0.1}
    times |= {("Direct/cadical", "/prune:off"): 0.008, ("Int/z3", "/prune:off"): 0.4}
    benchmarks = [
        row
        for (case, switch), seconds in times.items()
        for row in measure(f"Hidato/{case}/set:a/puzzle:b{switch}", seconds, noise=0)
    ]
    assert (
        "Without pruning, SMT takes 50× as long as SAT (1 puzzle)"
        in document_of(benchmarks).verdict
    )


def test_hidato_keeps_solver_and_modelling_apart(document_of):
    document = document_of(study.hidato(5, ["Direct", "DirectPlain", "Int"]))
    assert finding(document, "hidato").startswith("SAT is faster than SMT")
    ratios = {
        (one["Contender"], one["Against"]): times(one["Time ratio"])
        for one in table(document, "hidato-smt-sat") + table(document, "hidato-modelling")
        if one["Answer"] == "sat"
    }
    assert ratios == pytest.approx(
        {
            ("Int on z3", "Direct on cadical"): 12,
            ("Int on z3", "Direct on z3"): 2,
            ("DirectPlain on cadical", "Direct on cadical"): 20,
            ("DirectPlain on z3", "Direct on z3"): 20,
            ("Direct prune:off on cadical", "Direct on cadical"): 9,
        },
        rel=0.2,
    )
    assert "all of them in 1 of 4, where the credit is not the solver's" in prose(document)
    assert {"hidato-cactus", "hidato-scaling", "hidato-sizes", "hidato-solved"} <= figures(document)


def test_smt_can_win_hidato(document_of):
    name = "Hidato/{}/z3/set:a/puzzle:b"
    benchmarks = measure(name.format("Int"), 0.01) + measure(name.format("Direct"), 0.1)
    assert finding(document_of(benchmarks), "hidato").startswith("SMT is faster than SAT")


@pytest.mark.parametrize("conflicts", [0, 5])
def test_hidato_says_where_the_solver_did_no_search(document_of, conflicts):
    benchmarks = measure("Hidato/Int/z3/set:a/puzzle:b", 0.01, "unsat", conflicts=conflicts)
    said = "did no search on 1 of 1 unsatisfiable" in prose(document_of(benchmarks))
    assert said == (conflicts == 0)


@pytest.mark.parametrize("share", [0.5, 1])
def test_hidato_credits_a_refutation_to_pruning(document_of, share):
    benchmarks = measure("Hidato/Int/z3/set:a/puzzle:b", 0.01, "unsat", settled_by_pruning=share)
    said = "Pruning alone refuted 1 of 1" in finding(document_of(benchmarks), "hidato")
    assert said == (share == 1)


def test_an_unbeaten_encoding_that_missed_cells_is_marked(document_of):
    cases = [("Seq", 2, 0.1), ("Bdd", 2, 0.9), ("Knuth", 2, 0.1), ("Seq", 3, 0.1), ("Bdd", 3, 0.9)]
    benchmarks = [row for name, q, time in cases for row in measure(QUEENS.format(name, q), time)]
    said = finding(document_of(benchmarks), "winners")
    assert "never shown to be slower: Seq and Knuth (ranked in 1 cell)" in said


def test_a_cactus_marks_who_ran_fewer_instances(document_of):
    names = [QUEENS.format(*case) for case in (("Seq", 2), ("Seq", 3), ("Bdd", 2))]
    (figure,) = document_of([row for name in names for row in measure(name, 0.1)]).figures
    assert ">Bdd*<" in figure.panels[0].body
    assert ">Seq<" in figure.panels[0].body


def test_sizes_speed_and_claims(document_of):
    document = document_of(study.encode([(20, 1), (1000, 1), (1000, 100)]))
    assert "arc-consistent encoding is Compact in 2 of 3 cells" in document.verdict
    lines = {one["Encoding"]: one for one in table(document, "encodings")}
    assert lines.keys() == study.SIZES.keys()
    assert (lines["Seq"]["Clauses"], lines["Naive"]["At (n,k)"]) == ("200,699", "(1000,1)")
    assert times(lines["Seq"]["Over Memset"]) == pytest.approx(2, rel=0.1)
    assert (lines["Adder"]["Arc-consistent"], lines["Ladder"]["Bounds"]) == ("no", "k ≤ 1")
    assert "Naive, Seq, Adder and Knuth hold" in finding(document, "claims")


@pytest.mark.parametrize(
    ("encoding", "clauses", "result"),
    [
        ("Seq", 35, "FAILS in 1 of 1"),
        ("Seq", 37, "FAILS in 1 of 1"),
        ("Adder", 71, "FAILS in 1 of 1"),
        ("Adder", 70, "holds in 1 of 1"),
    ],
)
def test_a_claim_can_fail(document_of, encoding, clauses, result):
    benchmarks = measure(f"Encode/{encoding}/none/n:10/k:2", 1e-6, "ok", clauses=clauses)
    assert [one["Result"] for one in table(document_of(benchmarks), "claims")] == [result]


@pytest.mark.parametrize(("power", "rho"), [(1, "1.00"), (-1, "-1.00")])
def test_whether_size_predicts_time(document_of, power, rho):
    benchmarks = [
        row
        for size, name in enumerate(study.GENERAL[:5], 1)
        for row in measure(QUEENS.format(name, 3), 0.01 * size**power, "unsat", clauses=size)
    ]
    assert table(document_of(benchmarks), "size-and-time")[0]["Median ρ"] == rho


def commits(tmp_path, *changes):
    """One file for each (time, clauses, context), a day apart, and given newest first."""
    files = []
    for day, (seconds, clauses, context) in enumerate(changes, 1):
        benchmarks = measure(
            QUEENS.format("Seq", 3), seconds, noise=0, clauses=clauses, conflicts=9
        )
        stamp = {"amk_commit": f"{9 - day}abcdef", "amk_commit_date": f"2026-03-0{day}T10:00:00Z"}
        files.append(load(write(tmp_path / f"{day}.json", benchmarks, **stamp | context)))
    return compose(Study(files[::-1]))


def test_the_trend_runs_in_the_order_of_the_commits(tmp_path):
    document = commits(tmp_path, (0.1, 100, {}), (0.2, 100, {}), (0.3, 50, {}))
    lines = table(document, "trend")
    assert {one["Measure"]: one["Ratio"] for one in lines} == {
        "Time": "3×",
        "Conflicts": "1×",
        "Clauses": "0.5×",
    }
    assert (lines[0]["From"], lines[0]["To"]) == ("8abcdef", "6abcdef")
    assert [one["Time"] for one in table(document, "cells")] == ["300 ms"]


def test_files_of_the_same_second_keep_their_order(tmp_path):
    benchmarks = study.exactly([(12, 6)], solvers={"cadical": 1})
    names = ["main", "change"]
    files = [load(write(tmp_path / f"{name}.json", benchmarks, amk_commit=name)) for name in names]
    assert [file.text("amk_commit") for file in Study(files).files] == names


def test_the_trend_compares_only_like_with_like(tmp_path):
    elsewhere = {"host_name": "other", "amk_solvers": {"cadical": {"version": "sc2021"}}}
    document = commits(tmp_path, (0.1, 100, {}), (0.3, 50, elsewhere))
    assert [one["Measure"] for one in table(document, "trend")] == ["Clauses"]
    assert "Time cannot be compared" in finding(document, "trend")


def test_two_solver_versions_get_a_map_each(tmp_path):
    benchmarks = study.exactly([(12, 6)], solvers={"cadical": 1})
    files = [
        load(write(tmp_path / f"{v}.json", benchmarks, amk_solvers={"cadical": {"version": v}}))
        for v in ("1.5", "3.0")
    ]
    verdict = prose(compose(Study(files)))
    assert "On cadical (1.5), Seq wins 1 of 1" in verdict
    assert "On cadical (3.0), Seq wins 1 of 1" in verdict


def test_methods_name_machine_versions_options_and_limits(document_of):
    text = prose(document_of(measure(QUEENS.format("Seq", 3), 0.1)))
    for fact in ("Test CPU", "GNU 14.2", "cadical 3.0.1 (factor=0)", "1 s, 2,048 MiB", "seed 1"):
        assert fact in text


@pytest.mark.parametrize("share", [0.5, 1])
def test_a_busy_machine_is_mentioned(document_of, share):
    benchmarks = measure("Clash/Seq/cadical/n:8/k:4", 0.01, "unsat")
    benchmarks = [row | {"cpu_time": row["real_time"] * share} for row in benchmarks]
    assert ("a processor for 50%" in prose(document_of(benchmarks))) == (share < 1)


def test_hidatos_curves_cover_the_same_puzzles(document_of):
    """Direct is always the slower, but is spared the hard puzzle."""
    case = "Hidato/{}/cadical/set:a/puzzle:{}"
    runs = (("Guided", "easy", 0.001), ("Guided", "hard", 0.5), ("Direct", "easy", 0.002))
    document = document_of(
        [
            row
            for encoding, puzzle, seconds in runs
            for row in study.measure(case.format(encoding, puzzle), seconds, noise=0, cells=100)
        ]
    )
    (scaling,) = (one for one in document.figures if one.name == "hidato-scaling")
    times = {point["series"]: point["time"] for point in scaling.panels[-1].data}
    assert times == pytest.approx(
        {"SAT: Guided on cadical": 0.001, "SAT: Direct on cadical": 0.002}
    )


def test_verdicts_on_z3_come_with_its_caveats(document_of):
    for solver, said in (("z3", True), ("cadical", False)):
        document = document_of(study.exactly([(8, 4)], solvers={solver: 1}))
        assert ("On reading Z3's results" in prose(document)) == said
