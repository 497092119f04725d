"""Wrong answers, crashes, limits newly hit, and cases gone missing."""

from collections import Counter
from collections.abc import Mapping

from plots.cells import Case, answers_given, group_by, optima_given
from plots.check.findings import Aspect, CasePair, Finding
from plots.results import ANSWERS, FINISHED, Run
from plots.wording import seconds


def check_answers(base: Mapping[str, Case], new: Mapping[str, Case]) -> Aspect:
    aspect = Aspect("Answers", compared=len(new))
    by_cell = group_by((run for case in new.values() for run in case.runs), lambda run: run.cell)
    for name, case in new.items():
        finding = _fault(name, case) or _contradiction(name, case, by_cell[case.runs[0].cell])
        if not finding and name in base:
            pair = CasePair(base[name], case)
            finding = _changed_answer(pair) or _changed_optimum(pair) or _new_limit(pair)
        aspect.findings += [finding] if finding else []
    aspect.findings.sort(key=lambda finding: finding.problem != "wrong answer")
    aspect.findings += [
        Finding("missing case", name, _labels(case), "absent")
        for name, case in base.items()
        if name not in new
    ]
    return aspect


def _labels(case: Case) -> str:
    counts = Counter(run.label for run in case.runs)
    return ", ".join(f"{count} {label}" for label, count in counts.items())


def _fault(name: str, case: Case) -> Finding | None:
    if case.fault:
        note = next(run.note for run in case.runs if run.label == case.fault)
        problem = "wrong answer" if case.fault == "wrong" else "crash"
        return Finding(problem, name, new=_labels(case), detail=note)
    for run in case.runs:
        if {run.label, run.expected} == ANSWERS:
            return Finding("wrong answer", name, "", _labels(case), f"{run.expected} is known")
    return None


def _contradiction(name: str, case: Case, cell: list[Run]) -> Finding | None:
    """Solutions are checked and refutations are not, so `unsat` takes the blame."""
    if "unsat" in answers_given(case.runs) and answers_given(cell) == ANSWERS:
        return Finding("wrong answer", name, "", _labels(case), "another run found a solution")
    return None


def _changed_answer(pair: CasePair) -> Finding | None:
    base, new = answers_given(pair.base.runs), answers_given(pair.new.runs)
    if base | new != ANSWERS or len(base) != 1:
        return None
    return Finding(
        "wrong answer", pair.name, _labels(pair.base), _labels(pair.new), "the answer changed"
    )


def _changed_optimum(pair: CasePair) -> Finding | None:
    base, new = optima_given(pair.base.runs), optima_given(pair.new.runs)
    if len(base | new) < 2:
        return None
    before, after = (", ".join(map(str, sorted(costs))) for costs in (base, new))
    return Finding("wrong answer", pair.name, before, after, "the optimum changed")


def _new_limit(pair: CasePair) -> Finding | None:
    by_seed = group_by(pair.base.runs, lambda run: run.replicate)
    never_finishes = not any(run.label in FINISHED for run in pair.new.runs)

    def used_to_finish(run: Run) -> bool:
        finished = [old.label in FINISHED for old in by_seed.get(run.replicate, pair.base.runs)]
        return any(finished) if never_finishes else all(finished)

    for run in pair.new.runs:
        if run.label not in FINISHED and used_to_finish(run):
            limit = (
                f"the limit is {seconds(run.setting.timeout_s)}" if run.setting.timeout_s else ""
            )
            detail = limit if run.label == "timeout" else run.note
            return Finding(
                f"new {run.label}", pair.name, _labels(pair.base), _labels(pair.new), detail
            )
    return None
