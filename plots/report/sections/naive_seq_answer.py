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
from plots.stats import Ratio, paired_ratio
from plots.verdict import Outcome, Verdict

NAIVE, SEQ = PAIR = ("Naive", "Seq")


@dataclass
class Duel:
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
        cases = self.cell.cases
        return paired_ratio(cases[NAIVE].samples, cases[SEQ].samples) if self.is_contested else None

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


def duels(grid: Grid) -> list[Duel]:
    found = [Duel(point, cell) for point, cell in sorted(grid.items())]
    return [duel for duel in found if duel.cases]


def seq_region(contested: Sequence[Duel]) -> Region | None:
    """The region of most cells in which Seq wins every one, if it holds half of Seq's wins."""
    wins = [duel for duel in contested if duel.winner == SEQ]
    others = [duel for duel in contested if duel.winner != SEQ]
    best: list[Duel] = []
    for margin in sorted({duel.margin for duel in wins}):
        last_miss = max((duel.point[0] for duel in others if duel.margin >= margin), default=0)
        inside = [duel for duel in wins if duel.margin >= margin and duel.point[0] > last_miss]
        best = max(best, inside, key=len)
    if not best or 2 * len(best) < len(wins):
        return None
    least_n = min(duel.point[0] for duel in best)
    k_matters = any(duel.point[0] >= least_n for duel in others)
    return Region(least_n, min(duel.margin for duel in best) if k_matters else 1)


def main_arena(by_arena: Mapping[str, Sequence[Duel]]) -> tuple[str, Sequence[Duel]]:
    return max(by_arena.items(), key=lambda item: sum(duel.is_contested for duel in item[1]))


def in_short(by_arena: Mapping[str, Sequence[Duel]]) -> str:
    """For the first screen: where each wins on one solver, and the widest gap with its interval."""
    arena, own = main_arena(by_arena)
    contested = [duel for duel in own if duel.is_contested]
    if not contested:
        return _uncontested(own)
    wins = group_by(contested, lambda duel: duel.winner)
    parts = []
    if SEQ in wins:
        region = seq_region(contested) if len(wins) > 1 else None
        where = f"for {region}" if region else f"in {_share(wins[SEQ], contested)}"
        parts.append(f"Seq wins {where}, {_widest(wins[SEQ])}")
    if NAIVE in wins:
        widest = "" if parts else f", {_widest(wins[NAIVE])}"
        parts.append(f"Naive wins in {_share(wins[NAIVE], contested)}{widest}")
    return f"Exactly k of n on {arena}: {'. '.join(parts) or 'neither is shown to be faster'}."


def _share(some: Sequence[Duel], contested: Sequence[Duel]) -> str:
    return f"{len(some)} of {wording.plural(len(contested), 'compared cell')}"


def paragraphs(by_arena: Mapping[str, Sequence[Duel]]) -> list[str]:
    """The headline, then one for each solver, then what else bears on it."""
    contested = {
        arena: own
        for arena, all_duels in by_arena.items()
        if (own := [duel for duel in all_duels if duel.is_contested])
    }
    everything = [duel for own in by_arena.values() for duel in own]
    return [
        _headline(contested) if contested else _uncontested(everything),
        *(_on_arena(arena, own) for arena, own in contested.items()),
        wording.sentences(
            _sizes(everything), *(_too_large(name, by_arena) for name in PAIR), _search(by_arena)
        ),
    ]


def _headline(contested: Mapping[str, Sequence[Duel]]) -> str:
    winners = {duel.winner for own in contested.values() for duel in own} - {None}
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


def _on_arena(arena: str, contested: Sequence[Duel]) -> str:
    wins = group_by(contested, lambda duel: duel.winner)
    parts: list[str] = []
    for name in (SEQ, NAIVE):
        if name in wins:
            count = len(wins[name]) if parts else _share(wins[name], contested)
            region = seq_region(contested) if name == SEQ and len(wins) > 1 else None
            where = f", including all with {region}" if region else ""
            parts.append(f"{name} wins {count}{where}, {_widest(wins[name])}")
    rest = Counter(duel.verdict.outcome for duel in wins.get(None, []))
    words = {Outcome.TIE: "tied", Outcome.UNDECIDED: "undecided"}
    if rest:
        counts = (
            f"{rest[one]} {'is' if rest[one] == 1 else 'are'} {word}"
            for one, word in words.items()
            if rest[one]
        )
        start = "" if parts else f"of {wording.plural(len(contested), 'cell')} "
        parts.append(start + wording.listed(counts))
    return f"On {arena}, {'; '.join(parts)}."


def _widest(wins: Sequence[Duel]) -> str:
    ratios = ((ratio, duel.point) for duel in wins for ratio in duel.verdict.ratios.values())
    ratio, (n, k) = max(ratios, key=lambda pair: pair[0].estimate)
    gap = wording.factor(ratio.estimate) + (" or more" if ratio.censored else "")
    reach = wording.interval(ratio.low, ratio.high)
    return f"by {'up to ' if len(wins) > 1 else ''}{gap} (n={n}, k={k}; interval {reach})"


def _uncontested(everything: Sequence[Duel]) -> str:
    parts = ["Naive and Seq were not both measured in any cell, so this run cannot rank them."]
    for name in PAIR:
        cases = [duel.cell.cases[name] for duel in everything if name in duel.cell.cases]
        if times := [case.time for case in cases if case.time]:
            ends = map(wording.time, (min(times), max(times)))
            parts.append(
                f"{name} took {' to '.join(dict.fromkeys(ends))} on exactly-k of n,"
                f" over {wording.plural(len(times), 'cell')}."
            )
    return wording.sentences(*parts)


def measured_sizes(duel: Duel) -> tuple[float, float] | None:
    """Naive's clauses and Seq's."""
    sizes = [size for case in duel.cases if (size := case.counter("clauses")) is not None]
    return (sizes[0], sizes[1]) if len(sizes) == 2 else None


def _sizes(everything: Sequence[Duel]) -> str:
    sized = [(duel.point[0], sizes) for duel in everything if (sizes := measured_sizes(duel))]
    smaller = [n for n, (naive, seq) in sized if seq < naive]
    if not smaller or min(smaller) == min(n for n, _ in sized):
        return ""
    return f"The first measured n at which Seq has fewer clauses is {min(smaller)}."


def _too_large(name: str, by_arena: Mapping[str, Sequence[Duel]]) -> str:
    parts = []
    for arena, own in by_arena.items():
        cases = ((duel.point[0], duel.cell.cases.get(name)) for duel in own)
        if sizes := [n for n, case in cases if case and case.too_large]:
            parts.append(f"{wording.plural(len(sizes), 'cell')} on {arena} (from n={min(sizes)})")
    if not parts:
        return ""
    return f"{name} is too large to build in {wording.listed(parts)}, where nothing is compared."


def conflicts(own: Sequence[Duel]) -> list[float]:
    """Of each finished run whose solver tells them."""
    runs = (run for duel in own for case in duel.cases for run in case.runs)
    return [
        run.counters["conflicts"]
        for run in runs
        if run.label in FINISHED and "conflicts" in run.counters
    ]


def _search(by_arena: Mapping[str, Sequence[Duel]]) -> str:
    idle = [arena for arena, own in by_arena.items() if set(conflicts(own)) == {0}]
    if not idle:
        return ""
    return (
        f"On {wording.listed(idle)} the solver did no search (it met no conflict), so the times"
        " there reflect the formulas' sizes."
    )
