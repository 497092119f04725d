"""The races and studies of `amk compare`: their advice, and the evidence for it."""

from dataclasses import replace

from plots import wording
from plots.names import decode
from plots.race_summary import RaceSummary, TableRow, split_contender
from plots.report import tabular
from plots.report.document import Block, Command, Entry, Figure, Heading, Link, Panel, Table
from plots.report.figures import curves, rows
from plots.report.figures.palette import Palette
from plots.stats import Sample
from plots.verdict import Outcome

# Past these, the tables carry the detail.
_MOST_SENTENCES = 4
# The notes that have these words belong on the first screen.
_URGENT = ("The family splits", "the best built-in", "by the strategy", "wrong answer", "VeriPB")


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
    return [*blocks, *_formulas(race)]


def picture(race: RaceSummary, palette: Palette) -> Panel | None:
    """The finalists against the recommendation."""
    estimates = [
        rows.Estimate(_label(one), look, ratio.estimate, ratio.low, ratio.high)
        for one in race.table
        if (ratio := one.ratio) and (look := palette[split_contender(one.contender)[0]])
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
        _others(number, race),
    ]
    if race.command and not race.advice:
        blocks += ["This command writes the leader's CNF:", Command(race.command)]
    return blocks


def _title(race: RaceSummary) -> str:
    return f"{decode(race.model)} on {decode(race.solver)}"


def _reference(race: RaceSummary) -> str:
    return "the recommendation" if race.advice else "the leader"


def _label(one: TableRow) -> str:
    return one.contender + " (default)" * one.is_default


def _formulas(race: RaceSummary) -> list[Block]:
    # A results file may come from anywhere, and must not link out of its folder.
    files = [cnf for cnf in race.models.values() if cnf.endswith("best.cnf") and "/" not in cnf]
    if len(files) > 1:
        return [f"The folder has a CNF for {len(files):,} models, each as NAME.best.cnf."]
    return [Link(f"The CNF: {cnf}", cnf) for cnf in files]


def _amount(race: RaceSummary, one: TableRow) -> Entry:
    if race.measure == "gap" or one.seconds is None:
        return tabular.count(one.seconds)
    return tabular.time(Sample(one.seconds, bool(one.ratio and one.ratio.numerator_censored)))


def _table(
    name: str, caption: str, columns: list[str], lines: list[tuple[TableRow, list[Entry]]]
) -> Table:
    """A family has no one count of clauses."""
    is_sized = any(one.clauses is not None for one, _ in lines)
    entries = [
        [_label(one), one.status, *own, tabular.count(one.runs)]
        + [tabular.count(one.clauses)] * is_sized
        for one, own in lines
    ]
    columns = ["Contender", "Status", *columns, "Runs"] + ["Clauses"] * is_sized
    return Table(name, caption, columns, entries)


def _finalists(number: int, race: RaceSummary) -> Table:
    lines = [
        (one, [_amount(race, one), *tabular.ratio(one.ratio)]) for one in race.table if one.ratio
    ]
    caption = (
        f"The {'study' if race.is_study else 'final, on fresh replicates,'} of {_title(race)}."
        f" A ratio is a contender's {race.measure} over {_reference(race)}'s, in the geometric"
        " mean, with a 95% interval."
    )
    return _table(f"race-{number}", caption, [race.measure.title(), "Ratio", "Interval"], lines)


def _own(number: int, race: RaceSummary) -> Table:
    lines: list[list[Entry]] = [
        [name, best, *tabular.ratio(ratio)] for name, best, ratio in race.own
    ]
    caption = (
        f"Your contender's {race.measure} over that of the best built-in one, for {_title(race)},"
        " in the geometric mean and with a 95% interval."
    )
    return Table(f"race-{number}-own", caption, ("Yours", "Against", "Ratio", "Interval"), lines)


def _others(number: int, race: RaceSummary) -> Table:
    caption = (
        f"The other contenders for {_title(race)}. They have no ratio, as they did not finish, or"
        " ran only to choose the finalists."
    )
    table = _table(f"race-{number}-rest", caption, [], [(o, []) for o in race.table if not o.ratio])
    return replace(table, folded=len(table.rows) < len(race.table))
