"""Optimisation rows: both bounds are drawn, and two optima are a fault."""

import csv

from reading import table
from synthetic import around, rows, write

from plots.check.gate import compare, passes
from plots.report import write_report
from plots.results import load

TRACE = [[0.01, None, -9], [0.02, 4, -9], [0.05, -2, -5]]


def optimised(contender, seconds, cost=-3):
    name = f"Cover/{contender}/cadical/sites:9/bound:best"
    return rows(name, around(seconds), cost=cost, lower_bound=cost, optimal=True, trace=TRACE)


def test_both_bounds_are_drawn_to_where_they_meet(document_of):
    document = document_of(optimised("Compact+Cores", 0.1) + optimised("Compact+Descend", 1))
    (figure,) = (one for one in document.figures if one.name == "cost-against-time")

    def costs(series):
        return [point["cost"] for point in figure.panels[0].data if point["series"] == series]

    assert costs("Compact+Cores, cost") == [4, -2, -3]
    assert costs("Compact+Cores, proved") == [-9, -9, -5, -3]
    assert table(document, "optimization-verdicts")[0]["Best"] == "Compact+Cores"


def test_two_optima_give_a_warning_and_no_winner(document_of):
    document = document_of(optimised("A", 0.1, 2**60) + optimised("B", 1, 2**60 + 1))
    assert "disagree" in document.warnings[0]
    assert table(document, "optimization-verdicts")[0]["Verdict"].startswith("undecided")


def test_a_changed_optimum_fails_the_check(tmp_path):
    base, new = (load(write(tmp_path / f"{cost}.json", optimised("A", 1, cost))) for cost in (3, 4))
    assert passes(compare(base, base))
    assert not passes(compare(base, new))


def test_runs_csv_has_the_costs(tmp_path):
    write_report([write(tmp_path / "r.json", optimised("A", 1))], tmp_path)
    line = next(csv.DictReader((tmp_path / "runs.csv").read_text().splitlines()))
    assert (line["cost"], line["lower_bound"], line["optimal"]) == ("-3", "-3", "1")


def test_costs_with_decimals_are_shown_as_the_model_has_them(document_of):
    fields = {"cost": 125, "lower_bound": 125, "optimal": True, "trace": [[0.01, 250, 0]]}
    document = document_of(rows("Model/Auto/cadical/model:m.lp", [1], decimals=2, **fields))
    assert table(document, "times")[0]["Answer"] == "optimum 1.25"
    assert [point["cost"] for point in document.figures[0].panels[0].data] == [2.5, 1.25, 0, 1.25]
