"""Results of `amk compare`: the screen never decides, and no cell contradicts its race."""

import pytest
from made_up_study import race
from reading import figures, table
from synthetic import around, rows, write

from plots.cells import make_cells
from plots.results import load
from plots.verdict import Outcome


def stage(name, encoding, seconds, order=""):
    made = rows(f"Model/{encoding}/cadical/model:a%2Fm.knf{order}", around(seconds), stage=name)
    return [row | {"seed": row["seed"] + 50 * (name == "confirm")} for row in made]


def verdicts(tmp_path, benchmarks, *races):
    path = write(tmp_path / "r.json", benchmarks, amk_compare=list(races))
    return [(cell.verdict.outcome, cell.verdict.best) for cell in make_cells(load(path).runs)]


SCREEN = stage("screen", "Seq", 1) + stage("screen", "Bdd", 9) + stage("screen", "Adder", 50)
CONFIRMED = SCREEN + stage("confirm", "Seq", 1) + stage("confirm", "Bdd", 9)


def test_a_screen_alone_names_no_winner(tmp_path):
    assert verdicts(tmp_path, SCREEN, race("a/m.knf", ["Seq"], "winner")) == [
        (Outcome.UNDECIDED, ("Seq",))
    ]


def test_a_lead_that_the_fresh_replicates_do_not_repeat_is_a_tie(tmp_path):
    benchmarks = SCREEN + stage("confirm", "Seq", 2) + stage("confirm", "Bdd", 2.01)
    assert verdicts(tmp_path, benchmarks) == [(Outcome.TIE, ("Seq", "Bdd"))]


def test_a_fault_in_the_screen_still_disqualifies(tmp_path):
    benchmarks = [CONFIRMED[0] | {"label": "wrong"}, *CONFIRMED[1:]]
    ((outcome, best),) = verdicts(tmp_path, benchmarks, race("a/m.knf", ["Seq"], "winner"))
    assert (outcome, best) == (Outcome.UNDECIDED, ("Bdd",))


@pytest.mark.parametrize(
    ("best", "outcome", "expected"),
    [
        (["Seq"], "winner", Outcome.WINNER),
        (["Seq", "Bdd"], "tie", Outcome.TIE),
        (["Seq", "Bdd"], "undecided", Outcome.UNDECIDED),
        (["Bdd"], "winner", Outcome.UNDECIDED),
        (["Seq/grouped"], "winner", Outcome.UNDECIDED),
        (["Seq", "Seq/grouped"], "tie", Outcome.UNDECIDED),
    ],
)
def test_a_cell_follows_its_race(tmp_path, best, outcome, expected):
    assert verdicts(tmp_path, CONFIRMED, race("a/m.knf", best, outcome))[0][0] == expected


def test_the_races_winner_wins_the_cell_of_its_order_alone(tmp_path):
    benchmarks = CONFIRMED + stage("confirm", "Bdd", 0.1, "/order:grouped")
    given, grouped = verdicts(tmp_path, benchmarks, race("a/m.knf", ["Bdd/grouped"], "winner"))
    assert (given[0], grouped) == (Outcome.UNDECIDED, (Outcome.WINNER, ("Bdd",)))


def test_the_report_leads_with_the_race(document_of):
    summary = race("a/m.knf", ["Seq"], "winner", [("Seq", 1), ("Bdd", 9), ("Naive", None)])
    document = document_of(CONFIRMED, amk_compare=[summary])
    assert document.title == "Which encoding to use for a/m.knf"
    assert document.verdict == "a/m.knf on cadical: Use Seq."
    assert [section.name for section in document.sections] == ["models", "methods", "cells"]
    assert [one["Ratio"] for one in table(document, "race-1")] == ["1×", "9×"]
    assert [one["Contender"] for one in table(document, "race-1-rest")] == ["Naive"]
    assert figures(document) == {"race-1"}


def test_the_fastest_on_a_model_is_marked_whatever_its_order(document_of):
    benchmarks = CONFIRMED + stage("confirm", "Bdd", 0.1, "/order:grouped")
    document = document_of(benchmarks, amk_compare=[race("a/m.knf", ["Seq"], "tie")])
    (line,) = table(document, "times")
    assert [name for name in line if line[name].endswith("*")] == ["Bdd/grouped"]
    assert "Adder" not in line and all("Best" not in one.columns for one in document.tables)


def test_a_ratio_has_one_interval_whoever_else_is_looked_at(tmp_path):
    (cell,) = make_cells(
        load(write(tmp_path / "r.json", [r | {"stage": None} for r in SCREEN])).runs
    )
    assert cell.verdict_among(["Seq", "Bdd"]).ratios["Bdd"] == cell.verdict.ratios["Bdd"]


def test_models_run_as_a_workload_lead_too(document_of):
    benchmarks = [row | {"stage": None} for row in SCREEN]
    assert "Seq wins; the next, Bdd, takes 9× as long" in document_of(benchmarks).verdict


def test_many_races_are_tallied(document_of):
    outcomes = ["winner", "winner", "tie", "undecided", "undecided"]
    races = [race(f"m{n}", ["Seq"], outcome) for n, outcome in enumerate(outcomes)]
    verdict = document_of(CONFIRMED, amk_compare=races).verdict
    assert verdict.startswith("Of 5 races, 2 found a winner, 1 a tie and 2 stayed undecided.")


def test_equals_on_a_model_of_a_sweep_tie(document_of):
    benchmarks = [row | {"stage": None} for row in stage("", "Seq", 1) + stage("", "Bdd", 1.01)]
    assert document_of(benchmarks).verdict == "a/m.knf on cadical: Seq and Bdd tie."


@pytest.mark.parametrize(
    ("context", "words"),
    [({"amk_interrupted": True}, "stopped early"), ({"amk_build_type": "Debug"}, "debug build")],
)
def test_a_page_warns_of_runs_that_deserve_doubt(document_of, context, words):
    assert not document_of(CONFIRMED).warnings
    (warning,) = document_of(CONFIRMED, **context).warnings
    assert words in warning
