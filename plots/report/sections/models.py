"""The user's own models: what `amk compare` concluded, and every contender on every model."""

from plots import race_summary, wording
from plots.cells import Cell
from plots.report import tabular
from plots.report.commands import is_compared
from plots.report.document import Section
from plots.report.figures.palette import Palette
from plots.report.sections import caveats, matrix, races, rankings
from plots.report.study import Study
from plots.verdict import Outcome

# Past these, the tables carry the detail.
_MOST_SENTENCES, _MOST_PANELS = 4, 8


def section(study: Study, palette: Palette) -> Section:
    result = Section("models", "Your models")
    raced = list({repr(race): race for f in study.files for race in race_summary.races(f)}.values())
    cells = [cell for cell in study.of("Model") if not is_compared(cell)]
    result.finding = wording.sentences(races.finding(raced), _cell_finding(study, cells))
    if len(raced) == 1 and raced[0].advice:
        result.answer, result.picture = races.answer(raced[0]), races.picture(raced[0], palette)
    for number, race in enumerate(raced, 1):
        heading, *evidence = races.evidence(number, race, palette, drawn=number <= _MOST_PANELS)
        result.add(heading, *(races.answer(race) if len(raced) > 1 else []), *evidence)
    advised = raced[0].choice if len(raced) == 1 else ""
    result.add_under("Model by model", *matrix.blocks(matrix.Matrix(study), advised))
    result.add(caveats.of(study.of("Model")))
    result.add(rankings.verdict_table("model-verdicts", study, cells))
    return result


def _cell_finding(study: Study, cells: list[Cell]) -> str:
    if len(cells) > _MOST_SENTENCES:
        return rankings.winners("Your models", cells)
    return wording.sentences(*(f"{_title(study, cell)}: {_spoken(cell)}." for cell in cells))


def _title(study: Study, cell: Cell) -> str:
    name = cell.name
    return wording.sentences(
        wording.instance(name), wording.switches(name), "on", study.solver_of(cell)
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
