"""Numbers and lists as the report and the check spell them."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from plots.cells import Cell
from plots.names import FACTORS, CellName, decode
from plots.stats import Sample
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


def bound(at_least: bool, at_most: bool = False) -> str:
    """The sign before a figure that a limit has cut short on one side or on both."""
    return ("", "≥ ", "≤ ", "≈ ")[at_least + 2 * at_most]


def in_words(figure: str) -> str:
    """Spells out a figure's sign, for a sentence."""
    return figure.replace("≥", "at least").replace("≤", "at most").replace("≈", "roughly")


def time(sample: Sample) -> str:
    return bound(sample.censored) + seconds(sample.value)


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[str], most: int = 6) -> str:
    names = list(dict.fromkeys(items))
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} others"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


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


def interval(low: float | None, high: float | None) -> str:
    low, high = low or 0, high or math.inf
    # Equal counts give an interval of no width, which is no certainty.
    return NONE if low == high or (low, high) == (0, math.inf) else f"{ratio(low)} to {ratio(high)}"


def escape_markdown(text: str) -> str:
    return _NUMBERED_ITEM.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text.strip()))


def short_names(contenders: Iterable[str]) -> dict[str, str]:
    """Without the first part of names such as `Compact+Cores`, if all that have parts share it."""
    names = list(contenders)
    shared = len({name.partition("+")[0] for name in names if "+" in name}) == 1
    short = {name: (name.partition("+")[2] or name) if shared else name for name in names}
    return short if len(set(short.values())) == len(short) else {name: name for name in names}
