"""Numbers and lists as the report and the check spell them."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from plots.cells import Cell
from plots.names import FACTORS, CellName, decode
from plots.stats import Ratio, Sample
from plots.verdict import Doubt, Outcome, Verdict

NONE = "–"
ANSWER_NAMES = {"sat": "satisfiable", "unsat": "unsatisfiable", "": "answer unknown"}
_MARKUP = re.compile(
    r"""[\\`*_\[\]<>|&~$#@]
      | :(?=//) | (?<=www)\.            # bare links
      | ^[-+=]                          # lists and rules""",
    re.VERBOSE | re.IGNORECASE,
)
_NUMBERED_ITEM = re.compile(r"^(\d+)([.)])(?= |$)")


def rounded(value: float, digits: int = 3) -> str:
    value = float(f"{value:.{digits}g}")
    if value >= 1e9 or 0 < value < 1e-4:
        return f"{value:g}".replace("e+0", "e").replace("e+", "e").replace("e-0", "e-")
    return f"{value:,.0f}" if value >= 1000 else f"{value:g}"


def seconds(value: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if value >= size * 0.9995:
            return f"{rounded(value / size)} {unit}"
    return f"{rounded(value * 1e9)} ns"


def count(value: float) -> str:
    return f"{value:,.0f}" if value < 1e9 else rounded(value)


def short_count(value: float) -> str:
    """For an axis, where room is short."""
    for unit, size, least in (("M", 1e6, 1e6), ("k", 1e3, 1e4)):
        if least <= value < 1e9:
            return f"{rounded(value / size)}{unit}"
    return rounded(value)


def ratio(value: float) -> str:
    return "∞" if value == math.inf else rounded(value, 3 if 1 < value < 2 else 2)


def factor(value: float) -> str:
    return f"{ratio(value)}×"


def percent(share: float) -> str:
    """Never rounds to all or nothing."""
    if 0 < share < 0.01 or 0.99 < share < 1:
        return "<1%" if share < 0.5 else ">99%"
    return f"{share:.0%}"


def sign(value: Ratio) -> str:
    """What precedes a ratio that a limit has cut short on one side or on both."""
    return ("", "≥ ", "≤ ", "≈ ")[value.numerator_censored + 2 * value.denominator_censored]


def sign_in_words(value: Ratio) -> str:
    return {"": "", "≥ ": "at least ", "≤ ": "at most ", "≈ ": "roughly "}[sign(value)]


def as_long(value: Ratio) -> str:
    """To follow `takes`."""
    return f"{sign_in_words(value)}{factor(value.estimate)} as long"


def time(sample: Sample) -> str:
    return "≥ " * sample.censored + seconds(sample.value)


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[str], most: int = 6) -> str:
    names = list(dict.fromkeys(items))
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} others"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def span(*ends: str) -> str:
    return " to ".join(dict.fromkeys(ends))


def instance(name: CellName) -> str:
    """What was solved, whatever the solver and the factors."""
    if name.users_name:
        return sentences("/".join(name.users_name), name.mark)
    params = [f"{key}={value}" for key, value in name.params if key not in FACTORS]
    return decode(sentences(name.workload, *params))


def switches(name: CellName) -> str:
    return " ".join(f"{key}:{value}" for key, value in name.factors)


def outcome(verdict: Verdict) -> str:
    return f"{verdict.outcome} ({verdict.doubt})" if verdict.doubt else str(verdict.outcome)


def tally(cells: Sequence[Cell]) -> str:
    """How the cells' verdicts fell."""
    outcomes = Counter(
        Doubt.UNOPPOSED if cell.verdict.doubt == Doubt.UNOPPOSED else cell.verdict.outcome
        for cell in cells
    )
    phrases = {
        Outcome.WINNER: "with a winner",
        Outcome.TIE: "tied",
        Outcome.UNDECIDED: "undecided",
        Doubt.UNOPPOSED: "with only one contender",
    }
    parts = (f"{outcomes[one]:,} {phrase}" for one, phrase in phrases.items() if outcomes[one])
    return f"{plural(len(cells), 'cell')}, {listed(parts)}"


def interval(value: Ratio) -> str:
    # Equal counts give an interval of no width, which is no certainty.
    if value.low == value.high or (value.low, value.high) == (0, math.inf):
        return NONE
    return f"{ratio(value.low)} to {ratio(value.high)}"


def escape_markdown(text: str) -> str:
    return _NUMBERED_ITEM.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text.strip()))
