"""The user's own models: what `amk compare` concluded, and every contender on every model."""

from plots import race_summary, wording
from plots.cells import Cell
from plots.report.document import Section
from plots.report.sections import caveats, matrix, races, verdicts
from plots.report.study import Study
from plots.verdict import Outcome


def section(study: Study) -> Section:
    found = (race for file in study.files for race in race_summary.races(file))
    raced = list({repr(race.source): race for race in found}.values())
    cells = [cell for cell in study.of("Model") if not cell.is_compared]
    if len(cells) > races.MOST_SENTENCES:
        told = [verdicts.winners("Your models", cells)]
    else:
        told = [f"{study.title_of(cell)}: {_spoken(cell)}." for cell in cells]
    result = Section("models", "Your models", wording.sentences(races.finding(raced), *told))
    if len(raced) == 1 and raced[0].text("advice"):
        result.answer, result.picture = races.answer(raced[0]), races.picture(study, raced[0])
    for number, race in enumerate(raced, 1):
        answer = races.answer(race) if len(raced) > 1 else []
        result.add_under(races.title(race), *answer, *races.evidence(study, race, number))
    advised = raced[0].choice if len(raced) == 1 else ""
    result.add_under("Model by model", *matrix.Matrix(study).blocks(advised))
    result.add(caveats.of(study.of("Model")), verdicts.table("model-verdicts", study, cells))
    return result


def _spoken(cell: Cell) -> str:
    verdict = cell.verdict
    if verdict.outcome == Outcome.WINNER:
        rival, ratio = min(verdict.ratios.items(), key=lambda item: item[1].estimate)
        return (
            f"{verdict.leader} wins; the next, {rival}, takes {wording.as_long(ratio)}"
            f" (interval {wording.interval(ratio)})"
        )
    if verdict.outcome == Outcome.TIE:
        return f"{wording.listed(verdict.best)} tie"
    standing = f" among {wording.listed(verdict.best)}" if len(verdict.best) > 1 else ""
    return wording.outcome(verdict) + standing
