"""What to use for each kind of constraint, what that advice costs, and where Auto loses."""

from collections.abc import Iterable, Sequence

from plots import wording
from plots.cells import Cell, group_by
from plots.report import tabular
from plots.report.document import Command, Figure, Panel, Section, Table
from plots.report.figures import rows
from plots.report.sections import caveats
from plots.report.study import AUTO, Study
from plots.stats import Ratio, mean_ratio, quotient
from plots.verdict import is_slower

# A row's `topic`, and how the page names it.
TOPICS = {
    "at-most-one": "At-most-one",
    "long counter": "A long counter",
    "many counters": "Many counters",
    "weights": "Weights",
    "objective": "An objective",
}


class Advice:
    """A regret is a contender's time over the cell's least. It needs a time in every cell."""

    def __init__(self, topic: str, cells: Sequence[Cell]) -> None:
        self.subject, self.cells = TOPICS.get(topic, topic.capitalize()), cells
        self._by_cell = {
            name: [_regret(cell, name) for cell in cells]
            for name in cells[0].times
            if all(name in cell.times for cell in cells)
        }
        means = ((name, mean_ratio(own)) for name, own in self._by_cell.items())
        # One that hit a limit comes after all that did not, as its regret is only a lower bound.
        self.regrets = dict(sorted(means, key=lambda one: (one[1].censored, one[1].estimate)))
        self.choice = next(iter(self.regrets), "")

    @property
    def worst(self) -> Ratio:
        return max(self._by_cell[self.choice], key=lambda one: (one.estimate, one.censored))


def _regret(cell: Cell, name: str) -> Ratio:
    least = min(time.value for time in cell.times.values() if not time.censored)
    seconds, censored = cell.times[name]
    return Ratio(max(quotient(seconds, least), 1), numerator_censored=censored)


def section(study: Study) -> Section | None:
    by_solver = study.by_solver(filter(_is_evidence, study.cells))
    solver, cells = max(by_solver.items(), key=lambda item: len(item[1]), default=("", []))
    groups = group_by(cells, lambda cell: cell.topic)
    topics = (topic for topic in dict.fromkeys([*TOPICS, *groups]) if topic in groups)
    advice = [one for topic in topics if (one := Advice(topic, groups[topic])).choice]
    if not advice:
        return None
    auto, losses = _auto([cell for cell in cells if AUTO in cell.contenders])
    result = Section(
        "advice", "What to use", answer=[*map(_in_short, advice), *[auto] * bool(auto)]
    )
    result.finding = (
        f"The advice is the contender of least regret on {solver}. Its regret in a cell is its time"
        " over that of the cell's fastest, so 1× means that nothing was lost. The advice is chosen"
        " and scored on the same few workloads; amk compare tests it on a model of your own."
    )
    caption = (
        "Each contender's regret. A line runs from its best cell to its worst, and is no confidence"
        " interval; an arrowhead means that it runs on. With ≥, some runs hit a limit."
    )
    figure = Figure("regret", caption, (_panel(study, one) for one in advice))
    result.add(_table(advice), _flags_table(advice), figure, caveats.of(cells))
    result.add_under(f"Where {AUTO} loses", auto, losses)
    return result


def _is_evidence(cell: Cell) -> bool:
    """It needs a choice to make, and a contender that always finished."""
    has_choice = len(cell.times) > 1 and not all(time.censored for time in cell.times.values())
    is_benchmark = bool(cell.topic) and cell.name.is_plain and cell.stages == {""}
    return is_benchmark and has_choice and not cell.is_disputed


def _in_short(advice: Advice) -> str:
    use, worst, count = f"{advice.subject}: {advice.choice}", advice.worst, len(advice.cells)
    if worst == Ratio(1):
        return f"{use}, the fastest on {count} of {wording.plural(count, 'instance')}."
    return (
        f"{use}, which takes {wording.as_long(advice.regrets[advice.choice])} as each instance's"
        f" fastest (at worst {wording.sign_in_words(worst)}{wording.factor(worst.estimate)})."
    )


def _auto(cells: Sequence[Cell]) -> tuple[str, Table]:
    """Where it is shown to be slower than the leader: in a sentence, and cell by cell."""
    ratios = ((cell, cell.verdict.ratios.get(AUTO)) for cell in cells)
    losses = [(cell, ratio) for cell, ratio in ratios if ratio and is_slower(ratio)]
    losses.sort(key=lambda loss: -loss[1].estimate)
    total = wording.plural(len(cells), "instance")
    sentence = f"{AUTO} is not shown to lose on any of {total}." * bool(cells)
    if losses:
        cell, ratio = losses[0]
        sentence = (
            f"{AUTO} loses on {len(losses)} of {total}, most on {cell.name.workload}: it takes"
            f" {wording.as_long(ratio)} as {cell.verdict.leader}."
        )
    if failed := sum(AUTO not in cell.times for cell in cells):
        sentence += f" It gave no answer on {failed}."
    lines = [
        {"Instance": wording.instance(cell.name), "Leader": cell.verdict.leader}
        | tabular.with_interval(ratio)
        for cell, ratio in losses
    ]
    caption = (
        f"The cells in which {AUTO} is shown to be slower. The ratio is its time over the leader's."
    )
    return sentence, tabular.table("auto-losses", caption, lines)


def _table(advice: Sequence[Advice]) -> Table:
    def record(one: Advice) -> tabular.Record:
        slowest = max(one.regrets, key=lambda name: one.regrets[name].estimate)
        return {
            "For": one.subject,
            "Use": one.choice,
            "Regret": one.regrets[one.choice],
            "At worst": one.worst,
            f"{AUTO}'s regret": one.regrets.get(AUTO),
            "Slowest": slowest,
            "Its regret": one.regrets[slowest],
            "Cells": len(one.cells),
            "Workloads": wording.listed(cell.name.workload for cell in one.cells),
        }

    caption = (
        "The advice. A regret is a geometric mean over the cells; noise alone lifts it a little"
        " above 1. A contender that is missing from a cell is not ranked."
    )
    return tabular.table("advice", caption, list(map(record, advice)))


def _flags_table(advice: Sequence[Advice]) -> Table:
    lines = []
    for one in advice:
        run = one.cells[0].cases[one.choice].runs[0]
        # --encoding refuses an at-most-one encoding where a model has any other bound.
        is_limited = run.file.entry("amk_encodings", one.choice).get("max_k")
        flags = Command(f"--amo {one.choice}" if is_limited else run.flags)
        lines += [{"For": one.subject, "Flags": flags}] if run.flags else []
    caption = "How to follow the advice with amk solve, amk encode or amk optimize."
    return tabular.table("advice-flags", caption, lines)


def _panel(study: Study, advice: Advice) -> Panel | None:
    names = _short_names(advice.regrets)
    estimates = [
        (names[name] + " (≥)" * regret.censored, study.look(name), regret)
        for name, regret in advice.regrets.items()
    ]
    return rows.forest(advice.subject, "time over the cell's best", estimates)


def _short_names(names: Iterable[str]) -> dict[str, str]:
    """Without the first part of names such as `Compact+Cores`, if all that have parts share it."""
    short = {name: name.partition("+")[2] or name for name in names}
    is_shared = len({name.partition("+")[0] for name in short if "+" in name}) == 1
    return short if is_shared and len(set(short.values())) == len(short) else {n: n for n in short}
