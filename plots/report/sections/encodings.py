"""Every encoding's size, strength and speed, from the Encode workload."""

from collections import Counter
from collections.abc import Container, Mapping
from typing import Any

from plots import wording
from plots.cells import YARDSTICK, Cell
from plots.report import effects, tabular
from plots.report.document import Figure, Number, Section
from plots.report.figures import maps
from plots.report.study import Grid, Point, Study
from plots.results import printable
from plots.stats import Ratio, geometric_mean

# Each encoding's clauses.
Sizes = Mapping[Point, Mapping[str, float]]


def section(study: Study) -> Section | None:
    if not (grids := study.grids("Encode")):
        return None
    solver, grid = max(grids.items(), key=lambda item: len(item[1]))
    described = study.described("amk_encodings")
    names = sorted({name for cell in grid.values() for name in cell.contenders})
    sizes = _sizes(grid, names)
    strong = _sizes(grid, [name for name, one in described.items() if one.get("arc_consistent")])
    rows = [_record(name, described.get(name, {}), grid, sizes) for name in names]
    result = Section("encodings", "Size, strength and speed")
    result.finding = wording.sentences(_smallest(sizes, strong), _speed(grid))
    caption = (
        "Size is an encoding's clauses over the fewest in the cell, as a geometric mean over its"
        " cells. The columns after it describe the largest cell in which the encoding was built."
    )
    result.add(
        "Each encoding builds at-most-k of n into a reused store; no solver runs. An encoding is"
        " arc-consistent if unit propagation alone sets the other inputs false once k are true."
        " Memset, the yardstick, fills as many bytes as Seq's output.",
        f"Of several settings, this shows {solver.removeprefix('none ')}." * (len(grids) > 1),
        _size_map(study, sizes, strong),
        tabular.table("encodings", caption, rows),
    )
    return result


def _sizes(grid: Grid, encodings: Container[str]) -> Sizes:
    """A size is known even where the formula was too large to build."""
    sizes: dict[Point, dict[str, float]] = {}
    for point, cell in grid.items():
        for name, case in cell.contenders.items():
            if name in encodings and not case.fault and (size := case.counter("clauses")):
                sizes.setdefault(point, {})[name] = size
    return sizes


def _least(own: Mapping[str, float]) -> list[str]:
    return [name for name, size in own.items() if size == min(own.values())]


def _leader(sizes: Sizes) -> str:
    """Says which encoding is most often the smallest, alone or level with others."""
    least = [_least(own) for own in sizes.values() if len(own) > 1]
    counts = Counter(name for names in least for name in names)
    most = max(counts.values(), default=0)
    names = sorted(name for name in counts if counts[name] == most)
    where = f"in {most} of {wording.plural(len(least), 'cell')}"
    return f"{wording.listed(names)}{', each' * (len(names) > 1)} {where}" if names else ""


def _smallest(sizes: Sizes, strong: Sizes) -> str:
    among_strong, overall = _leader(strong), _leader(sizes)
    start = "Counting clauses and allowing ties, the smallest"
    if among_strong and strong != sizes:
        return (
            f"{start} arc-consistent encoding is {among_strong}, and the smallest of any strength"
            f" is {overall}."
        )
    return f"{start} encoding is {overall}." if overall else ""


def _largest(grid: Grid, encoding: str) -> Point | None:
    """The cell of most n·k in which the encoding was built."""
    built = [at for at, cell in grid.items() if encoding in cell.times]
    return max(built, key=lambda at: (at[0] * at[1], at[0])) if built else None


def _over_memset(cell: Cell, encoding: str) -> Ratio | None:
    yardstick = cell.cases.get(YARDSTICK)
    return effects.compare(cell.cases[encoding], yardstick) if yardstick else None


def _speed(grid: Grid) -> str:
    point = _largest(grid, "Seq")
    ratio = _over_memset(grid[point], "Seq") if point else None
    if not point or not ratio:
        return ""
    return "At n={}, k={}, building Seq takes {} as memset.".format(*point, wording.as_long(ratio))


def _size_map(study: Study, sizes: Sizes, strong: Sizes) -> Figure:
    views = {"Fewest clauses": sizes}
    if strong != sizes:
        views = {"Fewest clauses, arc-consistent": strong, "Fewest clauses, any strength": sizes}
    panels = (
        maps.best_map(title, {at: (_least(own), None) for at, own in view.items()}, study.look)
        for title, view in views.items()
        if any(len(own) > 1 for own in view.values())
    )
    caption = "The smallest measured encoding of at-most-k of n. Stripes are equal sizes."
    return Figure("size-map", caption, panels)


def _record(name: str, facts: Mapping[str, Any], grid: Grid, sizes: Sizes) -> tabular.Record:
    excess = [own[name] / min(own.values()) for own in sizes.values() if name in own]
    bounds = f"k ≤ {printable(facts['max_k'])}" if facts.get("max_k") else "any k"
    at = _largest(grid, name)
    case = at and grid[at].cases[name]
    clauses, time = (case.counter("clauses"), case.time) if case else (None, None)
    rate = (
        clauses / time.value / 1e6 if clauses and time and time.value and not time.censored else 0
    )
    return {
        "Encoding": name,
        "Bounds": bounds if facts else None,
        "Arc-consistent": ("yes" if facts.get("arc_consistent") else "no") if facts else None,
        "Size": Ratio(geometric_mean(excess)) if excess else None,
        "At (n,k)": at and f"({at[0]},{at[1]})",
        "Variables": case and case.counter("vars"),
        "Clauses": clauses,
        "Time": time,
        "Million clauses/s": Number(wording.rounded(rate), rate) if rate else None,
        "Over Memset": at and _over_memset(grid[at], name),
        "Source": printable(facts.get("paper")) or None,
    }
