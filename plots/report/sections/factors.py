"""What else moves the time: the literal order, the solver's options and native constraints."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, starmap
from statistics import median

from plots import wording
from plots.cells import Cell, group_by
from plots.names import CellName
from plots.report import effects, tabular
from plots.report.document import Section, Table
from plots.report.sections import caveats
from plots.report.study import NATIVE, Study, by_answer, conditions
from plots.stats import Sample, geometric_mean, log
from plots.verdict import rank

# Each varied cell, with the cell that differs from it in that factor alone.
Variations = dict[Cell, Cell]


def section(study: Study) -> Section:
    # `amk compare` has these ratios in its own table.
    cells = [cell for cell in study.cells if not cell.is_compared]
    orders = _variations(cells, lambda name: name.without("order"))
    options = _variations(cells, lambda name: replace(name, solver=name.plain_solver))
    native = [cell for cell in cells if NATIVE in cell.times and _times(cell)]
    result = Section("factors", "Order, options and native constraints")
    result.finding = wording.sentences(
        *_order_findings(orders), *_options_findings(options), _native_finding(native)
    )
    caption = "Each literal order against the given one."
    result.add_under("Literal order", _effect_table("order", caption, study, orders))
    caption = "The solver with options against the same without."
    result.add_under("Solver options", _effect_table("options", caption, study, options))
    result.add_under("Native constraints", _native_table(study, native), caveats.of(native))
    return result


def _variations(cells: Sequence[Cell], base_of: Callable[[CellName], CellName]) -> Variations:
    index = {(one.name, conditions(one.setting), one.setting.solver_version): one for one in cells}
    bases = {cell: index.get((base_of(key[0]), *key[1:])) for key, cell in index.items()}
    return {cell: base for cell, base in bases.items() if base and base is not cell}


def _times(cell: Cell) -> dict[str, Sample]:
    """Native is not an encoding."""
    return {name: time for name, time in sorted(cell.times.items()) if name != NATIVE}


def _effect(cells: Iterable[Cell], variations: Variations) -> effects.Effect | None:
    return effects.effect(
        (cell.cases[name], variations[cell].cases[name])
        for cell in cells
        for name in _times(cell)
        if name in variations[cell].times
    )


def _order_beside_encoding(cells: Iterable[Cell], orders: Variations) -> str:
    """The typical factor between two orders of one encoding, and between two encodings.

    Both are medians over pairs and ignore direction, so that they compare like with like.
    """
    by_order, by_encoding = [], []
    for cell in cells:
        varied, given = _times(cell), _times(orders[cell])
        if len(given) > 1 and (shared := varied.keys() & given.keys()):
            by_order.append(median(_apart(varied[name], given[name]) for name in shared))
            by_encoding.append(median(starmap(_apart, combinations(given.values(), 2))))
    if not by_order:
        return ""
    order, encoding = (wording.factor(geometric_mean(own)) for own in (by_order, by_encoding))
    return (
        f"; up or down, another order typically moves the time by {order} and another encoding by"
        f" {encoding}"
    )


def _apart(first: Sample, second: Sample) -> float:
    return math.exp(abs(log(first.value) - log(second.value)))


def _instances(answer: str) -> str:
    return f"{wording.ANSWER_NAMES[answer]} instances" if answer else "instances of unknown answer"


def _order_findings(orders: Variations) -> Iterator[str]:
    for answer, cells in by_answer(orders).items():
        by_order = group_by(cells, lambda cell: str(cell.name.get("order")))
        if changes := wording.listed(
            f"{effect.as_long} in {order} order"
            for order in sorted(by_order)
            if (effect := _effect(by_order[order], orders))
        ):
            beside = _order_beside_encoding(cells, orders)
            yield f"On {_instances(answer)}, a run takes {changes}{beside}."


def _options_findings(options: Variations) -> Iterator[str]:
    for solver, cells in group_by(options, lambda cell: cell.name.solver).items():
        if changes := wording.listed(
            f"{effect.as_long} on {_instances(answer)}"
            for answer, own in by_answer(cells).items()
            if (effect := _effect(own, options))
        ):
            yield f"With {solver} a run takes {changes}."


def _effect_table(name: str, caption: str, study: Study, variations: Variations) -> Table:
    rows = [
        {
            "Instance": wording.instance(cell.name),
            "Answer": base.answer or cell.answer or "unknown",
            "Variation": wording.sentences(study.solver_of(cell), wording.switches(cell.name)),
            **effect.record(),
        }
        for cell, base in variations.items()
        if (effect := _effect([cell], variations))
    ]
    caption = f"{caption} Each encoding is one comparison. {effects.EXPLANATION}"
    return tabular.table(name, caption, rows, folded=len(rows) > 24)


def _fastest_encoding(cell: Cell) -> str:
    return rank({name: cell.cases[name].samples for name in _times(cell)})[0]


def _native_finding(cells: Sequence[Cell]) -> str:
    parts = []
    for answer, own in by_answer(cells).items():
        if any(ratios := [cell.ratio(NATIVE, _fastest_encoding(cell)) for cell in own]):
            effect = effects.Effect(ratios)
            parts.append(f"{effect.as_long} on {_instances(answer)} ({effect.tally})")
    changes = wording.listed(parts)
    return f"Beside each cell's fastest encoding, Native takes {changes}." if changes else ""


def _native_table(study: Study, cells: Sequence[Cell]) -> Table:
    rows = [
        {
            **study.heading_of(cell),
            "Answer": cell.answer or "unknown",
            "Native": cell.cases[NATIVE],
            "Fastest encoding": rival,
            **tabular.with_interval(cell.ratio(NATIVE, rival)),
        }
        for cell, rival in zip(cells, map(_fastest_encoding, cells), strict=True)
    ]
    caption = (
        "Native, the solver's own cardinality reasoning, over the fastest encoding on the same"
        " solver. Picking that encoding afterwards leans the ratio against Native."
    )
    return tabular.table("native", caption, rows, folded=len(rows) > 12)
