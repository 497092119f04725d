"""Values as entries of a table."""

from plots import wording
from plots.cells import Case
from plots.report.document import Entry, Number
from plots.stats import Ratio, Sample
from plots.wording import NONE


def count(value: float | None) -> Entry:
    return NONE if value is None else Number(wording.count(value), value)


def factor(value: float | None, sign: str = "") -> Entry:
    return NONE if value is None else Number(sign + wording.factor(value), value)


def share(value: float | None) -> Entry:
    return NONE if value is None else Number(wording.percent(value), value)


def time(sample: Sample | None) -> Entry:
    return Number(wording.time(sample), sample.value) if sample else NONE


def case(one: Case | None) -> Entry:
    """A case's time, or why it has none."""
    if one is None or one.time:
        return time(one.time if one else None)
    return one.fault or "too large"


def estimate(paired: Ratio) -> Number:
    sign = wording.bound(paired.numerator_censored, paired.denominator_censored)
    return Number(sign + wording.factor(paired.estimate), paired.estimate)


def ratio(paired: Ratio | None) -> list[Entry]:
    """The estimate and its interval."""
    return [estimate(paired), wording.interval(paired.low, paired.high)] if paired else [NONE, NONE]
