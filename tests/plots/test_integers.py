"""The section on integers says what its data says."""

from reading import finding, table
from synthetic import around, rows

SECONDS = {16: {"": 0.2, "Order": 0.1, "Binary": 1}, 4096: {"": 8, "Order": 9, "Binary": 1}}


def test_each_width_has_its_winner(document_of):
    benchmarks = [
        row
        for width, times in SECONDS.items()
        for name, seconds in times.items()
        for row in rows(
            f"JobShop/Auto{'+integer=' * bool(name)}{name}/cadical/width:{width}",
            around(seconds),
            topic="integers",
        )
    ]
    document = document_of(benchmarks)
    assert [row["Best"] for row in table(document, "integer-times")] == ["Order", "Binary"]
    assert "Order at width 16; Binary at width 4096." in finding(document, "integers")
    # The geometric mean of 2 and 8.
    assert table(document, "advice")[0]["Auto's regret"] == "4×"
