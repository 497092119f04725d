"""The races and studies of `amk compare`: their advice, and the evidence for it."""

from plots import wording
from plots.names import decode
from plots.race_summary import RaceSummary, Standing
from plots.report import tabular
from plots.report.document import Block, Command, Figure, Link, Panel
from plots.report.figures import rows
from plots.report.study import Study
from plots.stats import Sample
from plots.verdict import Outcome

# Past these, the tables carry the detail.
MOST_SENTENCES, _MOST_FIGURES = 4, 8
# The notes that have these words belong on the first screen.
_URGENT = ("The family splits", "the best built-in", "by the strategy", "wrong answer", "VeriPB")


def title(race: RaceSummary) -> str:
    return decode(f"{race.text('model')} on {race.text('solver')}")


def finding(raced: list[RaceSummary]) -> str:
    if len(raced) <= MOST_SENTENCES:
        return wording.sentences(*(f"{title(r)}: {r.text('verdict').rstrip('.')}." for r in raced))
    won = sum(race.outcome == Outcome.WINNER for race in raced)
    tied = sum(race.outcome == Outcome.TIE for race in raced)
    return (
        f"Of {len(raced)} races, {won} found a winner, {tied} a tie and {len(raced) - won - tied}"
        " stayed undecided. Each has its verdict below."
    )


def answer(race: RaceSummary) -> list[Block]:
    """The recommendation and its gain, how sure it is, the command and the formulas."""
    blocks: list[Block] = [race.text("advice"), race.text("verdict")]
    if race.text("answer"):
        blocks.append(f"The model is {race.text('answer')}.")
    blocks += [note for note in race.texts("notes") if any(words in note for words in _URGENT)]
    if race.text("command") and race.text("advice"):
        blocks.append(Command(race.text("command")))
    # A results file may come from anywhere, and must not link out of its folder.
    files = [cnf for cnf in race.models.values() if cnf.endswith("best.cnf") and "/" not in cnf]
    if len(files) > 1:
        return [*blocks, f"The folder has a CNF for {len(files):,} models, each as NAME.best.cnf."]
    return blocks + [Link(f"The CNF: {cnf}", cnf) for cnf in files]


def picture(study: Study, race: RaceSummary) -> Panel | None:
    """The finalists against the recommendation."""
    estimates = [
        (one.label, study.look(one.contender.partition("/")[0]), one.ratio)
        for one in race.table
        if one.ratio
    ]
    return rows.forest(title(race), _ratio_is(race), estimates) if len(estimates) > 1 else None


def evidence(study: Study, race: RaceSummary, number: int) -> list[Block]:
    name, where = f"race-{number}", title(race)
    own = [
        {"Yours": one.contender, "Against": one.against, **tabular.with_interval(one.ratio)}
        for one in race.own
    ]
    on_own = (
        f"Your contender's {race.measure} over that of the best built-in one, for {where}, in the"
        " geometric mean and with a 95% interval."
    )
    finalists = [_record(race, one) for one in race.table if one.ratio]
    stage = "study" if race.source.get("study") is True else "final, on fresh replicates,"
    on_finalists = (
        f"The {stage} of {where}. A ratio is a contender's {_ratio_is(race)}, in the geometric"
        " mean, with a 95% interval."
    )
    on_figure = (
        f"Each contender's {_ratio_is(race)}, for {where}. A line is a confidence interval; an"
        " arrowhead means that it runs on."
    )
    rest = [_record(race, one) for one in race.table if not one.ratio]
    on_rest = (
        f"The other contenders for {where}. They have no ratio, as they did not finish, or ran only"
        " to choose the finalists."
    )
    # A family has no one count of clauses.
    optional = ["Clauses"]
    blocks: list[Block] = [
        race.text("summary"),
        *race.texts("notes"),
        tabular.table(f"{name}-own", on_own, own),
        tabular.table(name, on_finalists, finalists, optional),
        Figure(name, on_figure, [picture(study, race)] if number <= _MOST_FIGURES else []),
        tabular.table(f"{name}-rest", on_rest, rest, optional, folded=bool(finalists)),
    ]
    if race.text("command") and not race.text("advice"):
        blocks += ["This command writes the leader's CNF:", Command(race.text("command"))]
    return blocks


def _ratio_is(race: RaceSummary) -> str:
    return f"{race.measure} over the {'recommendation' if race.text('advice') else 'leader'}'s"


def _record(race: RaceSummary, one: Standing) -> tabular.Record:
    record: tabular.Record = {"Contender": one.label, "Status": one.status}
    if one.ratio and race.measure == "gap":
        record |= {"Gap": one.seconds, **tabular.with_interval(one.ratio)}
    elif one.ratio:
        time = None if one.seconds is None else Sample(one.seconds, one.ratio.numerator_censored)
        record |= {"Time": time, **tabular.with_interval(one.ratio)}
    return record | {"Runs": one.runs, "Clauses": one.clauses}
