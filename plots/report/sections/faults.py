"""What went wrong, which a reader must see before any finding."""

from collections import Counter

from plots import wording
from plots.cells import Cell, group_by
from plots.names import decode
from plots.report import tabular
from plots.report.document import Section
from plots.report.study import Study
from plots.results import ANSWERS, FAULTS, Run


def _faulty(study: Study) -> list[Run]:
    return [run for run in study.runs if run.label in FAULTS]


def warnings(study: Study) -> list[str]:
    found = []
    if faulty := _faulty(study):
        labels = Counter(run.label for run in faulty)
        nouns = {"wrong": "wrong answer", "crash": "crashed run"}
        counts = (wording.plural(labels[one], noun) for one, noun in nouns.items() if labels[one])
        found.append(
            f"Warning: {wording.listed(counts)}, from"
            f" {wording.listed(run.encoding for run in faulty)}. A faulty case is left out of its"
            " cell's verdict, and the same encoding's other results deserve suspicion."
        )
    if split := [cell for cell in study.all_cells if cell.is_disputed]:
        found.append(
            f"Warning: contenders disagree on the answer in {wording.plural(len(split), 'cell')},"
            " so some of them are wrong. No verdict is given there."
        )
    if any(file.was_interrupted for file in study.files):
        found.append("The run was stopped early, so cases or replicates may be missing.")
    if any(len(file.commits) > 1 for file in study.files):
        found.append("A sweep was resumed by another commit. Each commit's runs are judged apart.")
    if any(file.text("amk_build_type").lower() == "debug" for file in study.files):
        found.append("Some times come from a debug build, which slows the encoders unevenly.")
    return found


def section(study: Study) -> Section:
    by_case = group_by(_faulty(study), lambda run: (run.name, run.label))
    rows = [
        _record(name, label, runs, wording.listed((run.note for run in runs if run.note), most=2))
        for (name, label), runs in by_case.items()
    ]
    disputed = (cell for cell in study.all_cells if cell.is_disputed)
    rows += [_record(str(cell.name), "disagreement", [], _sides(cell)) for cell in disputed]
    result = Section("faults", "Wrong answers and crashes")
    result.add(tabular.table("faults", "Every faulty case.", rows, is_listing=True))
    return result


def _record(case: str, fault: str, runs: list[Run], note: str) -> tabular.Record:
    seeds = wording.listed((run.replicate for run in runs), most=4) or None
    return {
        "Case": decode(case),
        "Fault": fault,
        "Runs": len(runs) or None,
        "Seeds": seeds,
        "Note": note,
    }


def _sides(cell: Cell) -> str:
    """Who gave which answer."""
    answered = (run for run in cell.runs if run.label in ANSWERS)
    sides = group_by(
        answered, lambda run: run.label if run.optimum is None else f"optimum {run.optimum}"
    )
    return "; ".join(
        f"{answer}: {wording.listed(run.encoding for run in sides[answer])}"
        for answer in sorted(sides)
    )
