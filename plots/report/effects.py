"""What one change does to the time, over many instances."""

from collections.abc import Iterable, Sequence

from plots import wording
from plots.cells import Case
from plots.report.document import Span
from plots.report.tabular import Record
from plots.stats import ALPHA, Ratio, mean_ratio, paired_ratio
from plots.verdict import is_slower

EXPLANATION = (
    "The time ratio is a geometric mean, and a bound where runs hit a limit. The last three"
    " columns count the comparisons that show the first side slower, faster, or neither."
)


def compare(changed: Case, base: Case, tail: float = ALPHA / 2) -> Ratio | None:
    """Replicates that share no seed are independent, so that any fixed pairing is sound."""
    top, bottom = changed.samples, base.samples
    if not top.keys() & bottom.keys():
        top = dict(zip(bottom, top.values(), strict=False))
    return paired_ratio(top, bottom, tail)


class Effect:
    """A comparison has no ratio if both sides always hit a limit. At least one must have."""

    def __init__(self, comparisons: Sequence[Ratio | None]) -> None:
        ratios = [ratio for ratio in comparisons if ratio]
        self.typical, self.compared = mean_ratio(ratios), len(comparisons)
        self.slower = sum(map(is_slower, ratios))
        self.faster = sum(is_slower(ratio.inverse()) for ratio in ratios)
        self.as_long = wording.as_long(self.typical)
        self.tally = f"slower in {self.slower} and faster in {self.faster} of {self.compared}"

    def record(self) -> Record:
        ends = self.typical.low, self.typical.high
        return {
            "Time ratio": self.typical,
            "Range": Span(wording.span(*map(wording.ratio, ends)), *ends),
            "Slower": self.slower,
            "Faster": self.faster,
            "Not shown": self.compared - self.slower - self.faster,
        }


def effect(pairs: Iterable[tuple[Case, Case]], tail: float = ALPHA / 2) -> Effect | None:
    """Of (changed, base) pairs. None unless some pair can be compared."""
    ratios = [compare(changed, base, tail) for changed, base in pairs if changed.time and base.time]
    return Effect(ratios) if any(ratios) else None
