"""The advice is the contender of least regret, and says where Auto loses."""

from made_up_study import measure
from reading import table
from synthetic import rows


def cell(workload, topic, **times):
    return [
        row
        for name, seconds in times.items()
        for row in measure(
            f"{workload}/{name}/cadical/size:1",
            seconds,
            noise=0,
            topic=topic,
            flags=f"--encoding {name}",
        )
    ]


def test_the_steady_contender_beats_the_one_that_wins_most(document_of):
    document = document_of(
        cell("A", "weights", Steady=0.012, Erratic=0.01)
        + cell("B", "weights", Steady=0.012, Erratic=0.01)
        + cell("C", "weights", Steady=0.01, Erratic=0.08)
    )
    assert document.verdict == (
        "Weights: Steady, which takes 1.13× as long as each instance's fastest (at worst 1.2×)."
    )
    assert table(document, "advice-flags") == [{"For": "Weights", "Flags": "--encoding Steady"}]
    (row,) = table(document, "advice")
    assert (row["Slowest"], row["Its regret"], row["Cells"]) == ("Erratic", "2×", "3")


def test_no_advice_rests_on_a_timeout_a_fault_or_a_missing_cell(document_of):
    benchmarks = cell("A", "weights", Sound=0.9, Stuck=0.01, Wrong=0.01, Huge=0.01)
    benchmarks += cell("B", "weights", Sound=0.9, Stuck=50)
    benchmarks += rows("B/Wrong/cadical/size:1", [0.01], "wrong", topic="weights")
    benchmarks += rows("B/Huge/cadical/size:1", [0], "too-large", topic="weights")
    assert table(document_of(benchmarks), "advice")[0]["Use"] == "Sound"


def test_it_says_where_auto_loses(document_of):
    document = document_of(
        cell("Cover", "long counter", Auto=0.01, Compact=0.5)
        + cell("Pigeonhole", "at-most-one", Auto=0.03, Compact=0.01)
    )
    assert document.verdict.splitlines() == [
        "At-most-one: Compact, the fastest on 1 of 1 instance.",
        "A long counter: Auto, the fastest on 1 of 1 instance.",
        "Auto loses on 1 of 2 instances, most on Pigeonhole: it takes 3× as long as Compact.",
    ]


def test_every_kind_is_on_the_first_screen_and_its_flags_fit_any_model(amk, root, document_of):
    document = document_of(
        cell("Roster", "many counters", Auto=0.05, Totalizer=0.01)
        + cell("Pigeonhole", "at-most-one", Auto=0.03, Commander=0.01)
        + cell("Knapsack", "weights", Auto=0.01, Compact=0.02),
        amk_encodings={"Commander": {"max_k": 1}},
    )
    assert "Many counters: Totalizer" in document.verdict
    flags = table(document, "advice-flags")[0]["Flags"]
    assert "Commander" in flags
    amk("solve", root / "examples/roster.opb", *flags.split(), status=20)


def test_it_says_if_auto_never_loses(document_of):
    document = document_of(cell("Cover", "long counter", Auto=0.01, Compact=0.5))
    assert document.verdict.endswith("Auto is not shown to lose on any of 1 instance.")
