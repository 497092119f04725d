import json
import sys
from math import comb

import pytest


def size(amk, encoding, *arguments):
    return json.loads(amk("size", "--encoding", encoding, *arguments, "--json").stdout)


@pytest.mark.parametrize(("n", "k"), [(9, 4), (67, 32), (68, 33), (1000, 1), (20000, 7000)])
def test_naive_is_exact_past_64_bits(amk, n, k):
    sys.set_int_max_str_digits(0)
    upper, lower = comb(n, k + 1), comb(n, n - k + 1)
    assert size(amk, "naive", "-n", n, "--exactly", k) == {
        "aux_vars": 0,
        "clauses": upper + lower,
        "literals": upper * (k + 1) + lower * (n - k + 1),
    }


def test_seq_at_the_largest_shape(amk):
    n = 10**9
    assert size(amk, "Seq", "-n", n, "--exactly", n // 2)["clauses"] == 2 * n * n - n - 2


def test_compact_is_the_default_and_scales(amk):
    shape = ["-n", 10**6, "--at-most", 1000]
    compact = size(amk, "Compact", *shape)
    assert json.loads(amk("size", *shape, "--json").stdout) == compact
    assert compact["clauses"] < size(amk, "CardNetwork", *shape)["clauses"] / 2


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("--encoding Naive -n 1000000000 --at-most 500000000", 3, "digits"),
        ("--encoding Seq -n 3000000000 --at-most 2", 3, "limit is 1000000000"),
        ("-n 20000000 --at-most 2", 3, "limit for this encoding"),
        ("--encoding Ladder -n 4 --at-most 2", 2, "at-most-one encoding"),
        ("--encoding Sinz -n 4 --at-most 2", 2, "choose from Naive"),
        (f"-n 4 --at-most {2**63}", 2, "not a whole number"),
        ("-n 4", 2, "--at-most"),
        ("--at-most 4", 2, "-n"),
        ("-n 4 --exactly 2 --at-most 2", 2, "excludes"),
    ],
)
def test_refusals_name_their_cause(amk, arguments, status, cause):
    result = amk("size", *arguments.split(), status=status)
    assert cause in result.stderr
    assert not result.stdout


def test_weights_that_make_a_clause_are_one_clause(amk):
    for bound in [("--weights", "3,5", "--at-least", 2), ("--weights=-3,-5", "--at-most", -2)]:
        assert size(amk, "Compact", *bound) == {"aux_vars": 0, "clauses": 1, "literals": 2}


def test_the_named_weighted_encoding_is_the_one_sized(amk):
    shape = ["--weights", "200,301,405,507,709,911", "--at-most", 1500, "--weighted"]
    assert size(amk, "Compact", *shape, "SeqCounter")["clauses"] > 1500
    assert size(amk, "Compact", *shape, "Bdd")["clauses"] < 2**6


def test_weights_are_refused_with_the_cause(amk):
    most = ["size", "--at-most", 9]
    assert "either -n or --weights" in amk(*most, "-n", 2, "--weights", "3,5", status=2).stderr
    assert "needs --weights" in amk(*most, "-n", 2, "--weighted", "Bdd", status=2).stderr
    assert "limit" in amk(*most, "--weights", f"{2**62},{2**62}", status=3).stderr
