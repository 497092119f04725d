"""What to use for each kind of constraint, what that advice costs, and where Auto loses."""

from collections.abc import Sequence
from typing import NamedTuple

from plots import wording
from plots.cells import Cell, group_by
from plots.report import tabular
from plots.report.document import Command, Entry, Figure, Panel, Section, Table
from plots.report.figures import curves, rows
from plots.report.figures.palette import Palette
from plots.report.regret import Regret, is_informative, regrets
from plots.report.sections import caveats
from plots.report.study import AUTO, Study
from plots.stats import Ratio, Sample
from plots.verdict import is_slower

# A row's `topic`, and how the page names it.
TOPICS = {
    "at-most-one": "At-most-one",
    "long counter": "A long counter",
    "many counters": "Many counters",
    "weights": "Weights",
    "objective": "An objective",
}
_REGRET = curves.Scale("time over the cell's best", wording.factor)


class Advice(NamedTuple):
    subject: str
    cells: Sequence[Cell]
    ranking: Sequence[Regret]

    @property
    def choice(self) -> Regret:
        return self.ranking[0]


class Loss(NamedTuple):
    """A cell in which Auto is shown to be slower than the leader."""

    cell: Cell
    ratio: Ratio


def section(study: Study, palette: Palette) -> Section:
    result = Section("advice", "What to use")
    usable = [cell for cell in study.cells if _is_evidence(cell)]
    if not usable:
        return result
    solver, cells = max(study.by_solver(usable).items(), key=lambda item: len(item[1]))
    advice = _advice(cells)
    if not advice:
        return result
    with_auto = [cell for cell in cells if AUTO in cell.contenders]
    losses = _losses(with_auto)
    result.answer = [*map(_in_short, advice), *filter(None, [_auto(with_auto, losses)])]
    result.finding = (
        f"The advice is the contender of least regret on {solver}. Its regret in a cell is its time"
        " over that of the cell's fastest, so 1× means that nothing was lost. The advice is chosen"
        " and scored on the same few workloads; amk compare tests it on a model of your own."
    )
    result.add(_table(advice), _flags_table(advice), _figure(advice, palette), caveats.of(cells))
    result.add_under(f"Where {AUTO} loses", _auto(with_auto, losses), _loss_table(losses))
    return result


def _is_evidence(cell: Cell) -> bool:
    as_it_comes = not cell.name.factors and cell.name.solver == cell.name.plain_solver
    return bool(cell.topic) and as_it_comes and cell.stages == {""} and is_informative(cell)


def _advice(cells: Sequence[Cell]) -> list[Advice]:
    groups = group_by(cells, lambda cell: cell.topic)
    topics = [topic for topic in dict.fromkeys([*TOPICS, *groups]) if topic in groups]
    found = (
        Advice(TOPICS.get(one, one.capitalize()), groups[one], regrets(groups[one]))
        for one in topics
    )
    return [one for one in found if one.ranking]


def _spelled(regret: Sample) -> str:
    return wording.bound(regret.censored) + wording.factor(regret.value)


def _in_short(advice: Advice) -> str:
    choice = advice.choice
    if choice.worst == Sample(1):
        instances = f"{len(advice.cells)} of {wording.plural(len(advice.cells), 'instance')}"
        return f"{advice.subject}: {choice.contender}, the fastest on {instances}."
    typical, worst = (wording.in_words(_spelled(one)) for one in (choice.typical, choice.worst))
    return (
        f"{advice.subject}: {choice.contender}, which takes {typical} as long as each instance's"
        f" fastest (at worst {worst})."
    )


def _losses(cells: Sequence[Cell]) -> list[Loss]:
    ratios = ((cell, cell.verdict.ratios.get(AUTO)) for cell in cells)
    losses = [Loss(cell, ratio) for cell, ratio in ratios if ratio and is_slower(ratio)]
    return sorted(losses, key=lambda loss: -loss.ratio.estimate)


def _auto(cells: Sequence[Cell], losses: Sequence[Loss]) -> str:
    if not cells:
        return ""
    total = wording.plural(len(cells), "instance")
    failed = sum(not cell.cases[AUTO].time for cell in cells)
    failures = f" It gave no answer on {failed}." if failed else ""
    if not losses:
        return f"{AUTO} is not shown to lose on any of {total}.{failures}"
    cell, ratio = losses[0]
    gap = wording.in_words(tabular.estimate(ratio).text)
    return (
        f"{AUTO} loses on {len(losses)} of {total}, most on {cell.name.workload}: it takes"
        f" {gap} as long as {cell.verdict.leader}.{failures}"
    )


def _entry(regret: Sample | None) -> Entry:
    return tabular.factor(regret.value, wording.bound(regret.censored)) if regret else wording.NONE


def _table(advice: Sequence[Advice]) -> Table:
    lines: list[list[Entry]] = []
    for one in advice:
        auto = next((regret.typical for regret in one.ranking if regret.contender == AUTO), None)
        last = max(one.ranking, key=lambda regret: regret.typical.value)
        lines.append(
            [
                one.subject,
                one.choice.contender,
                *map(_entry, (one.choice.typical, one.choice.worst, auto)),
                last.contender,
                _entry(last.typical),
                tabular.count(len(one.cells)),
                wording.listed(cell.name.workload for cell in one.cells),
            ]
        )
    columns = ["For", "Use", "Regret", "At worst", f"{AUTO}'s regret", "Slowest", "Its regret"]
    caption = (
        "The advice. A regret is a geometric mean over the cells; noise alone lifts it a little"
        " above 1. A contender that is missing from a cell is not ranked."
    )
    return Table("advice", caption, [*columns, "Cells", "Workloads"], lines)


def _flags_table(advice: Sequence[Advice]) -> Table:
    lines: list[list[Entry]] = [
        [one.subject, Command(_for_any_model(one, flags))]
        for one in advice
        if (flags := one.cells[0].cases[one.choice.contender].runs[0].flags)
    ]
    caption = "How to follow the advice with amk solve, amk encode or amk optimize."
    return Table("advice-flags", caption, ("For", "Flags"), lines)


def _for_any_model(advice: Advice, flags: str) -> str:
    """--encoding refuses an at-most-one encoding where a model has any other bound."""
    cell = advice.cells[0]
    name = advice.choice.contender
    is_limited = cell.runs[0].file.entry("amk_encodings", name).get("max_k")
    return f"--amo {name}" if is_limited else flags


def _figure(advice: Sequence[Advice], palette: Palette) -> Figure:
    panels: list[Panel] = []
    for one in advice:
        names = wording.short_names(regret.contender for regret in one.ranking)
        estimates = [
            rows.Estimate(
                names[regret.contender] + " (≥)" * regret.typical.censored,
                palette[regret.contender],
                regret.typical.value,
                min(regret.by_cell).value,
                regret.worst.value,
            )
            for regret in one.ranking
        ]
        panels += rows.forest(one.subject, _REGRET, estimates, rule=1)
    caption = (
        "Each contender's regret. A line runs from its best cell to its worst, and is no confidence"
        " interval; an arrowhead means that it runs on. With ≥, some runs hit a limit."
    )
    return Figure("regret", caption, panels)


def _loss_table(losses: Sequence[Loss]) -> Table:
    lines = [
        [wording.instance(cell.name), str(cell.verdict.leader), *tabular.ratio(ratio)]
        for cell, ratio in losses
    ]
    caption = (
        f"The cells in which {AUTO} is shown to be slower. The ratio is its time over the leader's."
    )
    return Table("auto-losses", caption, ("Instance", "Leader", "Ratio", "Interval"), lines)
