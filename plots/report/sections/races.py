"""The races and studies of `amk compare`: their advice, and the evidence for it."""

import math

from plots import wording
from plots.names import decode
from plots.race_summary import Figures, RaceSummary, TableRow, split_contender
from plots.report import tabular
from plots.report.document import Block, Command, Entry, Figure, Heading, Link, Panel, Table
from plots.report.figures import curves, rows
from plots.report.figures.palette import Palette
from plots.stats import Sample
from plots.verdict import Outcome

# Past these, the tables carry the detail.
_MOST_SENTENCES, _MOST_LINKS, _MOST_MODELS_DRAWN = 4, 3, 30
# The notes that have these words belong on the first screen.
_URGENT = ("The family splits", "the best built-in", "by the strategy", "wrong answer")


def finding(raced: list[RaceSummary]) -> str:
    if len(raced) <= _MOST_SENTENCES:
        return wording.sentences(*(f"{_title(r)}: {r.verdict.rstrip('.')}." for r in raced))
    won = sum(race.outcome == Outcome.WINNER for race in raced)
    tied = sum(race.outcome == Outcome.TIE for race in raced)
    return (
        f"Of {len(raced)} races, {won} found a winner, {tied} a tie and {len(raced) - won - tied}"
        " stayed undecided. Each has its verdict below."
    )


def answer(race: RaceSummary) -> list[Block]:
    """The recommendation and its gain, how sure it is, the command and the formulas."""
    blocks: list[Block] = [race.advice, race.verdict]
    blocks += [f"The model is {race.answer}."] * bool(race.answer)
    blocks += [note for note in race.notes if any(words in note for words in _URGENT)]
    if race.command and race.advice:
        blocks.append(Command(race.command))
    return [*blocks, *_links(race)[:_MOST_LINKS]]


def picture(race: RaceSummary, palette: Palette) -> Panel | None:
    """The finalists against the recommendation."""
    estimates = [
        _estimate(_label(one), one.contender, one.figures, palette)
        for one in race.table
        if one.figures.ratio
    ]
    scale = curves.Scale(f"{race.measure} over {_reference(race)}'s", wording.factor)
    panels = rows.forest(_title(race), scale, estimates, rule=1)
    return panels[0] if len(estimates) > 1 else None


def evidence(number: int, race: RaceSummary, palette: Palette, drawn: bool) -> list[Block]:
    panel = picture(race, palette) if drawn else None
    caption = (
        f"Each contender's {race.measure} over {_reference(race)}'s, for {_title(race)}."
        f" {rows.FOREST_CAPTION}"
    )
    blocks: list[Block] = [Heading(_title(race)), race.summary, *race.notes]
    blocks += [
        _own(number, race),
        _finalists(number, race),
        Figure(f"race-{number}", caption, [panel] if panel else []),
    ]
    if len(race.models) > 1:
        blocks += [_models(number, race), _gains(number, race, palette)]
        blocks += _links(race)[_MOST_LINKS:]
    blocks.append(_others(number, race))
    if race.command and not race.advice:
        blocks += ["This command writes the leader's CNF:", Command(race.command)]
    return blocks


def _title(race: RaceSummary) -> str:
    return f"{decode(race.model)} on {decode(race.solver)}"


def _reference(race: RaceSummary) -> str:
    return "the recommendation" if race.advice else "the leader"


def _label(one: TableRow) -> str:
    return one.contender + " (default)" * one.is_default


def _links(race: RaceSummary) -> list[Link]:
    is_family = len(race.models) > 1
    return [
        Link(f"The CNF of {decode(one.name)}" if is_family else f"The CNF: {one.cnf}", one.cnf)
        for one in race.models
        # A results file may come from anywhere, and must not link out of its folder.
        if one.cnf.endswith("best.cnf") and "/" not in one.cnf
    ]


def _estimate(label: str, contender: str, figures: Figures, palette: Palette) -> rows.Estimate:
    look = palette[split_contender(contender)[0]]
    return rows.Estimate(
        label, look, figures.ratio or 0, figures.low or 0, figures.high or math.inf
    )


def _ratio(figures: Figures) -> list[Entry]:
    sign = wording.bound(figures.cut_off and figures.ratio != 1)
    is_exact = figures.low == figures.high
    interval = wording.NONE if is_exact else tabular.interval(figures.low, figures.high)
    return [tabular.factor(figures.ratio, sign), interval]


def _amount(race: RaceSummary, value: float | None, cut_off: bool = False) -> Entry:
    if race.measure == "gap":
        return tabular.count(value)
    return tabular.time(None if value is None else Sample(value, cut_off))


def _finalists(number: int, race: RaceSummary) -> Table:
    lines = [
        [
            _label(one),
            one.status,
            _amount(race, one.seconds, one.figures.cut_off),
            *_ratio(one.figures),
            tabular.count(one.runs),
            tabular.count(one.clauses),
        ]
        for one in race.table
        if one.figures.ratio
    ]
    caption = (
        f"The {'study' if race.is_study else 'final, on fresh replicates,'} of {_title(race)}."
        f" A ratio is a contender's {race.measure} over {_reference(race)}'s, in the geometric"
        " mean, with a 95% interval."
    )
    columns = ("Contender", "Status", race.measure.title(), "Ratio", "Interval", "Runs", "Clauses")
    return Table(f"race-{number}", caption, columns, lines)


def _own(number: int, race: RaceSummary) -> Table:
    lines: list[list[Entry]] = [[name, best, *_ratio(figures)] for name, best, figures in race.own]
    caption = (
        f"Your contender's {race.measure} over that of the best built-in one, for {_title(race)},"
        " in the geometric mean and with a 95% interval."
    )
    return Table(f"race-{number}-own", caption, ("Yours", "Against", "Ratio", "Interval"), lines)


def _others(number: int, race: RaceSummary) -> Table:
    lines: list[list[Entry]] = [
        [_label(one), one.status, tabular.count(one.runs), tabular.count(one.clauses)]
        for one in race.table
        if not one.figures.ratio
    ]
    caption = (
        f"The other contenders for {_title(race)}. They have no ratio, as they did not finish, or"
        " ran only to choose the finalists."
    )
    columns = ("Contender", "Status", "Runs", "Clauses")
    return Table(
        f"race-{number}-rest", caption, columns, lines, folded=len(lines) < len(race.table)
    )


def _models(number: int, race: RaceSummary) -> Table:
    lines = [
        [
            decode(one.name),
            one.answer or wording.NONE,
            _amount(race, one.seconds),
            *_ratio(one.gain),
            one.summary,
        ]
        for one in race.models
    ]
    caption = (
        f"Each model: the recommendation's {race.measure}, and its gain over the"
        " default with an interval over replicates."
    )
    columns = ("Model", "Answer", race.measure.title(), "Gain", "Interval", "Size")
    return Table(f"race-{number}-models", caption, columns, lines, folded=True)


def _gains(number: int, race: RaceSummary, palette: Palette) -> Figure:
    choice = race.table[0].contender if race.table else ""
    estimates = [
        _estimate(decode(one.name), choice, one.gain, palette)
        for one in race.models
        if one.gain.ratio
    ]
    scale = curves.Scale("gain over the default", wording.factor)
    panels = rows.forest("Gain by model", scale, estimates, rule=1)
    caption = (
        f"The default's {race.measure} over the recommendation's, on each model."
        f" {rows.FOREST_CAPTION}"
    )
    return Figure(f"race-{number}-gains", caption, panels * (len(estimates) <= _MOST_MODELS_DRAWN))
