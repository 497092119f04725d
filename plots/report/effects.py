"""What one change does to the time, over many instances."""

from collections.abc import Iterable
from dataclasses import dataclass

from plots import wording
from plots.cells import Case
from plots.report import tabular
from plots.report.document import Entry, Number, Span
from plots.stats import ALPHA, Ratio, geometric_mean, paired_ratio
from plots.verdict import is_slower

COLUMNS = ("Time ratio", "Range", "Slower", "Faster", "Not shown")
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


@dataclass(frozen=True)
class Effect:
    """`compared` also counts the pairs in which both sides always hit a limit."""

    ratios: list[Ratio]
    compared: int

    @property
    def typical(self) -> Number:
        value = geometric_mean(ratio.estimate for ratio in self.ratios)
        at_least = any(ratio.numerator_censored for ratio in self.ratios)
        at_most = any(ratio.denominator_censored for ratio in self.ratios)
        return tabular.bounded_factor(value, wording.bound(at_least, at_most))

    @property
    def as_long(self) -> str:
        """The typical ratio, to follow `takes`."""
        return f"{wording.in_words(self.typical.text)} as long"

    @property
    def slower(self) -> int:
        return sum(map(is_slower, self.ratios))

    @property
    def faster(self) -> int:
        return sum(is_slower(ratio.inverse()) for ratio in self.ratios)

    @property
    def tally(self) -> str:
        return f"slower in {self.slower} and faster in {self.faster} of {self.compared}"

    def entries(self) -> list[Entry]:
        """The entries under COLUMNS."""
        estimates = [ratio.estimate for ratio in self.ratios]
        ends = min(estimates), max(estimates)
        spread = Span(" to ".join(dict.fromkeys(map(wording.ratio, ends))), *ends)
        counts = (self.slower, self.faster, self.compared - self.slower - self.faster)
        return [self.typical, spread, *map(tabular.count, counts)]


def effect(pairs: Iterable[tuple[Case, Case]], tail: float = ALPHA / 2) -> Effect | None:
    """Of (changed, base) pairs. None unless some pair can be compared."""
    measured = [(changed, base) for changed, base in pairs if changed.samples and base.samples]
    ratios = [ratio for changed, base in measured if (ratio := compare(changed, base, tail))]
    return Effect(ratios, len(measured)) if ratios else None
