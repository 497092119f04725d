"""Races and studies of simulated contenders, whose true speeds are known."""

import math
import re
from dataclasses import replace
from statistics import geometric_mean

import pytest

from plots.compare.conclusion import conclude
from plots.compare.race import FINAL_REPLICATES
from plots.compare.task import Contender, Reply
from scripts.race_simulation import Simulation, World, exponential, log_normal, simulate

QUIET = log_normal(0.05)


class Given(Simulation):
    """The first of `speeds` is the default. `alter` changes results, and `own` contenders."""

    def __init__(self, speeds, alter=lambda one: one, own=None, optimizing=False, **world):
        super().__init__(World([1, 1], **{"noise": QUIET, **world}), seed=0)
        contenders = [
            replace(Contender(name, levels={"e": name}, default=not n), **(own or {}).get(name, {}))
            for n, name in enumerate(speeds)
        ]
        self.task = replace(self.task, contenders=contenders, optimizing=optimizing)
        self.usual = {
            (name, model): seconds[model] if isinstance(seconds, list) else seconds
            for name, seconds in speeds.items()
            for model in range(self.world.models)
        }
        self.alter = alter

    def result(self, *run):
        return self.alter(super().result(*run))


def race(speeds, **options):
    study = Given(speeds, **options).run()
    found = conclude(study)
    return found | {
        "results": study.runs.results,
        "status": {row["contender"]: row["status"] for row in found["table"]},
        "told": " ".join(found["notes"]),
    }


def relabelled(name, label):
    return lambda result: result._replace(label=label) if result.contender == name else result


def final_time(found, name):
    own = (one for one in found["results"] if one.contender == name)
    return geometric_mean(one.seconds for one in own if one.replicate in FINAL_REPLICATES)


# scripts/race_simulation.py has the same with larger fields and more races.
@pytest.mark.parametrize(
    "world",
    [
        World([0.3] * 6, log_normal(0.5), budget=20),
        World([1, 0.2, 0.2, 1], exponential, budget=20),
        World([0.6, 0.2, 0.2], models=4, model_effect=0.7, budget=20),
        World([0.2] * 3, models=4, model_effect=0.7, replicates=3),
    ],
)
def test_false_winners_are_rare_and_the_interval_covers_the_gain(world):
    rates = simulate(world, 100)
    assert rates.false_winners <= 0.05 and rates.false_ties <= 0.05 and rates.coverage >= 0.93


def test_a_winner_is_told_with_the_gain_of_its_fresh_runs():
    found = race({"A": 0.3, **dict.fromkeys("BCDEFG", 0.4), "H": 0.1})
    assert (found["outcome"], found["choice"]) == ("winner", "H")
    assert found["gain"]["low"] < 3 < found["gain"]["high"]
    assert found["gain"]["ratio"] == pytest.approx(
        final_time(found, "A") / final_time(found, "H"), 0.05
    )
    assert f"It is {found['gain']['ratio']:.2g} times as fast" in found["advice"]
    first, second = found["table"][:2]
    assert second["seconds"] / first["seconds"] == pytest.approx(second["ratio"])
    assert "dropped" in found["status"].values()


def test_equals_tie_and_keep_the_default():
    found = race(dict.fromkeys("ABCDEF", 0.1))
    assert (found["outcome"], found["advice"]) == ("tie", "Keep the default, A.")


@pytest.mark.parametrize("seconds", [0.12, 1000])
def test_a_named_contender_is_not_advised_without_evidence(seconds):
    found = race({"A": 0.1 if seconds < 1 else seconds, "B": seconds}, own={"B": {"named": True}})
    assert found["choice"] == "A" and found["results"][0].contender == "A"
    assert ("no run finished" in found["verdict"]) == (seconds > 1)


def test_a_named_contender_has_a_ratio_to_the_best_built_in_one():
    speeds = {"A": 0.104, "B": 0.1, **dict.fromkeys("CDEF", 0.2), "mine": 0.5}
    found = race(speeds, own={"mine": {"named": True, "kind": "encoder"}}, noise=log_normal(0.01))
    (own,) = found["own"]
    assert found["choice"] == "A" and found["status"]["mine"] == "slower"
    assert own["against"] == "B" and own["low"] < 5 < own["high"]
    assert "mine takes 5 times the time of B, the best built-in" in found["told"]


def test_those_that_never_ran_leave_no_verdict():
    found = race({f"E{number}": 0.1 for number in range(400)}, budget=20)
    missing = 400 - len({one.contender for one in found["results"]})
    assert found["outcome"] == "undecided"
    assert f"Needs more time: {missing} contenders never ran" in found["verdict"]


def test_the_leaders_variations_get_a_turn():
    speeds = {a + b: 0.1 / (1 + 2 * (a == "X")) / (1 + (b == "y")) for a in "ABX" for b in "aby"}
    own = {name: {"levels": {"e": name[0], "o": name[1]}} for name in speeds}
    assert race(speeds, own=own)["choice"] == "Xy"


def test_the_same_search_is_measured_in_the_screen_alone():
    found = race(
        {"A": 0.2, "B": 0.1, "C": 0.1},
        alter=lambda one: one._replace(row={"propagations": int(one.contender == "A")}),
    )
    assert found["status"]["C"] == "the same formula as B" and found["outcome"] == "winner"


def test_a_family_that_splits_says_along_what():
    found = race({"A": [0.05, 0.05, 0.2, 0.2], "B": [0.2, 0.2, 0.04, 0.04]}, models=4)
    assert found["verdict"].startswith("Needs more models")
    assert "B is ahead on m2 and m3 (those with at least 12 variables)" in found["told"]


def test_a_model_that_nobody_finishes_is_left_out_by_name():
    found = race({"A": [0.3, 0.3, 0.3, 1e6], "B": [0.1, 0.1, 0.1, 1e6]}, models=4)
    assert found["outcome"] == "winner"
    assert (
        "over 3 models. They leave out m3, where no run of the final found an answer."
        in found["told"]
    )


def test_a_rival_that_is_ahead_on_no_model_ties_on_these_models():
    found = race({"A": 0.02, "B": [0.02, 0.06, 0.18], "C": 0.02}, models=3)
    assert found["outcome"] == "tie" and found["verdict"].endswith("on these models.")


@pytest.mark.parametrize(("rival_last", "outcome"), [(1e6, "winner"), (1, "undecided")])
def test_a_study_forgives_a_timeout_only_if_the_rival_has_as_many(rival_last, outcome):
    speeds = {"A": [0.1] * 18 + [1e6, 0.1], "B": [1] * 19 + [rival_last]}
    assert race(speeds, models=20, replicates=3)["outcome"] == outcome


def test_a_crash_leaves_no_verdict_and_a_quick_memout_is_no_fast_run():
    speeds = {"A": 0.1, "B": 0.001, "C": 0.2}
    found = race(speeds, alter=relabelled("B", "crash"))
    assert (found["choice"], found["verdict"]) == ("A", "No verdict: B crashed.")
    assert "B crashed on 1 model; such a run counts as cut off." in found["told"]
    found = race(speeds, alter=relabelled("B", "memout"))
    assert (found["choice"], found["status"]["B"]) == ("A", "too large")


@pytest.mark.parametrize(("kind", "others"), [("formula", 0.1), ("program", 1e6)])
def test_a_proof_that_nothing_confirms_never_wins(kind, others):
    found = race({"A": others, "B": 0.01}, own={"B": {"named": True, "kind": kind}})
    assert (found["choice"], found["outcome"]) == ("A", "undecided")
    assert found["verdict"] == "No verdict: B leads, but nothing confirms its answers."


@pytest.mark.parametrize(("cost", "outcome"), [(20, "undecided"), (11, "winner")])
@pytest.mark.parametrize("replicates", [0, 3])
def test_without_proofs_gaps_can_show_a_winner_but_no_tie(cost, outcome, replicates):
    def bounded(one):
        return one._replace(row={"cost": cost if one.contender == "B" else 20, "lower_bound": 10})

    found = race({"A": 1e6, "B": 1e6}, alter=bounded, optimizing=True, replicates=replicates)
    assert (found["measure"], found["outcome"]) == ("gap", outcome)
    assert found["answer"] == f"satisfiable at cost {cost}, not proved best"
    assert found["gain"]["ratio"] == pytest.approx(11 / (cost - 9))
    assert ("no optimum was proved" in found["verdict"]) == (outcome == "undecided")


@pytest.mark.parametrize("models", [1, 2, 12])
@pytest.mark.parametrize("budget", [0.01, 1, 5, 30])
def test_any_budget_is_kept_and_ends_with_advice(budget, models):
    found = race(dict.fromkeys("ABCDEF", 0.1), budget=budget, models=models, noise=exponential)
    assert found["choice"] and math.isfinite(found["gain"]["ratio"])
    assert sum(one.spent for one in found["results"]) < 1.1 * budget + 0.5


def test_short_of_time_a_race_still_finds_a_great_gain():
    rates = simulate(World([3, 0.3, 0.3, *[3] * 7], log_normal(1)), 40)
    assert rates.regret < 2.5 and rates.false_winners <= 0.05


def test_an_own_contender_that_is_advised_has_the_interval_of_its_gain():
    found = race({"A": 0.3, "mine": 0.1}, own={"mine": {"named": True, "kind": "encoder"}})
    (own,), gain = found["own"], found["gain"]
    assert (own["low"], own["high"]) == pytest.approx((1 / gain["high"], 1 / gain["low"]))


def test_a_ratio_of_two_that_were_both_cut_off_is_no_bound():
    found = race({"A": [1, 1, 1e6], "B": [1e6, 1, 1]}, models=3, replicates=1)
    assert re.search(r"B .* ~[\d.]+ ", found["printed"])


def test_what_rules_out_a_verdict_is_named():
    found = race({"A": 1, "B": 1}, alter=lambda one: one._replace(label="too-large"))
    assert found["verdict"] == "No verdict: every formula is too large, or runs out of memory."
    assert found["advice"] == "There is nothing to recommend."

    simulation = Given({"A": 1, "B": 0.1}, replicates=3)
    measure = simulation.measure
    for reply, verdict in (
        ({"wrong": ["B"]}, "FAILED: B gave a wrong answer, so there is no verdict."),
        ({"stopped": True}, "Needs more time: 4 of 6 runs are done. Run it again."),
    ):
        simulation.measure = lambda *asked, reply=reply: Reply(measure(*asked)[0][:4], **reply)
        assert conclude(simulation.run())["verdict"] == verdict


def test_a_study_with_few_proofs_says_so_and_which_limit_to_try():
    def bounded(one):
        return one._replace(row={"cost": 20, "lower_bound": 20 if one.finished else 10})

    speeds = {"A": [1, 1e6, 1e6], "B": [1, 1e6, 1e6]}
    found = race(speeds, alter=bounded, optimizing=True, models=3, replicates=1, budget=2)
    assert found["verdict"] == "Needs more time: few optima were proved. Try --timeout 6."
    assert "1 to 1" not in found["printed"]


def test_a_family_may_split_by_its_answers():
    found = race(
        {"A": [0.05, 0.2, 0.05, 0.2], "B": [0.2, 0.04, 0.2, 0.04]},
        alter=lambda one: one._replace(label="sat") if one.finished and one.model % 2 else one,
        models=4,
    )
    assert "B is ahead on m1 and m3 (the satisfiable ones)" in found["told"]


def test_only_another_solver_gets_the_warning_of_autos_probe():
    for solver in ("", "z3"):
        found = race({"A": 0.1, "B": 0.2}, own={"B": {"solver": solver}}, replicates=3)
        assert ("Auto probes with CaDiCaL" in found["told"]) == bool(solver)
