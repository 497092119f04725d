"""The figures of the Hidato section."""

import math
from collections.abc import Callable, Iterable
from typing import Any

from plots import wording
from plots.cells import Case, group_by
from plots.report import scores
from plots.report.document import Figure, Panel
from plots.report.figures import curves
from plots.report.figures.hidato import solved_grid
from plots.report.figures.palette import Palette
from plots.report.sections.hidato_field import SAT, SMT, Contender, Field, Puzzle, ranking
from plots.report.study import Study
from plots.results import printable
from plots.stats import Sample, combine

_CELLS = curves.Scale("open cells", wording.short_count)
_DENSITY = curves.Scale("cells with a clue", wording.percent, is_log=False)


_DASHES = {SAT: "-", SMT: "--"}
_MOST_OF_A_KIND = 3


def _label(field: Field, contender: Contender) -> str:
    return f"{field.kind(contender).upper()}: {contender}"


def _leaders(field: Field, puzzles: list[Puzzle]) -> list[Contender]:
    """The best few encodings of each kind, each on the solver that suits it best."""
    ranked = (field.by_name[score.name] for score in ranking(puzzles)[1:])
    once = (own[0] for own in group_by(ranked, lambda one: one.encoding).values())
    kinds = group_by(once, field.kind)
    return [one for kind in sorted(kinds) for one in kinds[kind][:_MOST_OF_A_KIND]]


def _shared(puzzles: Iterable[Puzzle], contenders: Iterable[Contender]) -> list[Puzzle]:
    wanted = set(contenders)
    return [puzzle for puzzle in puzzles if wanted <= puzzle.cases.keys()]


def cactus(field: Field, bests: list[Contender], palette: Palette) -> Figure:
    panels: list[Panel] = []
    for answer, puzzles in field.by_answer().items():
        leaders = _leaders(field, puzzles)
        # The best two run on larger puzzles than the rest, which calls for a panel of their own.
        wider = len(_shared(puzzles, bests)) > len(_shared(puzzles, leaders))
        for contenders in [bests, leaders] if wider else [leaders]:
            shared = _shared(puzzles, contenders)
            labels = {_label(field, one): one for one in contenders}
            styles = {
                label: (palette[one.encoding], _DASHES.get(field.kind(one), "-"))
                for label, one in labels.items()
            }
            cases: scores.Field = {
                puzzle: {label: puzzle.cases[one] for label, one in labels.items()}
                for puzzle in shared
            }
            title = f"{wording.plural(len(shared), 'puzzle')}, {wording.ANSWER_NAMES[answer]}"
            ranked = sorted(scores.score(cases)[1:], key=lambda score: score.name[:3])
            panels += curves.cactus(title, ranked, styles.__getitem__)
    caption = (
        "How many puzzles each encoding solves within a time; lower is better. SAT is solid and SMT"
        " dashed. A panel has only the puzzles that all its encodings ran on, and up to three"
        " encodings of each kind; the table has them all."
    )
    return Figure("hidato-cactus", caption, panels)


def _size_class(puzzle: Puzzle) -> float | None:
    """The nearest power of √2, so that like puzzles share a point."""
    cells = puzzle.counter("cells")
    return 2 ** (round(2 * math.log2(cells)) / 2) if cells else None


def _density_class(puzzle: Puzzle) -> float | None:
    cells, clues = puzzle.counter("cells"), puzzle.counter("clues")
    return round(10 * clues / cells) / 10 if cells and clues is not None else None


def _curves(
    puzzles: list[Puzzle],
    contenders: Iterable[Contender],
    place: Callable[[Puzzle], float | None],
    value: Callable[[Case], Sample | None],
) -> dict[Contender, list[tuple[float, Sample]]]:
    """Geometric means, in each place over the puzzles that all there have run.

    Otherwise curves would cross only because one encoding was spared the hard puzzles.
    """
    points: dict[Contender, list[tuple[float, Sample]]] = {one: [] for one in contenders}
    for x, alike in group_by(puzzles, place).items():
        values = {
            one: {p: y for p in alike if one in p.cases and (y := value(p.cases[one]))}
            for one in points
        }
        present = {one: own for one, own in values.items() if own}
        shared = [puzzle for puzzle in alike if all(puzzle in own for own in present.values())]
        if x is not None and shared:
            for one, own in present.items():
                points[one].append((x, combine(own[puzzle] for puzzle in shared)))
    return points


def scaling(field: Field, bests: list[Contender], palette: Palette) -> Figure:
    solvable = field.by_answer().get("sat", [])
    leaders = _leaders(field, solvable)
    panels: list[Panel] = []
    for title, scale, place, contenders in (
        ("Time by size: the best of each kind", _CELLS, _size_class, bests),
        ("Time by clue density", _DENSITY, _density_class, bests),
        ("Time by size: more encodings, fewer puzzles", _CELLS, _size_class, leaders),
    ):
        found = _curves(_shared(solvable, contenders), contenders, place, lambda case: case.time)
        series = [
            curves.Series(
                _label(field, one), palette[one.encoding], points, _DASHES.get(field.kind(one), "-")
            )
            for one, points in found.items()
        ]
        panels += curves.lines(title, scale, curves.TIME, series)
    caption = (
        "Satisfiable puzzles. All curves of a panel cover the same puzzles. A point is the"
        " geometric mean of those of about that size or density, which differ in other ways."
    )
    return Figure("hidato-scaling", caption, panels)


def sizes(field: Field, palette: Palette) -> Figure:
    solvable = field.by_answer().get("sat", [])
    # The formula is the same on any solver, so each encoding is drawn once.
    contenders = {one.encoding: one for one in reversed(field.contenders) if not one.switches}
    panels: list[Panel] = []
    for kind, key in ((SAT, "clauses"), (SMT, "assertions")):

        def size(case: Case, key: str = key) -> Sample | None:
            value = case.counter(key)
            return None if value is None else Sample(max(value, 1))

        shown = [one for _, one in sorted(contenders.items()) if field.kind(one) == kind]
        series = [
            curves.Series(one.encoding, palette[one.encoding], points)
            for one, points in _curves(solvable, shown, _size_class, size).items()
        ]
        panels += curves.lines(
            f"{kind.upper()} formulas", _CELLS, curves.Scale(key, wording.short_count), series
        )
    caption = (
        "Formula sizes on the satisfiable puzzles, as geometric means over the puzzles of about"
        " one size that all share. An empty formula counts as 1."
        " A clause and an assertion are not the same unit."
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
