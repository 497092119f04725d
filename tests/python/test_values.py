"""Models and formulas are values: what was read can grow, and copies go on alone."""

import copy
import gzip
import multiprocessing
import pickle
from decimal import Decimal

import amk
import pytest

COPIES = [
    copy.copy,
    copy.deepcopy,
    lambda value: pickle.loads(pickle.dumps(value)),
    lambda value: pickle.loads(pickle.dumps(value, protocol=0)),
]
# Every kind of row. Its optimum is 2.5, with a and b true.
EVERY_KIND = f"""soft: 100 ;
@first a + b >= 1 ;
a + b + c <= 2 ;
2 a 3 b 4 c >= 5 ;
{2**70} a -{2**70 + 1} c >= 1 ;
a b ==> 1 c != 1 ;
[2.5] c >= 1 ;
[4] 1 a b >= 1 ;
"""


@pytest.fixture
def read(tmp_path):
    def from_text(text, **options):
        (tmp_path / "m").write_text(text)
        return amk.read(tmp_path / "m", **options)

    return from_text


def test_soft_rows_outlast_a_new_objective(read):
    model = read("soft: ;\n[5] 1 x1 >= 1 ;\n1 ~x1 >= 1 ;\n")
    model.minimize([(1, 2)])
    assert model.optimize().cost == 5
    model.maximize([(1, 2)])
    assert model.optimize().cost == -4


def test_a_top_cost_binds_later_too(read):
    model = read("soft: 100 ;\n[5] 1 x1 >= 1 ;\n1 ~x1 >= 1 ;\n")
    model.add_clause([1], weight=94)
    assert model.optimize().cost == 99
    model.add_clause([1], weight=1)
    assert (model.optimize().status, model.solve().status) == ("unsat", "unsat")


def test_costs_keep_the_files_scale(read):
    model = read(EVERY_KIND)
    model.add_clause([3], weight=2)
    model.minimize([(10, 1)], 20)
    best = model.optimize()
    assert best.cost == best.bound == Decimal("34.5")
    statuses = [model.solve(bound=bound).status for bound in (best.cost, 35, Decimal("34.49"), 34)]
    assert statuses == ["sat", "sat", "unsat", "unsat"]


def test_a_plain_cnf_may_be_all_soft(read):
    assert read("p cnf 1 3\n1 0\n-1 0\n1 0\n", all_soft=True).optimize().cost == 1


@pytest.mark.parametrize("duplicate", COPIES)
def test_a_copy_of_a_model_goes_on_alone(read, tmp_path, duplicate):
    model = read(EVERY_KIND)
    twin = duplicate(model)
    for one, name in [(model, "a"), (twin, "b")]:
        one.to_file(tmp_path / name)
    assert (tmp_path / "a").read_text() == (tmp_path / "b").read_text()
    twin.add_clause([twin.variable("d")], weight=1)
    twin.add_clause([-4])
    assert (twin.optimize().cost, model.optimize().cost) == (Decimal("3.5"), Decimal("2.5"))
    assert (model.nv, model.names) == (3, {"a": 1, "b": 2, "c": 3})
    model.add_clause([])
    assert twin.solve().status == "sat"


@pytest.mark.parametrize("duplicate", COPIES)
def test_a_copy_of_a_formula_goes_on_alone(duplicate):
    formula = amk.at_most(range(1, 6), 1, top_id=7, encoding="Seq")
    fresh, expected = duplicate(formula), copy.deepcopy(formula.clauses)
    assert (fresh.clauses, fresh.nv, fresh.auxvars) == (expected, formula.nv, formula.auxvars)
    formula.clauses.append([1])
    twin = duplicate(formula)
    twin.clauses[0].clear()
    assert twin.clauses[-1] == [1] and formula.clauses == [*expected, [1]]


def test_a_model_goes_to_a_process_pool(read):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(amk.Model.optimize, [read(EVERY_KIND)]).cost == Decimal("2.5")


def test_edited_clauses_reach_the_buffer_and_the_file(tmp_path):
    formula = amk.at_most([1, 2], 1)
    formula.clauses += [[1], [2, 9]]
    formula.clauses[0][0] = -3
    formula.to_file(tmp_path / "f.cnf.gz")
    text = gzip.decompress((tmp_path / "f.cnf.gz").read_bytes())
    assert text == b"p cnf 9 3\n-3 -2 0\n1 0\n2 9 0\n"
    assert (len(formula), formula.flat.tolist()) == (3, [-3, -2, 0, 1, 0, 2, 9, 0])


def test_files_keep_a_models_names(command, tmp_path):
    model, names = amk.Model(), ["x2", ("Ada", 3), 'say "a;b"\n', "Zoë"]
    model.add_exactly([model.variable(name) for name in names], 4, name="all of them")
    model.add_clause([-model.variable()])
    path = tmp_path / "m.opb.gz"
    model.to_file(path)
    assert b'@"all of them"' in gzip.decompress(path.read_bytes())
    assert amk.read(path).names == {"x2": 1, "('Ada', 3)": 2, 'say "a;b" ': 3, "Zoë": 4, "x5": 5}
    assert command("solve", path, status=10).stdout.endswith(" Zoë -x5\n")
    model.encode().to_file(tmp_path / "m.cnf")
    assert "c var 4 Zoë\np cnf" in (tmp_path / "m.cnf").read_text()
