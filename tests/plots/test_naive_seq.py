"""The words on Naive and Seq, and their map, say what the data says, and no more."""

import math

import pytest
from made_up_study import exactly, measure, triangle
from reading import figures, prose, told
from synthetic import rows

from plots.report.figures import maps

CADICAL = {"cadical": 1}


def pair(n, k, naive, seq, **fields):
    name = f"Exactly/{{}}/cadical/n:{n}/k:{k}"
    return [
        *measure(name.format("Naive"), naive, **fields),
        *measure(name.format("Seq"), seq, **fields),
    ]


def planted(seq_wins):
    """Seq is 10 times as fast where `seq_wins`, and twice as slow elsewhere."""
    return [
        row
        for n, k in triangle(range(4, 13))
        for row in pair(n, k, 0.1 if seq_wins(n, k) else 0.005, 0.01, noise=0)
    ]


def test_a_planted_region_is_read_back(document_of):
    verdict = told(document_of(planted(lambda n, k: n >= 9 and 3 <= k <= n - 3)))
    assert "k is away from both ends" in verdict
    assert (
        "Seq wins 22 of 63 compared cells, including all with n ≥ 9 and 3 ≤ k ≤ n−3, by up to 10×"
        in verdict
    )
    assert "Naive wins 41, by up to 2×" in verdict


@pytest.mark.parametrize(
    ("seq_wins", "headline"),
    [
        (lambda n, k: n >= 9, "Seq is faster at larger n and Naive at smaller"),
        (lambda n, k: n < 7, "Naive is faster in some cells and Seq in others"),
        (lambda n, k: (n + k) % 2, "Naive is faster in some cells and Seq in others"),
        (lambda n, k: False, "Naive is faster wherever"),
    ],
)
def test_the_headline_follows_the_data_and_not_the_textbook(document_of, seq_wins, headline):
    assert headline in told(document_of(planted(seq_wins)))


def test_nothing_is_said_of_k_unless_it_mattered(document_of):
    verdict = told(document_of(pair(6, 3, 0.001, 0.01) + pair(20, 10, 0.1, 0.01)))
    assert "including all with n ≥ 20, by" in verdict
    assert "ends" not in verdict


@pytest.mark.parametrize(
    ("benchmarks", "said"),
    [
        (pair(8, 4, 0.01, 0.01), "of 1 cell 1 is tied"),
        (pair(8, 4, 0.5, 0.01, replicates=1), "1 is undecided"),
        (exactly([(100, 50)], solvers=CADICAL), "Naive is too large to build in 1 cell"),
        (exactly([(8, 4), (9, 4)], ["Seq"], CADICAL), "cannot rank them. Seq took"),
    ],
)
def test_what_is_no_win_for_seq(document_of, benchmarks, said):
    verdict = told(document_of(benchmarks))
    assert said in verdict
    assert "wins" not in verdict


def test_a_timeout_gives_a_lower_bound(document_of):
    assert "by 100× or more" in told(document_of(pair(24, 12, 50, 0.01, noise=0)))


@pytest.mark.parametrize(
    ("effort", "idle"), [({"conflicts": 0}, True), ({"conflicts": 3}, False), ({}, False)]
)
def test_no_search_is_claimed_only_where_the_solver_tells_it(document_of, effort, idle):
    document = document_of(pair(8, 4, 0.1, 0.01, **effort))
    assert ("the solver did no search (it" in told(document)) == idle
    assert ("met no conflict" in prose(document)) == idle


def test_a_wrong_answer_is_announced_and_never_wins(document_of):
    benchmarks = pair(8, 4, 0.1, 0.001)
    benchmarks[-1] |= {"label": "wrong", "note": "5 are true"}
    document = document_of(benchmarks)
    assert "1 wrong answer, from Seq" in document.warnings[0]
    assert document.sections[0].name == "faults"
    assert "wins" not in told(document)


def test_the_map_shows_each_ratio_and_the_true_size_crossover(document_of, monkeypatch):
    drawn = {}
    draw = maps.ratio_map

    def spy(title, tiles, seq_is_smaller, height):
        drawn.update(tiles=tiles, smaller=seq_is_smaller)
        return draw(title, tiles, seq_is_smaller)

    monkeypatch.setattr(maps, "ratio_map", spy)
    unbuilt = rows("Exactly/Naive/cadical/n:100/k:50", [0], "too-large")
    unbuilt += measure("Exactly/Seq/cadical/n:100/k:50", 0.1)
    document = document_of(pair(9, 4, 0.03, 0.01, noise=0) + unbuilt)
    assert "naive-vs-seq" in figures(document)
    assert drawn["tiles"][9, 4].ratio == pytest.approx(3)
    assert drawn["tiles"][100, 50] == maps.RatioTile(None, None, "Naive too large")
    for n, k in triangle(range(2, 40)):
        naive = math.comb(n, k + 1) + math.comb(n, n - k + 1)
        seq = sum(2 * n * bound + n - 3 * bound - 1 for bound in (k, n - k))
        assert drawn["smaller"]((n, k)) == (seq < naive)


def test_the_first_screen_has_the_map_the_region_and_an_interval(document_of):
    document = document_of(pair(6, 3, 0.001, 0.01) + pair(20, 10, 0.1, 0.01))
    assert document.verdict == (
        "Exactly k of n on cadical: Seq wins for n ≥ 20, by 9.9× (n=20, k=10; interval 9.3 to 10)."
        " Naive wins in 1 of 2 compared cells."
    )
    assert [(one["n"], one["Naive over Seq"] > 1) for one in document.picture.data] == [
        (6, False),
        (20, True),
    ]
