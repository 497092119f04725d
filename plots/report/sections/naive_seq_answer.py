"""In words: which of Naive and Seq performs better, depending on n and k."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from plots import wording
from plots.cells import Case, Cell, group_by
from plots.report.study import Grid, Point
from plots.results import FINISHED
from plots.stats import Ratio
from plots.verdict import Outcome, Verdict

NAIVE, SEQ = PAIR = ("Naive", "Seq")


@dataclass
class Comparison:
    """One cell, judged as if Naive and Seq were its only contenders."""

    point: Point
    cell: Cell

    @cached_property
    def verdict(self) -> Verdict:
        return self.cell.verdict_among(PAIR)

    @property
    def winner(self) -> str | None:
        return self.verdict.leader if self.verdict.outcome == Outcome.WINNER else None

    @property
    def cases(self) -> list[Case]:
        return [self.cell.cases[name] for name in PAIR if name in self.cell.cases]

    @property
    def is_contested(self) -> bool:
        return sum(bool(case.samples) for case in self.cases) == 2

    @cached_property
    def ratio(self) -> Ratio | None:
        """Naive's time over Seq's."""
        return self.cell.ratio(NAIVE, SEQ) if self.is_contested else None

    @property
    def margin(self) -> int:
        """How far k lies from 0 and from n."""
        n, k = self.point
        return min(k, n - k)


class Region(NamedTuple):
    """The cells with n at least `n`, and k at least `margin` from either end."""

    n: int
    margin: int

    def __str__(self) -> str:
        bounds = f" and {self.margin} ≤ k ≤ n−{self.margin}" if self.margin > 1 else ""
        return f"n ≥ {self.n}{bounds}"


def comparisons(grid: Grid) -> list[Comparison]:
    found = [Comparison(point, cell) for point, cell in sorted(grid.items())]
    return [pair for pair in found if pair.cases]


def seq_region(contested: Sequence[Comparison]) -> Region | None:
    """The region of most cells in which Seq wins every one, if it holds half of Seq's wins."""
    wins = [pair for pair in contested if pair.winner == SEQ]
    others = [pair for pair in contested if pair.winner != SEQ]
    best: list[Comparison] = []
    for margin in sorted({pair.margin for pair in wins}):
        last_miss = max((pair.point[0] for pair in others if pair.margin >= margin), default=0)
        inside = [pair for pair in wins if pair.margin >= margin and pair.point[0] > last_miss]
        best = max(best, inside, key=len)
    if not best or 2 * len(best) < len(wins):
        return None
    least_n = min(pair.point[0] for pair in best)
    k_matters = any(pair.point[0] >= least_n for pair in others)
    return Region(least_n, min(pair.margin for pair in best) if k_matters else 1)


def main_solver(by_solver: Mapping[str, Sequence[Comparison]]) -> tuple[str, Sequence[Comparison]]:
    return max(by_solver.items(), key=lambda item: sum(pair.is_contested for pair in item[1]))


def in_short(by_solver: Mapping[str, Sequence[Comparison]]) -> str:
    """For the first screen: where each wins on one solver, and the widest gap with its interval."""
    solver, own = main_solver(by_solver)
    contested = [pair for pair in own if pair.is_contested]
    if not contested:
        return _uncontested(own)
    wins = group_by(contested, lambda pair: pair.winner)
    parts = []
    if SEQ in wins:
        region = seq_region(contested) if len(wins) > 1 else None
        where = f"for {region}" if region else f"in {_share(wins[SEQ], contested)}"
        parts.append(f"Seq wins {where}, {_widest(wins[SEQ])}")
    if NAIVE in wins:
        widest = "" if parts else f", {_widest(wins[NAIVE])}"
        parts.append(f"Naive wins in {_share(wins[NAIVE], contested)}{widest}")
    return f"Exactly k of n on {solver}: {'. '.join(parts) or 'neither is shown to be faster'}."


def _share(some: Sequence[Comparison], contested: Sequence[Comparison]) -> str:
    return f"{len(some)} of {wording.plural(len(contested), 'compared cell')}"


def paragraphs(by_solver: Mapping[str, Sequence[Comparison]]) -> list[str]:
    """The headline, then one for each solver, then what else bears on it."""
    contested = {
        solver: own
        for solver, all_comparisons in by_solver.items()
        if (own := [pair for pair in all_comparisons if pair.is_contested])
    }
    everything = [pair for own in by_solver.values() for pair in own]
    return [
        _headline(contested) if contested else _uncontested(everything),
        *(_on_solver(solver, own) for solver, own in contested.items()),
        wording.sentences(
            _sizes(everything), *(_too_large(name, by_solver) for name in PAIR), _search(by_solver)
        ),
    ]


def _headline(contested: Mapping[str, Sequence[Comparison]]) -> str:
    winners = {pair.winner for own in contested.values() for pair in own} - {None}
    if not winners:
        return "On exactly-k of n, this run shows neither Naive nor Seq to be the faster."
    if len(winners) == 1:
        return f"On exactly-k of n, {winners.pop()} is faster wherever this run finds a winner."
    regions = [seq_region(own) for own in contested.values()]
    if not all(regions):
        return "On exactly-k of n, Naive is faster in some cells and Seq in others."
    if any(region.margin > 1 for region in regions if region):
        return (
            "On exactly-k of n, Seq performs better once n is large enough and k is away from both"
            " ends; Naive wins only at smaller n, or with k near 1 or n−1."
        )
    return "On exactly-k of n, at the k measured, Seq is faster at larger n and Naive at smaller."


def _on_solver(solver: str, contested: Sequence[Comparison]) -> str:
    wins = group_by(contested, lambda pair: pair.winner)
    parts: list[str] = []
    for name in (SEQ, NAIVE):
        if name in wins:
            count = len(wins[name]) if parts else _share(wins[name], contested)
            region = seq_region(contested) if name == SEQ and len(wins) > 1 else None
            where = f", including all with {region}" if region else ""
            parts.append(f"{name} wins {count}{where}, {_widest(wins[name])}")
    rest = Counter(pair.verdict.outcome for pair in wins.get(None, []))
    words = {Outcome.TIE: "tied", Outcome.UNDECIDED: "undecided"}
    if rest:
        counts = (
            f"{rest[one]} {'is' if rest[one] == 1 else 'are'} {word}"
            for one, word in words.items()
            if rest[one]
        )
        start = "" if parts else f"of {wording.plural(len(contested), 'cell')} "
        parts.append(start + wording.listed(counts))
    return f"On {solver}, {'; '.join(parts)}."


def _widest(wins: Sequence[Comparison]) -> str:
    ratios = ((ratio, pair.point) for pair in wins for ratio in pair.verdict.ratios.values())
    ratio, (n, k) = max(ratios, key=lambda pair: pair[0].estimate)
    gap = wording.factor(ratio.estimate) + (" or more" if ratio.censored else "")
    reach = wording.interval(ratio.low, ratio.high)
    return f"by {'up to ' if len(wins) > 1 else ''}{gap} (n={n}, k={k}; interval {reach})"


def _uncontested(everything: Sequence[Comparison]) -> str:
    parts = ["Naive and Seq were not both measured in any cell, so this run cannot rank them."]
    for name in PAIR:
        cases = [pair.cell.cases[name] for pair in everything if name in pair.cell.cases]
        if times := [case.time for case in cases if case.time]:
            ends = map(wording.time, (min(times), max(times)))
            parts.append(
                f"{name} took {' to '.join(dict.fromkeys(ends))} on exactly-k of n,"
                f" over {wording.plural(len(times), 'cell')}."
            )
    return wording.sentences(*parts)


def measured_sizes(pair: Comparison) -> tuple[float, float] | None:
    """Naive's clauses and Seq's."""
    sizes = [size for case in pair.cases if (size := case.counter("clauses")) is not None]
    return (sizes[0], sizes[1]) if len(sizes) == 2 else None


def _sizes(everything: Sequence[Comparison]) -> str:
    sized = [(pair.point[0], sizes) for pair in everything if (sizes := measured_sizes(pair))]
    smaller = [n for n, (naive, seq) in sized if seq < naive]
    if not smaller or min(smaller) == min(n for n, _ in sized):
        return ""
    return f"The first measured n at which Seq has fewer clauses is {min(smaller)}."


def _too_large(name: str, by_solver: Mapping[str, Sequence[Comparison]]) -> str:
    parts = []
    for solver, own in by_solver.items():
        cases = ((pair.point[0], pair.cell.cases.get(name)) for pair in own)
        if sizes := [n for n, case in cases if case and case.too_large]:
            parts.append(f"{wording.plural(len(sizes), 'cell')} on {solver} (from n={min(sizes)})")
    if not parts:
        return ""
    return f"{name} is too large to build in {wording.listed(parts)}, where nothing is compared."


def conflicts(own: Sequence[Comparison]) -> list[float]:
    """Of each finished run whose solver tells them."""
    runs = (run for pair in own for case in pair.cases for run in case.runs)
    return [
        run.counters["conflicts"]
        for run in runs
        if run.label in FINISHED and "conflicts" in run.counters
    ]


def _search(by_solver: Mapping[str, Sequence[Comparison]]) -> str:
    idle = [solver for solver, own in by_solver.items() if set(conflicts(own)) == {0}]
    if not idle:
        return ""
    return (
        f"On {wording.listed(idle)} the solver did no search (it met no conflict), so the times"
        " there reflect the formulas' sizes."
    )
