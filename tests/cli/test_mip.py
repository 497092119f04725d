"""LP and MPS files, as a user solves them."""

import itertools
from fractions import Fraction
from pathlib import Path

import pytest

OPTIMUM, SATISFIABLE, UNSATISFIABLE = 30, 10, 20
BAKERY = Path(__file__).parents[2] / "examples" / "bakery.lp"


def last_cost(output):
    return Fraction([line[2:] for line in output.splitlines() if line.startswith("o ")][-1])


def test_the_example_has_the_optimum_of_brute_force(amk):
    # Quarters are exact in floating point.
    best = max(
        12.5 * bread + 20.25 * cakes + 9 * rolls - 30 * oven
        for bread, cakes, rolls, oven in itertools.product(
            range(10), range(17), range(2, 13), (0, 1)
        )
        if 2.5 * bread + 1.5 * cakes + 2 * rolls <= 24
        and 0.75 * bread + 1.5 * cakes + 0.5 * rolls - 4 * oven <= 8
    )
    assert last_cost(amk("optimize", BAKERY, status=OPTIMUM).stdout) == best
    amk("solve", BAKERY, f"--bound={best}", status=SATISFIABLE)
    amk("solve", BAKERY, f"--bound={best + 0.001}", status=UNSATISFIABLE)


def test_a_free_continuous_cost_gets_its_bounds_from_its_equality(amk, tmp_path):
    path = tmp_path / "a.mps"
    path.write_text(
        "* cost = 3 x - 5 y\nROWS\n N obj\n E tie\n"
        "COLUMNS\n x tie -3\n y tie 5\n cost obj 0.5 tie 1\n"
        "BOUNDS\n BV B x\n UI B y 4\n FR B cost\nENDATA\n"
    )
    output = amk("optimize", path, status=OPTIMUM).stdout
    assert last_cost(output) == -10
    assert "cost=-20" in output


def test_bounds_that_cross_leave_no_solution(amk, tmp_path):
    path = tmp_path / "a.lp"
    path.write_text("Minimize x\nBounds\n 2.25 <= x <= 2.75\nGeneral x\nEnd\n")
    amk("optimize", path, status=UNSATISFIABLE)


@pytest.mark.parametrize("declared", ["", "General load\n"])
def test_a_continuous_or_unbounded_variable_is_named(amk, tmp_path, declared):
    path = tmp_path / "a.lp"
    path.write_text(f"Maximize load\nSubject To\n load >= 2\n{declared}End\n")
    assert "'load'" in amk("optimize", path, status=2).stderr
