import gzip
import json

import pytest
from synthetic import CONTEXT, around, rows, write

from plots import results
from plots.cells import make_cells
from plots.names import CellName, parse_name
from plots.program import InputError
from plots.results import load, unique_runs
from plots.verdict import Doubt, Outcome

SEQ, NAIVE = "Exactly/Seq/cadical/n:20/k:10", "Exactly/Naive/cadical/n:20/k:10"


def cells_of(*paths):
    return make_cells(unique_runs(map(load, paths)))


def test_names_lose_google_benchmarks_suffixes():
    name = CellName("Exactly", "cadical", (("n", 20), ("k", 10)))
    assert parse_name(SEQ + "/iterations:1/repeats:7/manual_time") == (name, "Seq")
    assert name.case("Seq") == SEQ
    assert parse_name("Model/Seq/z3/model:12")[0].get("model") == "12"


def test_the_barest_file_is_read(tmp_path):
    row = {"name": SEQ, "label": "sat", "real_time": 250, "time_unit": "us"}
    mean = {"name": SEQ + "_mean", "run_type": "aggregate"}
    path = tmp_path / "bare.json.gz"
    document = {"context": {"amk_format": "1"}, "benchmarks": [row, row, mean]}
    path.write_bytes(gzip.compress(json.dumps(document).encode("utf-8-sig")))
    (cell,) = cells_of(path)
    assert [sample.value for sample in cell.cases["Seq"].samples.values()] == [250e-6] * 2


@pytest.mark.parametrize("seed", [{}, {"seed": None}, {"seed": 5}])
def test_rows_pair_by_seed_or_else_by_repetition(tmp_path, seed):
    naive = rows(NAIVE, [2, 200, 20, 2000], **seed)
    path = write(tmp_path / "r.json", rows(SEQ, [1, 100, 10, 1000], **seed) + naive[::-1])
    assert cells_of(path)[0].verdict.ratios["Naive"].low == pytest.approx(2)


def test_neither_a_copy_nor_a_rerun_of_a_seed_adds_replicates(tmp_path):
    first = write(tmp_path / "a.json", rows(SEQ, [1, 1]))
    rerun = write(tmp_path / "b.json", rows(SEQ, [4, 4]))
    (cell,) = cells_of(first, first, rerun)
    assert len(cell.runs) == 4
    assert [sample.value for sample in cell.cases["Seq"].samples.values()] == pytest.approx([2, 2])


@pytest.mark.parametrize(
    "change",
    [
        {"amk_commit": "bbbbbbb"},
        {"amk_timeout_s": 1},
        {"amk_build_type": "Debug"},
        {"host_name": "other"},
        {"amk_solvers": {"cadical": {"version": "sc2021", "options": "factor=0"}}},
        {"amk_solvers": {"cadical": {"version": "3.0.1", "options": "factor=1"}}},
    ],
)
def test_settings_are_never_pooled(tmp_path, change):
    first = write(tmp_path / "a.json", rows(SEQ, around(1)))
    second = write(tmp_path / "b.json", rows(NAIVE, around(9)), **change)
    assert [cell.verdict.doubt for cell in cells_of(first, second)] == [Doubt.UNOPPOSED] * 2


@pytest.mark.parametrize("label", ["wrong", "crash"])
def test_one_fault_disqualifies_the_fastest(tmp_path, label):
    benchmarks = rows(SEQ, [*around(1, 6), (label, 1)]) + rows(NAIVE, around(5))
    benchmarks += rows(SEQ.replace("Seq", "Bdd"), around(20))
    (cell,) = cells_of(write(tmp_path / "r.json", benchmarks))
    assert (cell.verdict.outcome, cell.verdict.best) == (Outcome.WINNER, ("Naive",))
    assert cell.cases["Seq"].fault == label


@pytest.mark.parametrize(
    ("other", "doubt"),
    [
        (rows(NAIVE, [0] * 7, "too-large"), Doubt.UNOPPOSED),
        (rows(SEQ.replace("Seq", "Memset"), around(0.1), "ok"), Doubt.UNOPPOSED),
        (rows(NAIVE, around(9), "unsat"), Doubt.DISAGREEMENT),
    ],
)
def test_what_is_no_win(tmp_path, other, doubt):
    (cell,) = cells_of(write(tmp_path / "r.json", rows(SEQ, around(1)) + other))
    assert (cell.verdict.outcome, cell.verdict.doubt) == (Outcome.UNDECIDED, doubt)


def with_row(**fields):
    return json.dumps({"context": CONTEXT, "benchmarks": rows(SEQ, [1], **fields)}).encode()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("r.json", b"", "r.json:1:1: damaged or not JSON"),
        ("r.json", with_row()[:-20], "damaged or not JSON"),
        ("r.json", b"\x89PNG\xff\xfe", "damaged or not JSON"),
        ("r.json", b"[" * 100_000, "damaged or not JSON"),
        ("r.json.gz", gzip.compress(with_row())[:-20], "damaged or not JSON"),
        ("r.json", b"[1, 2]", "not an amk results file"),
        ("r.json", b'{"context": {}, "benchmarks": []}', "not an amk results file"),
        ("r.json", b'{"context": {"amk_format": "2"}}', "needs a newer amk"),
        ("r.json", b'{"context": {"amk_format": "1"}}', "no list of benchmarks"),
        ("r.json", with_row(real_time=float("nan")), "row 1: real_time"),
        ("r.json", with_row(real_time=-1), "row 1: real_time"),
        ("r.json", with_row(time_unit=["s"]), "row 1: real_time"),
        ("r.json", with_row(run_type="Iteration."), "row 1: the run_type"),
        ("r.json", with_row(run_type="aggregate"), "holds only aggregates"),
        ("r.json", with_row(label="maybe"), "row 1: the label 'maybe'"),
        ("r.json", with_row(run_name="BM_memcpy/8"), "row 1: the name"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_its_name_and_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=cause) as error:
        load(tmp_path / name)
    assert str(error.value).startswith(str(tmp_path / name))
    assert "\n" not in str(error.value)


def test_an_archive_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(results, "MAX_FILE_BYTES", 1000)
    (tmp_path / "r.json.gz").write_bytes(gzip.compress(b" " * 2000))
    with pytest.raises(InputError, match="larger than the limit"):
        load(tmp_path / "r.json.gz")
