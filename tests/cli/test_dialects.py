"""Files as other tools write them, and answers as the competitions want them."""

import lzma

import pytest

DECIMALS = "p wcnf 2 4 100\n100 -1 -2 0\n2.5 1 0\n1.25 2 0\n0.5 -1 0\n"
CLASHING = "p cnf 2 5\n1 0\n-1 0\n1 2 0\n-2 0\n-1 2 0\n"


def test_costs_and_bounds_are_in_the_files_scale(amk):
    assert (
        "o 1.75\ns OPTIMUM FOUND\nv 10\n" in amk("optimize", "-", input=DECIMALS, status=30).stdout
    )
    for bound, status in [("1.75", 10), ("2", 10), ("1.749", 20), ("1", 20), ("one", 2)]:
        amk("solve", "-", "--bound", bound, input=DECIMALS, status=status)


def test_all_soft_counts_the_broken_clauses(amk):
    assert "--all-soft" in amk("optimize", "-", input=CLASHING, status=20).stderr
    assert "o 2\ns OPTIMUM" in amk("optimize", "-", "--all-soft", input=CLASHING, status=30).stdout
    for other in (DECIMALS, "1 a >= 1;"):
        assert "plain CNF" in amk("optimize", "-", "--all-soft", input=other, status=2).stderr


def test_opb_without_an_objective_has_no_cost(amk):
    printed = amk("optimize", "-", input='+1 "a b" +1 ~c >= 2\n', status=10).stdout
    assert printed == 's SATISFIABLE\nv "a b" -c\n'


@pytest.mark.parametrize("command", [["optimize"], ["solve", "--bound=1"]])
def test_numbers_past_the_limit_are_unsupported(amk, command):
    result = amk(*command, "-", input=f"min: {2**64} x1 ;\n", status=3)
    assert result.stdout == "s UNSUPPORTED\n" and "2^63" in result.stderr


@pytest.mark.parametrize("words", ["c ind", "c p show"])
def test_a_projection_is_passed_on_as_it_was_spelled(amk, words):
    text = f"{words} 3 0\n{words} 1 0\np knf 3 1\nk 2 1 2 3 0\n"
    assert f"\n{words} 3 1 0\n" in amk("encode", "-", input=text).stdout


def test_no_cut_of_an_lzma_file_is_read(amk):
    whole = lzma.compress(b"p cnf\n1 0\n-1 0\n", lzma.FORMAT_ALONE)
    amk("solve", "-", input=whole, text=False, status=20)
    for broken in [whole + b"!", *(whole[:size] for size in range(6, len(whole), 3))]:
        assert b"damaged" in amk("solve", "-", input=broken, text=False, status=2).stderr


@pytest.mark.parametrize("ending", ["gz", "bz2", "xz", "lzma", "zst"])
def test_a_formula_is_compressed_by_its_name(amk, tmp_path, ending):
    flags, path = ["-n", 400, "--at-most", 20], tmp_path / f"f.cnf.{ending}"
    amk("encode", *flags, "-o", path)
    plain = amk("encode", *flags).stdout
    assert path.stat().st_size < len(plain) / 2
    assert amk("encode", path, "--encoding=Seq").stdout.endswith(plain)
