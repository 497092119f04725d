"""The user's own models: the races of `amk compare`, and models run as a workload."""

import math

from plots import wording
from plots.cells import Cell
from plots.race_summary import RaceSummary, races, split_contender
from plots.report import tabular
from plots.report.document import Command, Figure, Heading, Panel, Section, Table
from plots.report.figures import curves, rows
from plots.report.figures.palette import Palette
from plots.report.sections import rankings
from plots.report.study import Study
from plots.stats import Sample
from plots.verdict import Outcome

_OVER_LEADER = curves.Scale("time over the leader's", wording.factor)
# Past these, the tables carry the detail.
_MOST_SENTENCES, _MOST_PANELS = 4, 8


def section(study: Study, palette: Palette) -> Section:
    result = Section("models", "Your models")
    raced = list(dict.fromkeys(race for file in study.files for race in races(file)))
    cells = [cell for cell in study.of("Model") if cell.stages == {""}]
    result.finding = wording.sentences(_race_finding(raced), _cell_finding(study, cells))
    for number, race in enumerate(raced, 1):
        result.add(Heading(f"{race.model} on {race.solver}"), race.summary)
        result.add(race.verdict if len(raced) > 1 else "", _race_table(number, race))
        result.add(_race_figure(number, race, palette) if number <= _MOST_PANELS else "")
        if race.command:
            result.add("This command writes the leader's CNF:", Command(race.command))
    result.add(
        rankings.verdict_table("model-verdicts", study, cells), _forests(study, cells, palette)
    )
    given = [cell for cell in cells if not cell.name.factors]
    if len({cell.name.params for cell in given}) > 1:
        result.add(*rankings.cactus_and_par2("model", "Models", study, given, palette))
    return result


def _race_finding(raced: list[RaceSummary]) -> str:
    if len(raced) <= _MOST_SENTENCES:
        verdicts = (f"{race.model} on {race.solver}: {race.verdict.rstrip('.')}." for race in raced)
        return wording.sentences(*verdicts)
    won = sum(race.outcome == Outcome.WINNER for race in raced)
    tied = sum(race.outcome == Outcome.TIE for race in raced)
    return (
        f"Of {len(raced)} races, {won} found a winner, {tied} a tie and {len(raced) - won - tied}"
        " stayed undecided. Each has its verdict below."
    )


def _cell_finding(study: Study, cells: list[Cell]) -> str:
    if len(cells) > _MOST_SENTENCES:
        return rankings.winners("Your models", cells)
    return wording.sentences(*(f"{_title(study, cell)}: {_spoken(cell)}." for cell in cells))


def _title(study: Study, cell: Cell) -> str:
    name = cell.name
    return wording.sentences(
        wording.instance(name), wording.switches(name), "on", study.arena(cell)
    )


def _spoken(cell: Cell) -> str:
    verdict = cell.verdict
    if verdict.outcome == Outcome.WINNER:
        rival, ratio = min(verdict.ratios.items(), key=lambda item: item[1].estimate)
        gap = wording.in_words(tabular.estimate(ratio).text)
        return (
            f"{verdict.leader} wins; the next, {rival}, takes {gap} as long"
            f" (interval {wording.interval(ratio.low, ratio.high)})"
        )
    if verdict.outcome == Outcome.TIE:
        return f"{wording.listed(verdict.best)} tie"
    standing = f" among {wording.listed(verdict.best)}" if len(verdict.best) > 1 else ""
    return wording.outcome(verdict) + standing


def _race_table(number: int, race: RaceSummary) -> Table:
    lines = [
        [
            one.contender,
            one.status,
            tabular.factor(one.ratio, wording.bound(one.cut_off and one.ratio != 1)),
            tabular.interval(one.low, one.high),
            tabular.time(None if one.seconds is None else Sample(one.seconds, one.cut_off)),
            tabular.count(one.clauses),
        ]
        for one in race.table
    ]
    caption = (
        f"The race on {race.model}. A ratio is a contender's time over the leader's. Only the"
        " finalists have one, from fresh replicates; the other times come from the screen."
    )
    columns = ("Contender", "Status", "Ratio", "Interval", "Time", "Clauses")
    return Table(f"race-{number}", caption, columns, lines)


def _race_figure(number: int, race: RaceSummary, palette: Palette) -> Figure:
    estimates = [
        rows.Estimate(
            one.contender,
            palette[split_contender(one.contender)[0]],
            one.ratio,
            one.low or 0,
            one.high or math.inf,
        )
        for one in race.table
        if one.ratio
    ]
    panels = rows.forest(f"{race.model} on {race.solver}", _OVER_LEADER, estimates, rule=1)
    caption = f"The finalists' ratios. {rows.FOREST_CAPTION}"
    return Figure(f"race-{number}", caption, panels if len(estimates) > 1 else [])


def _forests(study: Study, cells: list[Cell], palette: Palette) -> Figure:
    contested = [cell for cell in cells if cell.verdict.ratios]
    panels: list[Panel] = []
    for cell in contested[:_MOST_PANELS]:
        leader = cell.verdict.best[0]
        estimates = [rows.Estimate(leader, palette[leader], 1)] + [
            rows.Estimate(name, palette[name], ratio.estimate, ratio.low, ratio.high)
            for name, ratio in cell.verdict.ratios.items()
        ]
        panels += rows.forest(_title(study, cell), _OVER_LEADER, estimates, rule=1)
    caption = wording.sentences(
        "Each encoding against the leader.",
        rows.FOREST_CAPTION,
        f"These are the first {len(panels)} of {len(contested)} cells."
        * (len(contested) > len(panels)),
    )
    return Figure("model-ratios", caption, panels)
