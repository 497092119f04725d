"""Two results files in; what is worse in the second out."""

from plots.cells import Case, make_cases
from plots.check.answers import check_answers
from plots.check.effort import check_effort
from plots.check.findings import Aspect, CasePair, Finding
from plots.check.sizes import check_sizes
from plots.check.times import DEFAULT_THRESHOLD, check_times
from plots.program import InputError
from plots.results import ResultsFile
from plots.wording import plural

# Both files of an interleaved run carry the same value under this key of their context.
INTERLEAVED = "amk_interleaved"


def cases_of(file: ResultsFile) -> dict[str, Case]:
    return make_cases(file.runs, lambda run: run.name)


def compare(
    base: ResultsFile,
    new: ResultsFile,
    time_threshold: float | None = DEFAULT_THRESHOLD,
    size_tolerance: float | None = None,
) -> list[Aspect]:
    """Raises InputError if the base is empty.

    Without a threshold, time is not judged. With a tolerance for size, in percent, a model that has
    changed is compared with its earlier self.
    """
    if not base.runs:
        raise InputError(f"{base.path}: holds no measurement to compare with")
    for file in (base, new):
        if len(file.commits) > 1:
            raise InputError(f"{file.path}: mixes the commits {', '.join(file.commits)}")
    base_cases, new_cases = cases_of(base), cases_of(new)
    changed = [name for name, case in base_cases.items() if _differ(case, new_cases.get(name))]
    refused = changed if size_tolerance is None else []
    for name in refused:
        del base_cases[name]
    pairs = [
        CasePair(case, new_cases[name]) for name, case in base_cases.items() if name in new_cases
    ]

    answers = check_answers(base_cases, new_cases)
    answers.findings += [
        Finding("different input", name, detail="the model changed; --size-tolerance allows that")
        for name in refused
    ]
    if added := len(new_cases.keys() - base_cases.keys() - set(refused)):
        answers.notes.append(f"The base lacks {plural(added, 'case')}; only answers count there.")
    if changed and not refused:
        answers.notes.append(f"The model has changed in {plural(len(changed), 'case')}.")
    if new.was_interrupted or not new.runs:
        state = "interrupted" if new.was_interrupted else "no replicates"
        answers.findings.insert(0, Finding("incomplete run", str(new.path), new=state))
    if base.was_interrupted:
        answers.notes.append("The base was interrupted, so it may lack cases.")

    if time_threshold is None:
        times = Aspect("Time")
        times.left_out["switched off"] = len(pairs)
    else:
        interleaved = "" != base.text(INTERLEAVED) == new.text(INTERLEAVED)
        times = check_times(pairs, time_threshold, interleaved)
    return [answers, check_sizes(pairs, size_tolerance or 0), check_effort(pairs), times]


def passes(aspects: list[Aspect]) -> bool:
    return not any(aspect.findings for aspect in aspects)


def _differ(base: Case, new: Case | None) -> bool:
    """Whether two cases of one name are known to be of different problems."""
    return new is not None and len({run.input for run in base.runs + new.runs} - {""}) > 1
