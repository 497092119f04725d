import json


def test_every_encoding_passes_with_the_strength_that_it_declares(amk):
    rows = {line.split()[0]: line for line in amk("verify", "-n", 5).stdout.splitlines()}
    for encoding in json.loads(amk("list", "--json").stdout)["encodings"]:
        row = rows[encoding["name"]]
        assert row.endswith("PASSED")
        assert ("arc-consistent" in row) == encoding["arc_consistent"]


def test_a_weak_encoding_comes_with_an_example(amk):
    output = amk("verify", "--encoding", "adder", "-n", 4).stdout
    assert "at most 1 of 4: given x3 x4, the clauses find no conflict" in output
    assert "Seq" not in output


def test_weighted_encodings_are_checked_too(amk):
    assert "weighted/GenTotalizer" in amk("verify", "-n", 2).stdout
    (row,) = amk("verify", "--weighted", "bdd", "-n", 6).stdout.splitlines()[2:]
    assert row.split()[:3] == ["weighted/Bdd", "right", "arc-consistent"]
    assert "weaker, as declared" in amk("verify", "--weighted", "Adder", "-n", 6).stdout
