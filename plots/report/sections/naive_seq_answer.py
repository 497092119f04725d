"""In words: which of Naive and Seq performs better, depending on n and k."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from plots import wording
from plots.cells import Cell, group_by
from plots.report.study import Grid, Point
from plots.results import FINISHED
from plots.verdict import Outcome

NAIVE, SEQ = PAIR = ("Naive", "Seq")


class Comparison:
    """One cell, judged as if Naive and Seq were its only contenders."""

    def __init__(self, point: Point, cell: Cell) -> None:
        self.n, self.k = self.point = point
        # How far k lies from 0 and from n.
        self.margin = min(self.k, self.n - self.k)
        self.cell = cell
        self.cases = {name: cell.cases[name] for name in PAIR if name in cell.cases}
        self.is_contested = all(name in cell.times for name in PAIR)
        self.verdict = cell.verdict_among(PAIR)
        self.winner = self.verdict.leader if self.verdict.outcome == Outcome.WINNER else None
        sizes = [n for case in self.cases.values() if (n := case.counter("clauses")) is not None]
        # Naive's clauses and Seq's.
        self.sizes = (sizes[0], sizes[1]) if len(sizes) == 2 else None


BySolver = Mapping[str, Sequence[Comparison]]


class Region(NamedTuple):
    """The cells with n at least `n`, and k at least `margin` from either end."""

    n: int
    margin: int

    def __str__(self) -> str:
        bounds = f" and {self.margin} ≤ k ≤ n−{self.margin}" if self.margin > 1 else ""
        return f"n ≥ {self.n}{bounds}"


def comparisons(grid: Grid) -> list[Comparison]:
    return [pair for at in sorted(grid) if (pair := Comparison(at, grid[at])).cases]


def contested(pairs: Sequence[Comparison]) -> list[Comparison]:
    return [pair for pair in pairs if pair.is_contested]


def _seq_region(pairs: Sequence[Comparison]) -> Region | None:
    """The region of most cells in which Seq wins every one, if it holds half of Seq's wins."""
    wins = [pair for pair in pairs if pair.winner == SEQ]
    others = [pair for pair in pairs if pair.winner != SEQ]
    best: list[Comparison] = []
    for margin in sorted({pair.margin for pair in wins}):
        last_miss = max((pair.n for pair in others if pair.margin >= margin), default=0)
        inside = [pair for pair in wins if pair.margin >= margin and pair.n > last_miss]
        best = max(best, inside, key=len)
    if not best or 2 * len(best) < len(wins):
        return None
    least_n = min(pair.n for pair in best)
    k_matters = any(pair.n >= least_n for pair in others)
    return Region(least_n, min(pair.margin for pair in best) if k_matters else 1)


def in_short(solver: str, everything: Sequence[Comparison]) -> str:
    """For the first screen: where each wins, and the widest gap with its interval."""
    if not (pairs := contested(everything)):
        return _uncontested(everything)
    wins = group_by(pairs, lambda pair: pair.winner)
    parts = []
    if SEQ in wins:
        region = _seq_region(pairs) if len(wins) > 1 else None
        where = f"for {region}" if region else f"in {_share(wins[SEQ], pairs)}"
        parts.append(f"Seq wins {where}, {_widest(wins[SEQ])}")
    if NAIVE in wins:
        widest = "" if parts else f", {_widest(wins[NAIVE])}"
        parts.append(f"Naive wins in {_share(wins[NAIVE], pairs)}{widest}")
    return f"Exactly k of n on {solver}: {'. '.join(parts) or 'neither is shown to be faster'}."


def headline(solvers: BySolver) -> str:
    everything = [pair for own in solvers.values() for pair in own]
    if not contested(everything):
        return _uncontested(everything)
    winners = {pair.winner for pair in everything} - {None}
    if not winners:
        return "On exactly-k of n, this run shows neither Naive nor Seq to be the faster."
    if len(winners) == 1:
        return f"On exactly-k of n, {winners.pop()} is faster wherever this run finds a winner."
    regions = [_seq_region(pairs) for pairs in map(contested, solvers.values()) if pairs]
    if not all(regions):
        return "On exactly-k of n, Naive is faster in some cells and Seq in others."
    if any(region.margin > 1 for region in regions if region):
        return (
            "On exactly-k of n, Seq performs better once n is large enough and k is away from both"
            " ends; Naive wins only at smaller n, or with k near 1 or n−1."
        )
    return "On exactly-k of n, at the k measured, Seq is faster at larger n and Naive at smaller."


def details(solvers: BySolver) -> list[str]:
    """A paragraph for each solver, and one on the sizes."""
    paragraphs = [
        wording.sentences(_wins(solver, contested(own)), _search(solver, own))
        for solver, own in solvers.items()
    ]
    too_large = (_too_large(name, solvers) for name in PAIR)
    return [*paragraphs, wording.sentences(_crossover(solvers), *too_large)]


def _wins(solver: str, pairs: Sequence[Comparison]) -> str:
    wins = group_by(pairs, lambda pair: pair.winner)
    parts: list[str] = []
    for name in (SEQ, NAIVE):
        if name in wins:
            count = len(wins[name]) if parts else _share(wins[name], pairs)
            region = _seq_region(pairs) if name == SEQ and len(wins) > 1 else None
            where = f", including all with {region}" if region else ""
            parts.append(f"{name} wins {count}{where}, {_widest(wins[name])}")
    if rest := wins.get(None):
        tied = sum(pair.verdict.outcome == Outcome.TIE for pair in rest)
        counts = {"tied": tied, "undecided": len(rest) - tied}
        told = (f"{n} {'is' if n == 1 else 'are'} {word}" for word, n in counts.items() if n)
        start = "" if parts else f"of {wording.plural(len(pairs), 'cell')} "
        parts.append(start + wording.listed(told))
    return f"On {solver}, {'; '.join(parts)}." if parts else ""


def _share(some: Sequence[Comparison], pairs: Sequence[Comparison]) -> str:
    return f"{len(some)} of {wording.plural(len(pairs), 'compared cell')}"


def _widest(wins: Sequence[Comparison]) -> str:
    ratios = ((ratio, pair.point) for pair in wins for ratio in pair.verdict.ratios.values())
    ratio, (n, k) = max(ratios, key=lambda pair: pair[0].estimate)
    gap = "up to " * (len(wins) > 1) + wording.factor(ratio.estimate) + " or more" * ratio.censored
    return f"by {gap} (n={n}, k={k}; interval {wording.interval(ratio)})"


def _uncontested(pairs: Sequence[Comparison]) -> str:
    parts = ["Naive and Seq were not both measured in any cell, so this run cannot rank them."]
    for name in PAIR:
        if times := [pair.cell.times[name] for pair in pairs if name in pair.cell.times]:
            span = wording.span(wording.time(min(times)), wording.time(max(times)))
            cells = wording.plural(len(times), "cell")
            parts.append(f"{name} took {span} on exactly-k of n, over {cells}.")
    return wording.sentences(*parts)


def _crossover(solvers: BySolver) -> str:
    sized = [(pair.n, pair.sizes) for own in solvers.values() for pair in own if pair.sizes]
    smaller = [n for n, (naive, seq) in sized if seq < naive]
    if not smaller or min(smaller) == min(n for n, _ in sized):
        return ""
    return f"The first measured n at which Seq has fewer clauses is {min(smaller)}."


def _too_large(name: str, solvers: BySolver) -> str:
    where = wording.listed(
        f"{wording.plural(len(sizes), 'cell')} on {solver} (from n={min(sizes)})"
        for solver, own in solvers.items()
        if (sizes := [pair.n for pair in own if name in pair.cases and pair.cases[name].too_large])
    )
    return f"{name} is too large to build in {where}, where nothing is compared." if where else ""


def _search(solver: str, pairs: Sequence[Comparison]) -> str:
    runs = (run for pair in pairs for case in pair.cases.values() for run in case.runs)
    told = [run.counters for run in runs if run.label in FINISHED and "conflicts" in run.counters]
    conflicts = [counters["conflicts"] for counters in told]
    if any(conflicts):
        return (
            f"On {solver} the solver did no search in {conflicts.count(0):,} of"
            f" {wording.plural(len(conflicts), 'finished run')}, and the most conflicts in one were"
            f" {wording.count(max(conflicts))}."
        )
    return (
        f"On {solver} the solver did no search (it met no conflict), so the times there reflect the"
        " formulas' sizes."
    ) * bool(conflicts)
