"""The race against simulated contenders whose true speeds are known."""

import math
from collections import Counter

import pytest

from plots.race.conclusion import conclude
from plots.race.field import Contender, Field
from plots.race.pairs import Pairs
from plots.race.runner import CONFIRM, INSPECT, SCREEN
from plots.stats import Sample
from scripts.race_simulation import Simulation, World, exponential, log_normal, simulate

QUIET = log_normal(0.05)


class Watched(Simulation):
    """Keeps the stage of each run, and lets a test alter results."""

    def __init__(self, speeds, alter=lambda result: result, contenders=None, **world):
        super().__init__(World([1, 1], **{"noise": QUIET, **world}), seed=0)
        self.field = Field(contenders or [Contender(name, {"encoding": name}) for name in speeds])
        self.usual = {
            (name, model): seconds[model] if isinstance(seconds, list) else seconds
            for name, seconds in speeds.items()
            for model in range(len(self.models))
        }
        self.alter, self.made = alter, []

    def result(self, stage, block, name, timeout):
        result = self.alter(super().result(stage, block, name, timeout))
        if stage != INSPECT:
            self.made.append((stage, result))
        return result


def race(speeds, optimizing=False, **options):
    watched = Watched(speeds, **options)
    return conclude(watched.run(optimizing)), watched


def statuses(conclusion):
    return {row["contender"]: row["status"] for row in conclusion["table"]}


def relabelled(name, label):
    return lambda result: result._replace(label=label) if result.contender == name else result


# scripts/race_simulation.py has the same study with larger fields and more races.
@pytest.mark.parametrize(
    "world",
    [
        World([0.3] * 4, log_normal(0.5), budget=20),
        World([1, 0.2, 0.2, 1], exponential, budget=20),
        World([0.6, 0.2, 0.2], models=4, model_effect=0.7, budget=20),
    ],
)
def test_false_winners_are_rare_and_the_interval_covers_the_gain(world):
    rates = simulate(world, 150)
    assert rates.false_winners <= 0.05 and rates.false_ties <= 0.05
    assert rates.coverage >= 0.95


def test_a_threefold_lead_is_found():
    rates = simulate(World([0.6] * 7 + [0.2], budget=30), 20)
    assert rates.winners >= 0.9 and rates.regret == 1


def test_the_final_is_fresh_and_a_great_gain_is_told():
    result, watched = race({"Old": 3, "Slow": 50, "New": 0.01, "Near": 0.03})
    assert (result["outcome"], result["choice"]) == ("winner", "New")
    assert result["gain"]["low"] < 300 < result["gain"]["high"] < 400
    assert "times as fast as the default" in result["advice"]
    used = {s: {r.replicate for stage, r in watched.made if stage == s} for s in (SCREEN, CONFIRM)}
    assert not used[SCREEN] & used[CONFIRM]
    assert sum(r.spent for _, r in watched.made if r.contender == "Slow") < 2


def test_times_agree_with_ratios():
    result, _ = race({"A": 0.1, "B": 0.11, "C": 0.4}, noise=log_normal(0.4))
    choice, *rivals = (row for row in result["table"] if row["ratio"])
    assert rivals
    for row in rivals:
        assert row["seconds"] / choice["seconds"] == pytest.approx(row["ratio"])


def test_equals_keep_the_default():
    result, watched = race({"A": 0.01, "B": 0.01, "C": 0.01})
    assert (result["outcome"], result["advice"]) == ("tie", "Keep the default, A.")
    assert [result["gain"][key] for key in ("ratio", "low", "high")] == [1, 1, 1]
    assert watched.left > 40, "a race that is decided ends early"


def test_one_lucky_run_chooses_nothing():
    def lucky(result):
        is_first = (result.contender, result.replicate) == ("B", 0)
        return result._replace(label="unsat", seconds=0.001) if is_first else result

    assert race({"A": 0.5, "B": 0.7}, alter=lucky)[0]["choice"] == "A"


def test_a_rival_that_the_final_shows_faster_is_recommended():
    class Misled(Watched):
        def result(self, stage, block, name, timeout):
            self.usual["B", 0] = 0.07 if stage == CONFIRM else 0.1
            return super().result(stage, block, name, timeout)

    result = conclude(Misled({"A": 0.1, "B": 0.1, "C": 0.1}).run())
    assert (result["outcome"], result["choice"]) == ("winner", "B")
    assert result["gain"]["low"] < 0.1 / 0.07 < result["gain"]["high"]


def test_those_that_never_ran_are_named_and_block_nothing():
    result, _ = race({"A": 0.5} | {f"E{n}": 50 for n in range(200)})
    assert (result["outcome"], result["choice"]) == ("winner", "A")
    assert (
        f"{Counter(statuses(result).values())['not reached']} that never ran" in result["notes"][0]
    )


def test_factors_are_varied_from_the_leader():
    effects = [dict(zip("abcde", (1, 2, 2, 0.3, 2), strict=True))] * 3
    names = [x + y + z for x in "abcde" for y in "abcde" for z in "abcde"]
    speeds = {n: 0.2 * math.prod(e[c] for e, c in zip(effects, n, strict=True)) for n in names}
    contenders = [Contender(name, dict(zip("xyz", name, strict=True))) for name in names]
    result, watched = race(speeds, contenders=contenders)
    assert (result["outcome"], result["choice"]) == ("winner", "ddd")
    assert len({run.contender for _, run in watched.made}) < len(names) / 3


def test_the_same_formula_is_measured_once():
    def same(result):
        return result._replace(formula="A") if result.formula == "Twin" else result

    result, watched = race({"A": 0.01, "Twin": 0.01, "B": 0.1}, alter=same)
    assert statuses(result)["Twin"] == "the same formula as A"
    assert all(run.contender != "Twin" for _, run in watched.made)


def test_a_family_gets_an_interval_over_its_models():
    ratios = [2, 3, 4, 6]
    result, _ = race({"A": [0.02 * r for r in ratios], "B": 0.02}, models=4)
    assert (result["outcome"], result["choice"]) == ("winner", "B")
    gain = result["gain"]
    assert gain["ratio"] == pytest.approx(math.prod(ratios) ** 0.25, rel=0.05)
    assert gain["low"] < 2 and gain["high"] > 6, "replicates alone would give a narrow one"
    assert [round(model["gain"]["ratio"]) for model in result["models"]] == ratios


def test_a_family_that_splits_says_along_what():
    def answers(result):
        is_odd = result.model % 2 and result.finished
        return result._replace(label="sat") if is_odd else result

    result, _ = race({"A": 0.04, "B": [0.15, 0.012] * 2}, models=4, alter=answers)
    assert result["outcome"] == "undecided" and "Needs more models" in result["verdict"]
    assert "B is ahead on m1 and m3 (the satisfiable ones)" in result["notes"][0]
    result, _ = race({"A": 0.04, "B": [0.15, 0.15, 0.012, 0.012]}, models=4)
    assert "those with at least 12 variables" in result["notes"][0]


def test_a_model_that_nobody_finishes_is_left_out_by_name():
    result, _ = race({"A": [0.1, 0.1, 0.1, 999], "B": [0.02, 0.02, 0.02, 999]}, models=4)
    assert (result["outcome"], result["choice"]) == ("winner", "B")
    assert "no room for m3" in result["notes"][0]


def test_where_nothing_finishes_it_suggests_a_budget():
    result, _ = race({"A": 999, "B": 999})
    assert (result["outcome"], result["choice"], result["best"]) == ("undecided", "A", [])
    assert "no run finished" in result["verdict"] and "--budget" in result["verdict"]


def test_a_crash_never_wins_and_leaves_no_verdict():
    result, _ = race({"A": 0.2, "B": 0.001, "C": 0.02}, alter=relabelled("B", "crash"))
    assert (result["outcome"], result["choice"]) == ("undecided", "C")
    assert "B crashed" in result["verdict"] and statuses(result)["B"] == "failed"


def test_a_quick_memout_is_not_a_fast_run():
    result, _ = race({"A": 0.0001, "B": 0.1, "C": 0.4}, alter=relabelled("A", "memout"))
    assert (result["outcome"], result["choice"], result["gain"]["ratio"]) == ("winner", "B", None)
    assert statuses(result)["A"] == "out of memory"
    assert "Too large for the limits: A." in result["notes"]


def test_a_default_that_the_user_left_out_only_measures_the_gain():
    contenders = [Contender(n, {"encoding": n}, eligible=n != "A") for n in "ABC"]
    result, _ = race({"A": 0.01, "B": 0.02, "C": 0.08}, contenders=contenders)
    assert (result["outcome"], result["choice"]) == ("winner", "B")
    assert result["gain"]["low"] < 0.5 < result["gain"]["high"] < 1


def with_guest(**speeds):
    """The from_user in two orders, of which only the plain one is marked."""
    contenders = [
        Contender("A", {"encoding": "A", "order": "given"}),
        Contender("Mine", {"encoding": "./mine", "order": "given"}, from_user=True),
        Contender("Varied", {"encoding": "./mine", "order": "grouped"}),
    ]
    return race(speeds, contenders=contenders)[0]


@pytest.mark.parametrize("varied", [0.001, 0.1])
def test_a_guest_that_alone_says_unsatisfiable_is_not_believed(varied):
    result = with_guest(A=999, Mine=0.01, Varied=varied)
    assert result["outcome"] == "undecided" and "nothing confirms" in result["verdict"]
    assert (result["advice"], result["models"][0]["answer"]) == ("Keep the default, A.", "")
    assert "recommended" not in statuses(result).values()


def test_a_guest_that_wins_without_a_solution_comes_with_a_warning():
    result = with_guest(A=0.1, Mine=0.01, Varied=0.1)
    assert (result["outcome"], result["choice"]) == ("winner", "Mine")
    assert any("Mine gave no solution" in note for note in result["notes"])


def test_a_landslide_is_not_called_chance_beside_a_tie():
    result, _ = race({"A": [0.02, 0.14, 0.75], "B": 0.001, "C": 0.001}, models=3)
    assert result["outcome"] == "tie" and statuses(result)["A"] == "slower"
    assert result["gain"]["low"] > 1 and "times or more on each model" in result["advice"]


def test_without_proofs_an_optimisation_is_judged_by_its_gap():
    def costs(result):
        penalty = {"A": 139, "B": 109}[result.contender]
        return result._replace(cost=penalty, penalty=penalty, bound=100)

    result, _ = race({"A": 999, "B": 999}, optimizing=True, alter=costs)
    assert (result["outcome"], result["choice"], result["measure"]) == ("winner", "B", "gap")
    assert result["gain"]["ratio"] == pytest.approx(4)


@pytest.mark.parametrize("budget", [0, 0.01, 0.3, 1, 3])
@pytest.mark.parametrize("models", [1, 2, 12])
def test_any_budget_ends_with_advice(budget, models):
    for optimizing in (False, True):
        result, _ = race({"A": 0.05, "B": 0.02, "C": 9}, optimizing, budget=budget, models=models)
        assert result["choice"] in ("A", "B", "C") and result["advice"]


def test_a_lead_that_one_model_makes_gives_way_to_a_steady_one():
    speeds = {"A": 0.1, "Steady": 0.05, "Lopsided": [0.1, 0.1, 0.1, 0.002]}
    assert race(speeds, models=4)[0]["choice"] == "Steady"


def test_a_flag_that_gains_little_is_left_out():
    speeds = {"aa": 0.04, "ba": 0.02, "ab": 0.04, "bb": 0.0196}
    contenders = [Contender(name, dict(zip("xy", name, strict=True))) for name in speeds]
    assert race(speeds, contenders=contenders, noise=log_normal(0.01))[0]["choice"] == "ba"


def test_a_rival_that_is_ahead_on_no_model_does_not_block_a_tie():
    result, _ = race({"A": 0.01, "B": 0.01, "Uneven": [0.009, 0.012, 0.05]}, models=3)
    assert (result["outcome"], result["choice"]) == ("tie", "A")
    assert "Uneven" in result["best"] and result["verdict"].endswith("on these models.")


def test_a_tie_over_the_family_does_not_speak_of_these_models_alone():
    result, _ = race({"A": 0.0128, "B": 0.01, "C": 0.01}, models=5, noise=log_normal(0.15))
    assert result["outcome"] == "tie" and result["choice"] != "A"
    assert "these models" not in result["verdict"]


def test_a_rival_that_is_far_ahead_on_one_model_blocks_a_tie():
    result, _ = race({"A": 0.01, "B": 0.01, "Uneven": [0.003, 0.012, 0.05]}, models=3)
    assert result["outcome"] == "undecided" and result["verdict"].startswith(
        "Needs more models: A is not shown to beat Uneven, nor"
    )


@pytest.mark.parametrize(
    ("ratios", "choice"),
    [([1.15, 1.2, 1.65], "A"), ([1.28, 1.3, 1.32], "B"), ([1.3, 2, 4], "B")],
)
def test_the_default_is_left_for_a_lead_that_is_shown_or_large(ratios, choice):
    result, _ = race({"A": [0.02 * ratio for ratio in ratios], "B": 0.02}, models=3)
    assert result["choice"] == choice
    assert result["notes"][0].startswith("B was 1.3") == (choice == "A")


def test_ratios_that_scatter_far_above_ten_still_make_a_winner():
    result, _ = race({"A": [0.015, 0.06, 1], "B": 0.001}, models=3)
    assert (result["outcome"], result["choice"]) == ("winner", "B")


def test_capped_runs_that_look_alike_make_no_winner():
    pairs = Pairs()
    for model in range(3):
        pairs.add("A", model, 0, Sample(1))
        pairs.add("B", model, 0, Sample(3, censored=True))
    assert pairs.compare("B", "A").ratio.low < 1
