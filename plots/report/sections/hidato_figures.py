"""The figures of the Hidato section."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from plots import wording
from plots.cells import Case, group_by
from plots.report.document import Figure, Panel
from plots.report.figures import curves
from plots.report.figures.hidato import solved_grid
from plots.report.figures.palette import Look, Palette
from plots.report.scores import Score
from plots.report.sections.hidato_field import SAT, SMT, Entrant, Field, Puzzle
from plots.report.study import Study
from plots.results import printable
from plots.stats import Sample, combine

_CELLS = curves.Scale("open cells", wording.short_count)
_DENSITY = curves.Scale("cells with a clue", wording.percent, is_log=False)


def _style(field: Field, entrant: Entrant, palette: Palette) -> tuple[Look, str]:
    dashes = curves.DASHES[field.arenas.index(entrant.arena) % len(curves.DASHES)]
    return palette[entrant.encoding], dashes


def cactus(field: Field, rankings: Mapping[str, list[Score]], palette: Palette) -> Figure:
    panels: list[Panel] = []
    for answer, ranking in rankings.items():
        title = f"Hidato, {wording.ANSWER_NAMES[answer]}"
        panels += curves.cactus(
            title, ranking, lambda name: _style(field, field.by_name[name], palette)
        )
    return Figure("hidato-cactus", curves.CACTUS_CAPTION, panels)


def _size_class(puzzle: Puzzle) -> float | None:
    """The nearest power of √2, so that like puzzles share a point."""
    cells = puzzle.counter("cells")
    return 2 ** (round(2 * math.log2(cells)) / 2) if cells else None


def _density_class(puzzle: Puzzle) -> float | None:
    cells, clues = puzzle.counter("cells"), puzzle.counter("clues")
    return round(10 * clues / cells) / 10 if cells and clues is not None else None


def _points(
    puzzles: Iterable[Puzzle],
    entrant: Entrant,
    place: Callable[[Puzzle], float | None],
    value: Callable[[Case], Sample | None],
) -> list[tuple[float, Sample]]:
    """The geometric mean of the puzzles in each place."""
    cases = ((place(puzzle), puzzle.cases.get(entrant)) for puzzle in puzzles)
    points = [(x, y) for x, case in cases if x is not None and case and (y := value(case))]
    groups = group_by(points, lambda point: point[0])
    return [(x, combine(y for _, y in group)) for x, group in groups.items()]


def scaling(field: Field, ranking: list[Score], palette: Palette) -> Figure:
    solvable = field.by_answer().get("sat", [])
    by_kind = group_by((field.by_name[score.name] for score in ranking[1:]), field.kind)
    shown = [entrant for entrants in by_kind.values() for entrant in entrants[:3]]
    panels: list[Panel] = []
    for title, scale, place in (
        ("Time by size", _CELLS, _size_class),
        ("Time by clue density", _DENSITY, _density_class),
    ):
        series = []
        for entrant in shown:
            look, dashes = _style(field, entrant, palette)
            points = _points(solvable, entrant, place, lambda case: case.time)
            series.append(curves.Series(str(entrant), look, points, dashes))
        panels += curves.lines(title, scale, curves.TIME, series)
    caption = (
        "Up to three of the best of each kind, on the satisfiable puzzles. A point is the geometric"
        " mean of puzzles of about that size or density, which differ in other ways too."
    )
    return Figure("hidato-scaling", caption, panels)


def sizes(field: Field, palette: Palette) -> Figure:
    solvable = field.by_answer().get("sat", [])
    # The formula is the same on any solver, so each encoding is drawn once.
    entrants = {one.encoding: one for one in reversed(field.entrants) if not one.switches}
    panels: list[Panel] = []
    for kind, key in ((SAT, "clauses"), (SMT, "assertions")):

        def size(case: Case, key: str = key) -> Sample | None:
            value = case.counter(key)
            return None if value is None else Sample(max(value, 1))

        series = [
            curves.Series(name, palette[name], _points(solvable, entrant, _size_class, size))
            for name, entrant in sorted(entrants.items())
            if field.kind(entrant) == kind
        ]
        panels += curves.lines(
            f"{kind.upper()} formulas", _CELLS, curves.Scale(key, wording.short_count), series
        )
    caption = (
        "Formula sizes on the satisfiable puzzles, as geometric means over puzzles of about one"
        " size. An empty formula counts as 1. A clause and an assertion are not the same unit."
    )
    return Figure("hidato-sizes", caption, panels)


def sample(study: Study) -> Figure:
    samples = (file.entry("amk_hidato_sample") for file in reversed(study.files))
    panels = [
        solved_grid(printable(one.get("name")) or "Hidato", one["puzzle"], one["solution"])
        for one in samples
        if _is_grid(one.get("puzzle")) and _is_grid(one.get("solution"))
    ]
    return Figure("hidato-solved", "A solved grid, with the path from 1 to N.", panels[:1])


def _is_grid(rows: Any) -> bool:
    return (
        isinstance(rows, list)
        and any(rows)
        and all(isinstance(row, list) and all(isinstance(x, int) for x in row) for row in rows)
    )
