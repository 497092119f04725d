"""`proof=`, with the real checker."""

import subprocess

import amk
import pytest


def verdict(command):
    output = subprocess.run(command, shell=True, capture_output=True, text=True, check=True).stdout
    return output.splitlines()[1]


def test_a_model_with_integers_is_proved_beside_its_plain_file(tmp_path):
    m = amk.Model()
    x, y = m.integer(0, 9, "x"), m.integer(0, 9, "y")
    m.add(2 * x + 3 * y <= 20)
    m.maximize(3 * x + 5 * y)
    best = max(3 * a + 5 * b for a in range(10) for b in range(10) if 2 * a + 3 * b <= 20)
    result = m.optimize(proof=tmp_path / "p")
    assert f"{tmp_path}/p.opb" in result.check
    assert verdict(result.check) == f"s VERIFIED BOUNDS {-best} <= obj <= {-best}"
    assert verdict(m.solve(bound=best + 1, proof=tmp_path / "p").check).endswith("UNSATISFIABLE")
    assert verdict(m.encode(bound=best, proof=tmp_path / "p").check).endswith("OUTPUT DERIVABLE")
    assert m.optimize().check is None


def test_a_proof_speaks_of_the_file_until_the_model_is_changed(tmp_path):
    path = tmp_path / "a.opb"
    path.write_text("min: 2 ann 3 bo ;\n1 ann 1 bo >= 1 ;\n")
    m = amk.read(path)
    check = m.optimize(proof=tmp_path / "p").check
    assert (str(path) in check, verdict(check)) == (True, "s VERIFIED BOUNDS 2 <= obj <= 2")
    m.add_clause([-m.variable("ann")])
    check = m.optimize(proof=tmp_path / "p").check
    assert (str(path) in check, verdict(check)) == (False, "s VERIFIED BOUNDS 3 <= obj <= 3")


@pytest.mark.parametrize("options", [{"solver": "z3"}, {"assumptions": [1]}, {"threads": 2}])
def test_what_cannot_be_certified_is_refused(tmp_path, options):
    m = amk.Model()
    m.add_clause([1, 2])
    with pytest.raises(ValueError, match="proof"):
        m.solve(proof=tmp_path / "p", **options)
    assert list(tmp_path.iterdir()) == []
