"""What each figure's caption claims is held against the points drawn and the rows behind them.

A figure that no check here knows fails the test.
"""

import math
import re
from collections import defaultdict
from itertools import pairwise
from statistics import geometric_mean, median

import made_up_study as study
import pytest
from matplotlib.markers import CARETRIGHT
from synthetic import rows, write

from plots.report.sections import compose
from plots.report.study import Study
from plots.results import load

CHECKS = {}
SPEEDS = {f"E{number}": 0.01 * 1.5**number for number in range(8)}
TRACE = [[0.001, 30, 0], [0.002, 20, 5]]


def caption(name, *claims):
    """The check speaks for these words, so it fails once they are gone."""
    return lambda check: CHECKS.setdefault(name, (claims, check))


def optimised(name, seconds, **fields):
    """Each replicate ends at a cost of its own. One that times out leaves a gap."""
    return [
        row | {"cost": 10 + n, "lower_bound": 10 + n if row["label"] == "sat" else 5, **fields}
        for n, row in enumerate(study.measure(name, seconds, replicates=3, trace=TRACE))
    ]


class Truth:
    """The rows by case, with nothing of the report's code."""

    def __init__(self, benchmarks):
        self.cases = defaultdict(list)
        for row in benchmarks:
            self.cases[row["name"]].append(row)

    def values(self, case, key="real_time"):
        return [row[key] for row in self.cases[case]]

    def time(self, case):
        return geometric_mean(self.values(case))

    def names(self, pattern):
        return [name for name in self.cases if re.fullmatch(pattern, name)]


def series(panel):
    found = defaultdict(list)
    for point in panel.data:
        found[point["series"]].append(point)
    return found


def near(value):
    return pytest.approx(value, rel=1e-6)


@caption("naive-vs-seq", "ratio of the two encodings' times", "unmarked coloured tile has a winner")
def ratio_map(figure, truth):
    for tile in figure.panels[0].data:
        naive, seq = (f"Exactly/{e}/cadical/n:{tile['n']}/k:{tile['k']}" for e in ("Naive", "Seq"))
        if tile["note"] == "Naive too large":
            assert set(truth.values(naive, "label")) == {"too-large"}
            continue
        ratio = truth.time(naive) / truth.time(seq)
        assert tile["Naive over Seq"] == near(ratio)
        assert tile["note"] or max(ratio, 1 / ratio) > 1.05
    assert {"", "tie", "Naive too large"} <= {tile["note"] for tile in figure.panels[0].data}


@caption("growth", "A curve ends where its formula was not built")
def growth(figure, truth):
    times, sizes = map(series, figure.panels)
    for encoding, last in (("Naive", 12), ("Seq", 100)):
        label = f"{encoding}, k=n/2"
        assert times[label][-1]["n"] == last
        for time, size in zip(times[label], sizes[label], strict=True):
            case = f"Exactly/{encoding}/cadical/n:{time['n']}/k:{time['n'] // 2}"
            assert time["time"] == near(truth.time(case))
            assert size["clauses"] == truth.values(case, "clauses")[0]


@caption("phases", "each phase's median", "their sum at the right")
def phases(figure, truth):
    (panel,) = figure.panels
    printed = re.findall(r">([\d.]+) ([mµ]s)<", panel.body)
    for bar, (number, unit) in zip(panel.data, printed, strict=True):
        case = "Exactly/{}/cadical/n:{}/k:{}".format(*re.split(" .=", bar["series"]))
        medians = {
            one: median(truth.values(case, f"{one}_s")) for one in ("encode", "load", "solve")
        }
        assert {one: bar[one] for one in medians} == medians
        total = float(number) * {"ms": 1e-3, "µs": 1e-6}[unit]
        assert total == pytest.approx(sum(medians.values()), rel=0.005)


@caption("regret", "Each contender's regret", "from its best cell to its worst")
def regret(figure, truth):
    panel = next(one for one in figure.panels if one.title == "Weights")
    for point in panel.data:
        regrets = [
            truth.time(f"Knapsack/{point['series']}/cadical/size:{size}")
            / min(map(truth.time, truth.names(f"Knapsack/.*/size:{size}")))
            for size in (1, 2)
        ]
        assert point["time over the cell's best"] == near(geometric_mean(regrets))
        assert (point["low"], point["high"]) == near((min(regrets), max(regrets)))
    assert len(panel.data) == 3


@caption("winner-maps", "The fastest encoding by n and k", "A plain tile has a winner")
def winner_maps(figure, truth):
    for tile in figure.panels[0].data:
        cases = truth.names(f"Clash/.*/n:{tile['n']}/k:{tile['k']}")
        times = {case.split("/")[1]: truth.time(case) for case in cases}
        leader, *standing = tile["best"].split()
        assert leader == min(times, key=times.get)
        assert bool(standing) == bool(tile["note"])
        assert all(times[one] > 1.05 * times[leader] for one in times.keys() - {leader, *standing})


@caption("size-map", "The smallest measured encoding", "Stripes are equal sizes")
def size_map(figure, truth):
    for panel, weak in zip(figure.panels, ({"Adder", "ModTotalizer"}, set()), strict=True):
        for tile in panel.data:
            cases = truth.names(f"Encode/(?!Memset).*/n:{tile['n']}/k:{tile['k']}")
            sizes = {case.split("/")[1]: truth.values(case, "clauses")[0] for case in cases}
            least = min(sizes[one] for one in sizes.keys() - weak)
            assert set(tile["best"].split()) == {one for one in sizes if sizes[one] == least} - weak


def check_curve(points, instances):
    """Each point counts the replicates that took no longer, as shares of their instances."""
    for point in points:
        shares = (sum(time <= point["time"] for time in own) / len(own) for own in instances)
        assert point["instances solved"] == near(sum(shares))


@caption(
    "(clash|model)-cactus", "share of its instance", "fastest run of every", "best five and the"
)
def cactus(figure, truth):
    pattern = "Clash/{}/.*" if figure.name.startswith("clash") else "Model/{}/.*"
    curves = series(figure.panels[0])
    by_instance = defaultdict(list)
    for case in truth.names(pattern.format(r"\w+")):
        by_instance[case.split("/", 2)[2]].append(truth.values(case))
    check_curve(curves.pop("Virtual best"), [list(map(min, *own)) for own in by_instance.values()])
    totals = {}
    for name in {case.split("/")[1] for case in truth.names(pattern.format(r"\w+"))}:
        instances = list(map(truth.values, truth.names(pattern.format(name))))
        check_curve(curves.get(name, []), instances)
        totals[name] = sum(map(sum, instances))
    ranked = sorted(totals, key=totals.get)
    assert len(ranked) > 6 and list(curves) == [*ranked[:5], ranked[-1]]


def hidato_cases(truth, label, answer="sat"):
    encoding, solver = re.fullmatch(r"S..: (\w+) on (\w+)", label).groups()
    cases = truth.names(rf"Hidato/{encoding}/{solver}/set:random/puzzle:\w+")
    return [case for case in cases if truth.values(case, "expected")[0] == answer]


@caption("hidato-cactus", "SAT is solid and SMT dashed", "up to three encodings of each kind")
def hidato_cactus(figure, truth):
    for panel, answer in zip(figure.panels, ("sat", "unsat"), strict=True):
        curves = series(panel)
        assert [label[:3] for label in curves] == ["SAT"] * 3 + ["SMT"] * 3
        for label, points in curves.items():
            check_curve(points, list(map(truth.values, hidato_cases(truth, label, answer))))
        lines = panel.source.axes[0].lines
        assert [line.get_linestyle() for line in lines] == ["-"] * 3 + ["--"] * 3


def of_about(truth, cases, cells):
    return [one for one in cases if abs(math.log2(truth.values(one, "cells")[0] / cells)) <= 0.25]


@caption("hidato-scaling", "Satisfiable puzzles", "geometric mean of those of about that size")
def hidato_scaling(figure, truth):
    for point in figure.panels[0].data + figure.panels[2].data:
        alike = of_about(truth, hidato_cases(truth, point["series"]), point["open cells"])
        assert point["time"] == near(geometric_mean(map(truth.time, alike)))


@caption("hidato-sizes", "on the satisfiable puzzles", "geometric means over the puzzles of about")
def hidato_sizes(figure, truth):
    for panel, key, solver in zip(
        figure.panels, ("clauses", "assertions"), ("cadical", "z3"), strict=True
    ):
        for point in panel.data:
            cases = hidato_cases(truth, f"SAT: {point['series']} on {solver}")
            alike = of_about(truth, cases, point["open cells"])
            assert point[key] == near(geometric_mean(truth.values(one, key)[0] for one in alike))


@caption("hidato-solved", "the path from 1 to N")
def hidato_solved(figure, _):
    path = figure.panels[0].data
    assert [cell["value"] for cell in path] == list(range(1, 9))
    for a, b in pairwise(path):
        assert max(abs(a["row"] - b["row"]), abs(a["column"] - b["column"])) == 1


@caption(
    "cost-against-time|model-costs",
    *("up to four contenders", "the fastest and the slowest", "median run", "apart hit a limit"),
)
def costs(figure, truth):
    of_models = figure.name == "model-costs"
    for panel in figure.panels:
        cases = truth.names(f"Model/.*:{panel.title}" if of_models else "Roster/.*/bound:best")
        ranked = {case.split("/")[1]: case for case in sorted(cases, key=truth.time)}
        curves = series(panel)
        shown = {label.partition(",")[0] for label in curves}
        assert len(shown) == 4 and {next(iter(ranked)), next(reversed(ranked))} <= shown
        assert "E4" in shown or "E4" not in figure.caption
        for name in shown:
            run = sorted(truth.cases[ranked[name]], key=lambda row: row["real_time"])[1]
            cost, proved = (curves[f"{name}, {side}"][-1] for side in ("cost", "proved"))
            assert (cost["time"], cost["cost"]) == (run["real_time"], run["cost"])
            assert (cost["cost"] != proved["cost"]) == (run["label"] == "timeout")


@caption(
    "model-scatter", "E0 against E1, the two of least PAR-2", "above the line, E0 is the faster"
)
def scatter(figure, truth):
    (panel,) = figure.panels
    for point in panel.data:
        times = [truth.time(f"Model/{one}/cadical/model:{point['model']}") for one in ("E0", "E1")]
        assert [point["E0"], point["E1"]] == near(times)
    _, marks = panel.source.axes[0].lines
    assert len(marks.get_xydata()) == 2 and all(y > x for x, y in marks.get_xydata())


@caption(
    "race-1",
    "time over the recommendation's",
    "A line is a confidence interval",
    "an arrowhead means",
)
def race(figure, _):
    assert [tuple(point.values()) for point in figure.panels[0].data] == [
        ("E4", 1, 1, 1),
        ("E5", 1.5, 1.2, math.inf),
    ]
    markers = [line.get_marker() for line in figure.panels[0].source.axes[0].lines]
    assert [one for one in markers if one != "None"] == ["o", CARETRIGHT, "o"]


@caption("trend", "against the first of its line", "geometric mean over the cases of both")
def trend(figure, _):
    (curve,) = series(figure.panels[0]).values()
    assert [point["over the first commit"] for point in curve] == near([1, math.sqrt(2 * 8)])


def files(folder, benchmarks, table):
    advised = study.race("2 models", ["E4"], "tie", choice="E4", advice="Use E4.") | {
        "table": table
    }
    write(folder / "new.json", benchmarks, **study.FULL_CONTEXT | {"amk_compare": [advised]})
    # Of three cases, the older commit has two.
    queens = "Queens/{}/z3/size:7"
    for name, day, times in (("a", 1, (1, 1, 5)), ("b", 2, (2, 8))):
        made = [row for n, time in enumerate(times) for row in rows(queens.format(n), [time])]
        write(folder / f"{name}.json", made, amk_commit=name, amk_commit_date=f"2025-01-0{day}")
    return [load(path) for path in sorted(folder.glob("*.json"))]


def test_each_caption_says_what_its_figure_shows(tmp_path):
    benchmarks = [
        *study.exactly([*study.triangle([8, 9, 12]), (100, 50)], solvers={"cadical": 1}),
        *study.encode([(20, 1), (100, 10)]),
        *study.clash([(8, 2), (12, 4)]),
        *study.realistic(),
        *study.hidato(6),
    ]
    for name, seconds in SPEEDS.items():
        benchmarks += optimised(f"Roster/{name}/cadical/bound:best", 8 * seconds)
        for model in "ab":
            benchmarks += optimised(f"Model/{name}/cadical/model:{model}", seconds)
    table = [
        {"contender": "E4", "ratio": 1, "low": 1, "high": 1},
        {"contender": "E5", "ratio": 1.5, "low": 1.2},
    ]
    seen = set()
    for figure in compose(Study(files(tmp_path, benchmarks, table))).figures:
        if figure.name == "search-cactus":  # of the older commits' Queens, and drawn as Clash's is
            continue
        (name,) = (pattern for pattern in CHECKS if re.fullmatch(pattern, figure.name))
        claims, check = CHECKS[name]
        assert all(claim in figure.caption for claim in claims), figure.name
        check(figure, Truth(benchmarks))
        seen.add(name)
    assert seen == CHECKS.keys()


@pytest.mark.parametrize("is_drawn", [True, False])
def test_the_recommendation_is_said_to_be_drawn_only_if_it_is(document_of, is_drawn):
    """Another solver that found no solution has no cost and no bound."""
    benchmarks = optimised("Model/A/cadical/model:a", 0.1) + optimised(
        "Model/B/cadical/model:a", 0.2
    )
    benchmarks += optimised("Model/A/cadical/model:b", 0.1)
    lost = {} if is_drawn else {"cost": None, "lower_bound": None}
    benchmarks += optimised("Model/B/cadical/model:b", 5, **lost)
    advised = study.race("2 models", ["B"], "tie", choice="B")
    figures = {one.name: one for one in document_of(benchmarks, amk_compare=[advised]).figures}
    assert ("The recommendation, B," in figures["model-costs"].caption) == is_drawn
