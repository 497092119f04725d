"""Wrong answers, crashes, limits newly hit, and cases gone missing."""

from collections import Counter
from collections.abc import Mapping

from plots.cells import Case, answers_given, group_by, optima_given
from plots.check.findings import Aspect, Finding
from plots.results import ANSWERS, FINISHED, Run
from plots.wording import seconds


def check_answers(base: Mapping[str, Case], new: Mapping[str, Case]) -> Aspect:
    aspect = Aspect("Answers", compared=len(new))
    by_cell = group_by((run for case in new.values() for run in case.runs), lambda run: run.cell)
    for name, case in new.items():
        finding = _fault(name, case) or _contradiction(name, case, by_cell[case.runs[0].cell])
        if not finding and name in base:
            finding = _changed_answer(name, base[name], case) or _new_limit(name, base[name], case)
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


def _changed_answer(name: str, base: Case, new: Case) -> Finding | None:
    answers = answers_given(base.runs)
    if len(answers) == 1 and answers | answers_given(new.runs) == ANSWERS:
        return Finding("wrong answer", name, _labels(base), _labels(new), "the answer changed")
    if len(optima_given(base.runs + new.runs)) > 1:
        before, after = (", ".join(map(str, sorted(optima_given(one.runs)))) for one in (base, new))
        return Finding("wrong answer", name, before, after, "the optimum changed")
    return None


def _new_limit(name: str, base: Case, new: Case) -> Finding | None:
    by_seed = group_by(base.runs, lambda run: run.replicate)
    used_to = all if any(run.label in FINISHED for run in new.runs) else any
    for run in new.runs:
        earlier = by_seed.get(run.replicate, base.runs)
        if run.label not in FINISHED and used_to(old.label in FINISHED for old in earlier):
            detail, limit = run.note, run.setting.timeout_s
            if run.label == "timeout":
                detail = f"the limit is {seconds(limit)}" if limit else ""
            return Finding(f"new {run.label}", name, _labels(base), _labels(new), detail)
    return None
