"""What else moves the time: the literal order, the solver's options and native constraints."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations, starmap
from statistics import median

from plots import wording
from plots.cells import Case, Cell, group_by
from plots.report import effects, tabular
from plots.report.commands import is_compared
from plots.report.document import Entry, Section, Table
from plots.report.figures.palette import Palette
from plots.report.sections import caveats
from plots.report.study import NATIVE, Study, by_answer, conditions
from plots.stats import Sample, geometric_mean, log
from plots.verdict import rank

# Each varied cell, with the cell that differs from it in that factor alone.
Variations = dict[Cell, Cell]


def section(study: Study, _palette: Palette) -> Section:
    result = Section("factors", "Order, options and native constraints")
    # `amk compare` has these ratios in its own table.
    cells = [cell for cell in study.cells if not is_compared(cell)]
    orders, options = _variations(cells)
    native = [cell for cell in cells if _rivals_of_native(cell)]
    result.finding = wording.sentences(
        _order_finding(orders), _options_finding(options), _native_finding(native)
    )
    result.add_under(
        "Literal order",
        _effect_table("order", "Each literal order against the given one.", study, orders),
    )
    result.add_under(
        "Solver options",
        _effect_table(
            "options", "The solver with options against the same without.", study, options
        ),
    )
    result.add_under("Native constraints", _native_table(study, native), caveats.of(native))
    return result


def _variations(cells: Sequence[Cell]) -> tuple[Variations, Variations]:
    """Those of the literal order and those of the solver's options."""
    index = {
        (cell.name, conditions(cell.setting), cell.setting.solver_version): cell for cell in cells
    }
    orders: Variations = {}
    options: Variations = {}
    for (name, setting, version), cell in index.items():
        bases = (name.without("order"), replace(name, solver=name.plain_solver))
        for found, base in zip((orders, options), bases, strict=True):
            if base != name and (base, setting, version) in index:
                found[cell] = index[base, setting, version]
    return orders, options


def _shared(cell: Cell, base: Cell) -> dict[str, tuple[Case, Case]]:
    """The encodings that both cells measured. Native is not an encoding."""
    given = _times(base)
    return {name: (cell.cases[name], base.cases[name]) for name in _times(cell) if name in given}


def _effect(cells: Iterable[Cell], variations: Variations) -> effects.Effect | None:
    return effects.effect(
        pair for cell in cells for pair in _shared(cell, variations[cell]).values()
    )


def _swap_factor(cells: Iterable[Cell], variations: Variations) -> tuple[float, float] | None:
    """The typical factor between two orders of one encoding, and between two encodings.

    Both are medians over pairs and ignore direction, so that they compare like with like.
    """
    by_order, by_encoding = [], []
    for cell in cells:
        varied, given = _times(cell), _times(variations[cell])
        if len(given) > 1 and (shared := varied.keys() & given.keys()):
            by_order.append(median(_apart(varied[name], given[name]) for name in shared))
            by_encoding.append(median(starmap(_apart, combinations(given.values(), 2))))
    return (geometric_mean(by_order), geometric_mean(by_encoding)) if by_order else None


def _times(cell: Cell) -> dict[str, Sample]:
    cases = sorted(cell.contenders.items())
    return {name: case.time for name, case in cases if case.time and name != NATIVE}


def _apart(first: Sample, second: Sample) -> float:
    return math.exp(abs(log(first.value) - log(second.value)))


def _order_finding(orders: Variations) -> str:
    parts = []
    for answer, cells in by_answer(orders).items():
        by_order = group_by(cells, lambda cell: str(cell.name.get("order")))
        changes = [
            f"{effect.as_long} in {order} order"
            for order, own in sorted(by_order.items())
            if (effect := _effect(own, orders))
        ]
        if changes:
            parts.append(f"On {_instances(answer)}, a run takes {wording.listed(changes)}")
            if swap := _swap_factor(cells, orders):
                order, encoding = map(wording.factor, swap)
                parts[-1] += (
                    f"; up or down, another order typically moves the time by {order} and another"
                    f" encoding by {encoding}"
                )
    return wording.sentences(*(f"{part}." for part in parts))


def _instances(answer: str) -> str:
    return f"{wording.ANSWER_NAMES[answer]} instances" if answer else "instances of unknown answer"


def _options_finding(options: Variations) -> str:
    parts = []
    for solver, cells in group_by(options, lambda cell: cell.name.solver).items():
        changes = [
            f"{effect.as_long} on {_instances(answer)}"
            for answer, own in by_answer(cells).items()
            if (effect := _effect(own, options))
        ]
        parts.append(f"With {solver} a run takes {wording.listed(changes)}." * bool(changes))
    return wording.sentences(*parts)


def _effect_table(name: str, caption: str, study: Study, variations: Variations) -> Table:
    lines: list[list[Entry]] = []
    for cell, base in variations.items():
        if effect := _effect([cell], variations):
            variant = wording.sentences(study.solver_of(cell), wording.switches(cell.name))
            answer = base.answer or cell.answer or "unknown"
            lines.append([wording.instance(cell.name), answer, variant, *effect.entries()])
    columns = ("Instance", "Answer", "Variation", *effects.COLUMNS)
    caption = f"{caption} Each encoding is one comparison. {effects.EXPLANATION}"
    return Table(name, caption, columns, lines, folded=len(lines) > 24)


def _rivals_of_native(cell: Cell) -> list[str]:
    """The encodings, fastest first, if Native was measured beside any."""
    samples = {name: case.samples for name, case in cell.contenders.items() if case.samples}
    return rank(samples) if samples.pop(NATIVE, None) and samples else []


def _native_effect(cells: Sequence[Cell]) -> effects.Effect | None:
    found = (cell.ratio(NATIVE, _rivals_of_native(cell)[0]) for cell in cells)
    ratios = [ratio for ratio in found if ratio]
    return effects.Effect(ratios, len(cells)) if ratios else None


def _native_finding(cells: Sequence[Cell]) -> str:
    parts = [
        f"{effect.as_long} on {_instances(answer)} ({effect.tally})"
        for answer, own in by_answer(cells).items()
        if (effect := _native_effect(own))
    ]
    return f"Beside each cell's fastest encoding, Native takes {wording.listed(parts)}." * bool(
        parts
    )


def _native_table(study: Study, cells: Sequence[Cell]) -> Table:
    lines: list[list[Entry]] = []
    for cell in cells:
        rival = _rivals_of_native(cell)[0]
        lines.append(
            [
                wording.sentences(wording.instance(cell.name), wording.switches(cell.name)),
                study.solver_of(cell),
                cell.answer or "unknown",
                tabular.case(cell.cases[NATIVE]),
                rival,
                *tabular.ratio(cell.ratio(NATIVE, rival)),
            ]
        )
    columns = ("Instance", "Solver", "Answer", "Native", "Fastest encoding", "Ratio", "Interval")
    caption = (
        "Native, the solver's own cardinality reasoning, over the fastest encoding on the same"
        " solver. Picking that encoding afterwards leans the ratio against Native."
    )
    return Table("native", caption, columns, lines, folded=len(lines) > 12)
