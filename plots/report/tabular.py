"""Values as entries of a table."""

import math

from plots import wording
from plots.cells import Case
from plots.report.document import Entry, Number, Span
from plots.stats import Ratio, Sample
from plots.wording import NONE

_BOUNDS = {"≥ ": "at least", "≤ ": "at most", "≈ ": "roughly", "": ""}


def count(value: float | None) -> Entry:
    return NONE if value is None else Number(wording.count(value), value)


def factor(value: float | None, sign: str = "") -> Entry:
    return NONE if value is None else bounded_factor(value, sign)


def bounded_factor(value: float, sign: str) -> Number:
    """`sign` comes from wording.bound()."""
    return Number(sign + wording.factor(value), value, _BOUNDS[sign])


def share(value: float | None) -> Entry:
    return NONE if value is None else Number(wording.percent(value), value)


def time(sample: Sample | None) -> Entry:
    if sample is None:
        return NONE
    return Number(wording.time(sample), sample.value, _BOUNDS[wording.bound(sample.censored)], "s")


def case(one: Case | None) -> Entry:
    """A case's time, or why it has none."""
    if one is None or one.time:
        return time(one.time if one else None)
    return one.fault or "too large"


def interval(low: float | None, high: float | None) -> Entry:
    text = wording.interval(low, high)
    return NONE if text == NONE else Span(text, low or 0, high or math.inf)


def estimate(paired: Ratio) -> Number:
    sign = wording.bound(paired.numerator_censored, paired.denominator_censored)
    return bounded_factor(paired.estimate, sign)


def ratio(paired: Ratio | None) -> list[Entry]:
    """The estimate and its interval."""
    return [estimate(paired), interval(paired.low, paired.high)] if paired else [NONE, NONE]
