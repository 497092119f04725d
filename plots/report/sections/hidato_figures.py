"""The figures of the Hidato section."""

import math
from collections.abc import Callable
from typing import Any

from plots import wording
from plots.cells import Case, group_by
from plots.report.document import Figure, Panel
from plots.report.figures import curves
from plots.report.figures.hidato import solved_grid
from plots.report.figures.palette import Look
from plots.report.sections.hidato_field import SAT, SMT, Contender, Field, Puzzle, ranking, shared
from plots.report.study import Study
from plots.results import items, printable
from plots.stats import Sample, combine

_CELLS = curves.Scale("open cells", wording.short_count)
_DENSITY = curves.Scale("cells with a clue", wording.percent, is_log=False)
_MOST_OF_A_KIND = 3


def _label(field: Field, one: Contender) -> str:
    return f"{field.kinds[one].upper()}: {one}"


def _look(study: Study, field: Field, one: Contender) -> Look:
    return study.look(one.encoding)._replace(dashes="--" if field.kinds[one] == SMT else "-")


def _leaders(field: Field, answer: str) -> list[Contender]:
    """The best few encodings of each kind, each on the solver that suits it best."""
    by_encoding = group_by(field.ranked.get(answer, []), lambda one: one.encoding)
    kinds = group_by((own[0] for own in by_encoding.values()), field.kinds.__getitem__)
    return [one for kind in sorted(kinds) for one in kinds[kind][:_MOST_OF_A_KIND]]


def cactus(study: Study, field: Field, bests: list[Contender]) -> Figure:
    panels = []
    for answer, puzzles in field.by_answer.items():
        leaders = _leaders(field, answer)
        # The best two run on larger puzzles than the rest, which calls for a panel of their own.
        wider = len(shared(puzzles, bests)) > len(shared(puzzles, leaders))
        for contenders in [bests, leaders] if wider else [leaders]:
            common = shared(puzzles, contenders)
            labels = {_label(field, one): one for one in contenders}
            looks = {label: _look(study, field, one) for label, one in labels.items()}
            ranked = [score for name, score in ranking(common, labels).items() if name in labels]
            ranked.sort(key=lambda score: field.kinds[labels[score.name]])
            title = f"{wording.plural(len(common), 'puzzle')}, {wording.ANSWER_NAMES[answer]}"
            panels.append(curves.cactus(title, ranked, looks.__getitem__))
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
    contenders: list[Contender],
    place: Callable[[Puzzle], float | None],
    value: Callable[[Case], Sample | None],
) -> dict[Contender, list[tuple[float, Sample]]]:
    """Geometric means, in each place over the puzzles that all there have run.

    Otherwise curves would cross only because one encoding was spared the hard puzzles.
    """
    points: dict[Contender, list[tuple[float, Sample]]] = {one: [] for one in contenders}
    for x, alike in group_by(puzzles, place).items():
        values = {
            one: {p: y for p in shared(alike, [one]) if (y := value(p.cases[one]))}
            for one in contenders
        }
        present = {one: own for one, own in values.items() if own}
        common = [puzzle for puzzle in alike if all(puzzle in own for own in present.values())]
        if x is not None and common:
            for one, own in present.items():
                points[one].append((x, combine(own[puzzle] for puzzle in common)))
    return points


def scaling(study: Study, field: Field, bests: list[Contender]) -> Figure:
    panels = []
    for title, scale, place, drawn in (
        ("Time by size: the best of each kind", _CELLS, _size_class, bests),
        ("Time by clue density", _DENSITY, _density_class, bests),
        (
            "Time by size: more encodings, fewer puzzles",
            _CELLS,
            _size_class,
            _leaders(field, "sat"),
        ),
    ):
        found = _curves(shared(field.solvable, drawn), drawn, place, lambda case: case.time)
        series = [(_label(field, one), _look(study, field, one), found[one]) for one in drawn]
        panels.append(curves.lines(title, scale, curves.TIME, series))
    caption = (
        "Satisfiable puzzles. All curves of a panel cover the same puzzles. A point is the"
        " geometric mean of those of about that size or density, which differ in other ways."
    )
    return Figure("hidato-scaling", caption, panels)


def sizes(study: Study, field: Field) -> Figure:
    # The formula is the same on any solver, so each encoding is drawn once.
    once = sorted({one.encoding: one for one in reversed(field.kinds) if not one.switches}.values())

    def panel(kind: str, key: str) -> Panel | None:
        def size(case: Case) -> Sample | None:
            value = case.counter(key)
            return None if value is None else Sample(max(value, 1))

        drawn = [one for one in once if field.kinds[one] == kind]
        found = _curves(field.solvable, drawn, _size_class, size)
        series = [(one.encoding, study.look(one.encoding), found[one]) for one in drawn]
        scale = curves.Scale(key, wording.short_count)
        return curves.lines(f"{kind.upper()} formulas", _CELLS, scale, series)

    caption = (
        "Formula sizes on the satisfiable puzzles, as geometric means over the puzzles of about"
        " one size that all share. An empty formula counts as 1."
        " A clause and an assertion are not the same unit."
    )
    return Figure("hidato-sizes", caption, [panel(SAT, "clauses"), panel(SMT, "assertions")])


def sample(study: Study) -> Figure:
    samples = (file.entry("amk_hidato_sample") for file in study.files)
    sound = [
        one for one in samples if _is_grid(one.get("puzzle")) and _is_grid(one.get("solution"))
    ]
    panels = (
        solved_grid(printable(one.get("name")) or "Hidato", one["puzzle"], one["solution"])
        for one in sound[-1:]
    )
    return Figure("hidato-solved", "A solved grid, with the path from 1 to N.", panels)


def _is_grid(rows: Any) -> bool:
    return any(items(rows)) and all(
        isinstance(row, list) and all(isinstance(x, int) for x in row) for row in rows
    )
