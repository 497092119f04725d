"""The gate on made-up results, whose truth is known."""

import gzip
import json
import random
import subprocess
import sys

import pytest
from synthetic import around, rows, write

from plots.check.command import main
from plots.program import InputError

SEQ = "Clash/Seq/cadical/n:10/k:5"
NAIVE = "Clash/Naive/cadical/n:10/k:5"
COUNTERS = {"vars": 60, "clauses": 200, "literals": 500, "conflicts": 1000}
OTHER_SOLVER = {"amk_solvers": {"cadical": {"version": "sc2021", "options": "factor=0"}}}
OTHER_OPTIONS = {"amk_solvers": {"cadical": {"version": "3.0.1", "options": "factor=1"}}}


def study(times=None, label="unsat", **changes):
    """Two cases, of which Seq can be altered."""
    seq = rows(SEQ, times or around(0.1), label, **COUNTERS | changes)
    return seq + rows(NAIVE, around(0.2), "unsat", **COUNTERS)


@pytest.fixture
def check(tmp_path, capfd):
    def run(base, new, *flags, both=None, **context):
        base_path = write(tmp_path / "base.json", base, **both or {})
        new_path = write(tmp_path / "new.json", new, **(both or {}) | context)
        return main([str(base_path), str(new_path), *flags]), capfd.readouterr().out

    return run


def test_an_unchanged_run_passes_in_a_few_lines(check):
    status, text = check(study(), study())
    assert status == 0
    assert "passed" in text
    assert text.count("| 2 | none |") == 4
    assert len(text.splitlines()) < 15


@pytest.mark.parametrize(
    ("new", "problem"),
    [
        (study([*around(0.1, 6), ("wrong", 0.1)]), "wrong answer"),
        (study(expected="sat"), "wrong answer"),
        (study([*around(0.1, 6), ("crash", 0)]), "crash"),
        (study([*around(0.1, 6), ("timeout", 10)]), "new timeout"),
        (study(label="memout"), "new memout"),
        (study(label="too-large"), "new too-large"),
        (study()[7:], "missing case"),
        (study(clauses=201), "larger formula"),
        (study(vars=61, clauses=100), "larger formula"),
        (study(literals=None), "size unknown"),
        (study(conflicts=1300), "more effort"),
        (study(around(0.13)), "slower"),
    ],
)
def test_each_regression_fails_under_its_name(check, new, problem):
    status, text = check(study(), new)
    assert status == 1
    assert f"| {problem} | {SEQ} |" in text
    assert NAIVE not in text


def test_answers_are_held_against_the_base_and_each_other(check):
    assert "the answer changed" in check(study()[:7], study(label="sat")[:7])[1]
    assert "another run found a solution" in check(study()[7:], study(label="sat"))[1]
    assert check(study()[7:], study(label="crash"))[0] == 1


@pytest.mark.parametrize(
    ("base", "new"),
    [
        (study(), study(around(0.01), clauses=150, conflicts=100)),
        (study(label="timeout"), study(label="timeout")),
        (study(label="timeout"), study()),
        (study()[7:], study()),
        (study(), study(conflicts=1100)),
        (study(conflicts=1), study(conflicts=4)),
        (study(), study(around(0.105))),
    ],
)
def test_gains_old_timeouts_and_small_changes_pass(check, base, new):
    assert check(base, new)[0] == 0


def test_it_never_passes_for_want_of_data(check):
    assert check(study(), [])[0] == 1
    assert check(study()[:7], study()[7:])[0] == 1
    assert "incomplete run" in check(study(), study(), amk_interrupted=True)[1]
    with pytest.raises(InputError, match="no measurement"):
        check([], study())


@pytest.mark.parametrize(("context", "word"), [(OTHER_SOLVER, "sc2021"), (OTHER_OPTIONS, "=1")])
def test_unlike_solvers_leave_out_effort_but_not_sizes(check, context, word):
    status, text = check(study(), study(conflicts=9000), **context)
    assert status == 0
    assert "| Effort | 0 | not judged | 2: the" in text
    assert word in text
    assert check(study(), study(clauses=201), **context)[0] == 1


def test_a_size_that_depends_on_the_search_needs_a_like_solver(check):
    new = study(clauses=900, formulas=2)
    assert check(study(formulas=1), new)[0] == 1
    status, text = check(study(formulas=1), new, **OTHER_SOLVER)
    assert status == 0
    assert "depend on the search" in text


NO_FORMULA = dict.fromkeys(COUNTERS) | {"solve_s": 0}


def test_a_model_that_is_settled_with_no_formula_is_a_gain(check):
    status, text = check(study(), study(**NO_FORMULA))
    assert status == 0
    assert "1 formula went: the model is now settled with no formula." in text
    assert "| Sizes | 2 | none |" in check(study(**NO_FORMULA), study(**NO_FORMULA))[1]


@pytest.mark.parametrize(
    ("new", "problem"),
    [
        (study(**NO_FORMULA | {"solve_s": 0.05}), "size unknown"),
        (study(**NO_FORMULA | {"solve_s": None}), "size unknown"),
        (study(**NO_FORMULA)[:6] + study(clauses=201)[6:], "larger formula"),
        (study(label="sat", **NO_FORMULA), "wrong answer"),
        (study(around(0.2), **NO_FORMULA), "slower"),
    ],
)
def test_runs_with_no_formula_hide_no_regression(check, new, problem):
    assert f"| {problem} | {SEQ} |" in check(study(), new)[1]


def test_a_formula_that_is_newly_needed_is_growth_after_a_like_search(check):
    base = study(**NO_FORMULA)
    status, text = check(base, study(), "--size-tolerance=50")
    assert status == 1
    assert f"| larger formula | {SEQ} | no formula | 200 clauses |" in text
    assert check(base, study(), **OTHER_SOLVER)[0] == 0
    assert check(base, [row | {"seed": row["seed"] + 50} for row in study()])[0] == 0
    assert check(study(**dict.fromkeys(COUNTERS)), study())[0] == 0


def test_other_seeds_leave_out_effort_but_not_timeouts(check):
    def reseeded(made):
        return [row | {"seed": row["seed"] + 50} for row in made]

    status, text = check(study(), reseeded(study(conflicts=9000)))
    assert status == 0
    assert "no seed finished in both" in text
    assert check(study(), reseeded(study([0.1, ("timeout", 10)])))[0] == 1


def with_conflicts(counts):
    return [row | {"conflicts": count} for row, count in zip(study(), counts, strict=False)]


def test_a_search_that_only_went_another_way_passes(check):
    assert check(with_conflicts([1000] * 3), with_conflicts([3000, 800, 1500]))[0] == 0
    assert check(with_conflicts([1000] * 3), with_conflicts([2500, 90000, 6000]))[0] == 1


def noisy(seed, slowdown=lambda encoding, n: 1, drift=1, burst=1):
    """Twelve cells. `slowdown` is the build's doing, so it spares the solving phase."""
    draw, made = random.Random(seed), []
    for n in range(12):
        machine = drift * (burst if n % 4 == 0 else 1)
        for encoding in ("Naive", "Seq", "Adder"):
            for row in rows(f"Clash/{encoding}/cadical/n:{n}/k:1", [0] * 5, "unsat", **COUNTERS):
                time = 0.01 * machine * draw.lognormvariate(0, 0.04)
                made.append(row | {"real_time": time * slowdown(encoding, n), "solve_s": time / 2})
    return made


def test_drift_and_bursts_raise_no_alarm(check):
    for seed in range(1, 11):
        status, text = check(noisy(0), noisy(seed, drift=1.35, burst=1.4))
        assert status == 0, text
        assert "--ab" in text


@pytest.mark.parametrize(
    ("slowdown", "drift", "subject"),
    [
        (lambda encoding, n: 1.3 if encoding == "Seq" else 1, 1.35, r"\*/Seq/\*"),
        (lambda encoding, n: 1.3, 1.35, r"\*/\*/cadical"),
        (
            lambda encoding, n: 2 if (encoding, n) == ("Seq", 3) else 1,
            1,
            "Clash/Seq/cadical/n:3/k:1",
        ),
        (lambda encoding, n: 1, 3, r"\*/\*/cadical"),
    ],
)
def test_a_slowdown_shows_through_drift(check, slowdown, drift, subject):
    assert f"| slower | {subject} |" in check(noisy(0), noisy(1, slowdown, drift))[1]


def test_an_interleaved_run_allows_for_no_drift(check):
    both = {"amk_interleaved": "one run"}
    assert check(noisy(0), noisy(1, drift=1.3), both=both)[0] == 1
    assert check(noisy(0), noisy(1, drift=1.3), both=both, amk_interleaved="another")[0] == 0


def test_time_is_judged_on_one_machine_only(check):
    slow = study(around(1))
    for context in ({"host_name": "other"}, {"amk_cpu": "other"}):
        status, text = check(study(), slow, **context)
        assert status == 0
        assert "different machines" in text
    assert check(study(), slow, "--no-time")[0] == 0
    assert check(study(), slow, "--threshold=1000")[0] == 0


def test_a_flood_is_capped_and_hides_nothing(check):
    def many(clauses):
        return [r for n in range(500) for r in rows(f"Clash/Seq/z3/n:{n}", [1], clauses=clauses)]

    _, text = check(many(5) + study(), many(6) + study(conflicts=5000))
    assert "and 490 more" in text
    assert "more effort" in text
    assert len(text.splitlines()) < 35


def test_names_and_notes_stay_text(check):
    hostile = "a|b <img src=x> [c](d) @team `e`"
    made = rows(f"Model/Seq/cadical/model:{hostile}", [1], "crash", note="one\n| two" * 999)
    _, text = check(study(), study() + made)
    (line,) = (line for line in text.splitlines() if line.startswith("| crash"))
    assert r"a\|b \<img src=x\> \[c\](d) \@team \`e\`" in line
    assert line.count("|") - line.count(r"\|") == 6
    assert len(line) < 600


def test_the_export_shows_no_fault_as_a_gain(check, tmp_path):
    export = tmp_path / "export.json"
    new = study([0.1, 0.4]) + rows("Clash/Bdd/z3/n:1", [0], "crash", clauses=1)
    check(study(), new, f"--export={export}")
    values = {one["name"]: (one["value"], one["unit"]) for one in json.loads(export.read_text())}
    assert values[f"{SEQ} time"] == (pytest.approx(200), "ms")
    assert values[f"{SEQ} clauses"] == (200, "clauses")
    assert len(values) == 6


def test_files(tmp_path):
    base = write(tmp_path / "base.json", study())
    packed = tmp_path / "new.json.gz"
    packed.write_bytes(gzip.compress(base.read_bytes()))
    assert main([str(base), str(packed)]) == 0
    (tmp_path / "torn.json").write_text(base.read_text()[:-9])
    for name in ("torn.json", "absent.json"):
        with pytest.raises(InputError, match=name):
            main([str(base), str(tmp_path / name)])
    with pytest.raises(SystemExit, match="2"):
        main([str(base), str(packed), f"--export={base}"])


def test_the_check_loads_nothing_of_the_report(root):
    code = "import sys, plots.check.command; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).split()
    assert "plots.check.table" in loaded
    assert not {"plots.report", "matplotlib", "jinja2"} & set(loaded)
