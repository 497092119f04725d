"""Every encoding's size, strength and speed, from the Encode workload."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from plots import wording
from plots.cells import YARDSTICK, Cell
from plots.report import effects, tabular
from plots.report.document import Entry, Figure, Number, Section, Table
from plots.report.figures import maps
from plots.report.figures.palette import Palette
from plots.report.study import Grid, Point, Study
from plots.results import printable
from plots.stats import geometric_mean

Described = Mapping[str, Mapping[str, Any]]
Sizes = Mapping[Point, Mapping[str, float]]


def section(study: Study, palette: Palette) -> Section:
    result = Section("encodings", "Size, strength and speed")
    grids = study.grids("Encode")
    if not grids:
        return result
    solver, grid = max(grids.items(), key=lambda item: len(item[1]))
    described = study.described("amk_encodings")
    sizes = {point: own for point, cell in grid.items() if (own := _clauses(cell))}
    strong = _restricted(
        sizes, (name for name, one in described.items() if one.get("arc_consistent"))
    )
    result.finding = wording.sentences(_smallest(sizes, strong), _speed(grid))
    result.add(
        "Each encoding builds at-most-k of n into a reused store; no solver runs. An encoding is"
        " arc-consistent if unit propagation alone sets the other inputs false once k are true."
        " Memset, the yardstick, fills as many bytes as Seq's output.",
        f"Of several settings, this shows {solver.removeprefix('none ')}."
        if len(grids) > 1
        else "",
        _size_map(sizes, strong, palette),
        _table(grid, sizes, described),
    )
    return result


def _clauses(cell: Cell) -> dict[str, float]:
    """A size is known even where the formula was too large to build."""
    sound = {name: case for name, case in cell.contenders.items() if not case.fault}
    return {name: size for name, case in sound.items() if (size := case.counter("clauses"))}


def _restricted(sizes: Sizes, encodings: Iterable[str]) -> Sizes:
    kept = set(encodings)
    narrowed = {
        point: {name: own[name] for name in own if name in kept} for point, own in sizes.items()
    }
    return {point: own for point, own in narrowed.items() if own}


def _least(own: Mapping[str, float]) -> list[str]:
    return [name for name, size in own.items() if size == min(own.values())]


def _leader(sizes: Sizes) -> str:
    """Says which encoding is most often the smallest, alone or level with others."""
    least = [_least(own) for own in sizes.values() if len(own) > 1]
    counts = Counter(name for names in least for name in names)
    if not counts:
        return ""
    most = max(counts.values())
    names = sorted(name for name in counts if counts[name] == most)
    where = f"in {most} of {wording.plural(len(least), 'cell')}"
    return f"{wording.listed(names)}{', each' * (len(names) > 1)} {where}"


def _smallest(sizes: Sizes, strong: Sizes) -> str:
    among_strong, overall = _leader(strong), _leader(sizes)
    if among_strong and strong != sizes:
        return (
            f"Counting clauses and allowing ties, the smallest arc-consistent encoding is"
            f" {among_strong}, and the smallest of any strength is {overall}."
        )
    return f"Counting clauses and allowing ties, the smallest encoding is {overall}." * bool(
        overall
    )


def _largest(grid: Grid, encoding: str) -> Point | None:
    """The cell of most n·k in which the encoding was built."""
    built = [
        at for at, cell in grid.items() if encoding in cell.cases and cell.cases[encoding].time
    ]
    return max(built, key=lambda at: (at[0] * at[1], at[0])) if built else None


def _over_memset(cell: Cell, encoding: str) -> Entry:
    yardstick = cell.cases.get(YARDSTICK)
    ratio = effects.compare(cell.cases[encoding], yardstick) if yardstick else None
    return tabular.estimate(ratio) if ratio else wording.NONE


def _speed(grid: Grid) -> str:
    point = _largest(grid, "Seq")
    ratio = _over_memset(grid[point], "Seq") if point else None
    if not point or not isinstance(ratio, Number):
        return ""
    return "At n={}, k={}, building Seq takes {} the time of memset.".format(*point, ratio.text)


def _size_map(sizes: Sizes, strong: Sizes, palette: Palette) -> Figure:
    views = {"Fewest clauses": sizes}
    if strong != sizes:
        views = {"Fewest clauses, arc-consistent": strong, "Fewest clauses, any strength": sizes}
    panels = [
        maps.best_map(title, {at: maps.BestTile(_least(own)) for at, own in view.items()}, palette)
        for title, view in views.items()
        if any(len(own) > 1 for own in view.values())
    ]
    caption = "The smallest measured encoding of at-most-k of n. Stripes are equal sizes."
    return Figure("size-map", caption, panels)


def _table(grid: Grid, sizes: Sizes, described: Described) -> Table:
    lines: list[list[Entry]] = []
    for name in sorted({name for cell in grid.values() for name in cell.contenders}):
        facts = described.get(name, {})
        excess = [own[name] / min(own.values()) for own in sizes.values() if name in own]
        bound = f"k ≤ {printable(facts['max_k'])}" if facts.get("max_k") else "any k"
        strength = "yes" if facts.get("arc_consistent") else "no"
        lines.append(
            [
                name,
                *((bound, strength) if facts else (wording.NONE,) * 2),
                tabular.factor(geometric_mean(excess) if excess else None),
                *_measured(grid, name),
                printable(facts.get("paper")) or wording.NONE,
            ]
        )
    columns = (
        *("Encoding", "Bounds", "Arc-consistent", "Size", "At (n,k)", "Variables", "Clauses"),
        *("Time", "Million clauses/s", "Over Memset", "Source"),
    )
    caption = (
        "Size is an encoding's clauses over the fewest in the cell, as a geometric mean over its"
        " cells. The columns after it describe the largest cell in which the encoding was built."
    )
    return Table("encodings", caption, columns, lines)


def _measured(grid: Grid, name: str) -> list[Entry]:
    point = _largest(grid, name)
    if not point:
        return [wording.NONE] * 6
    case = grid[point].cases[name]
    clauses, time = case.counter("clauses"), case.time
    rate = (
        clauses / time.value / 1e6 if clauses and time and time.value and not time.censored else 0
    )
    return [
        "({},{})".format(*point),
        tabular.count(case.counter("vars")),
        tabular.count(clauses),
        tabular.time(time),
        Number(wording.rounded(rate), rate) if rate else wording.NONE,
        _over_memset(grid[point], name),
    ]
