"""The verdict, the advice and the notes, in words."""

import math
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

from plots import wording
from plots.cells import group_by
from plots.compare.judgement import Judgement
from plots.compare.race import Study
from plots.compare.task import Result, Task
from plots.names import decode
from plots.results import CHECKED
from plots.stats import MIN_PAIRS, Ratio
from plots.verdict import TIE_MARGIN, WIN_MARGIN, Outcome

# A race that decides needs about this many times the leader's time on its models.
RUNS_IN_A_RACE = 200


def verdict(study: Study, judgement: Judgement) -> tuple[Outcome, str]:
    if doubt := _objection(study, judgement) or _shortfall(study, judgement):
        return Outcome.UNDECIDED, doubt
    choice, standing = judgement.choice, judgement.standing
    if judgement.outcome == Outcome.WINNER:
        where = "" if study.task.replicates else " on fresh replicates"
        where += ", on these models" * (len(study.task.models) > 1 and not judgement.is_family)
        return Outcome.WINNER, f"Winner: {choice} beat {listed(judgement.ratios)}{where}."
    if judgement.outcome == Outcome.TIE:
        tie = f"Tie: {choice} is not shown to beat {listed(standing)}"
        lows = {judgement.floor(n): getattr(judgement.ratios[n], "low", 0) for n in standing}
        where = " on these models" * any(floor != low for floor, low in lows.items())
        if 1 / min(lows) > 1.005:
            most = wording.ratio(1 / min(lows))
            return Outcome.TIE, f"{tie}, and is at most {most} times as slow{where}."
        return Outcome.TIE, f"{tie} by over 5%, and is no slower{where}."
    open_ = [name for name in standing if judgement.floor(name) < 1 / TIE_MARGIN] or standing
    unsure = f"{choice} is not shown to beat {listed(open_)}, nor to be close"
    here = (judgement.ratio_here(name, str(choice)) for name in open_)
    is_settled = all(
        one and (one.low > TIE_MARGIN or one.high < TIE_MARGIN * one.low) for one in here
    )
    if judgement.is_family and (judgement.split or is_settled):
        return Outcome.UNDECIDED, f"Needs more models: {unsure}, as the ratios differ between them."
    return Outcome.UNDECIDED, f"Needs more time: {unsure}. {_retry(study)}"


def _objection(study: Study, judgement: Judgement) -> str:
    """What rules out a verdict, however long the runs."""
    if wrong := study.runs.faulty("wrong"):
        return f"FAILED: {listed(wrong)} gave a wrong answer, so there is no verdict."
    # To beat another solver that never worked, as after a slip in its command, shows nothing.
    working = {one.contender for one in study.runs.results if one.label != "crash"}
    idle = {one.contender for one in study.runs.results} - working
    if crashed := study.runs.faulty("crash") or sorted(idle):
        return f"No verdict: {listed(crashed)} crashed."
    if is_too_large(study.runs.results):
        return "No verdict: every formula is too large, or runs out of memory."
    distinct = set(study.field) - study.repeats.keys() - set(study.runs.wrong)
    if max(len(distinct), len(judgement.grid)) < 2:
        return "Nothing to choose: there was only one contender, or one formula."
    leader = next(iter(judgement.ranking), "")
    if leader in judgement.unconfirmed and judgement.outcome != Outcome.TIE:
        return f"No verdict: {leader} leads, but nothing confirms its answers."
    return ""


def _shortfall(study: Study, judgement: Judgement) -> str:
    """What more time could mend."""
    runs, choice = study.runs, judgement.choice
    is_won = judgement.outcome == Outcome.WINNER
    if study.task.replicates and runs.stopped:
        total = study.task.replicates * len(study.field) * len(study.task.models)
        done = f"{len(runs.results):,} of {total:,} runs are done"
        proofs = ", but not their proofs" * (len(runs.results) == total)
        return f"Needs more time: {done}{proofs}. Run it again."
    unreached = study.unreached()
    lacks = [f"{wording.plural(len(unreached), 'contender')} never ran"] if unreached else []
    if not runs.solved() and not is_won:
        lacks.insert(0, "no optimum was proved" if study.task.optimizing else "no run finished")
    elif runs.fixed_seconds and not is_won:
        lacks.insert(0, "few optima were proved")
    elif max((one.pairs for one in judgement.ratios.values() if one), default=0) < MIN_PAIRS:
        lacks.insert(0, "too few runs finished for an interval")
    elif is_won and (close := study.close_outsiders(judgement)):
        lacks.append(f"{choice} won the final, which had no room for {listed(close)}")
    return f"Needs more time: {', and '.join(lacks)}. {_retry(study)}" if lacks else ""


def _retry(study: Study) -> str:
    task, results = study.task, study.runs.results
    if task.replicates:
        if all(one.finished for one in results):
            return f"Try --replicates {3 * task.replicates}."
        return f"Try --timeout {3 * (task.timeout or 0):g}."
    fastest = {
        one.model: one.seconds
        for one in sorted(results, key=lambda one: -one.seconds)
        if one.finished
    }
    needed = RUNS_IN_A_RACE * sum(fastest.values()) / task.jobs
    minutes = math.ceil(max(needed, task.budget * (3 if fastest else 10)) / 60)
    return f"Try --budget {minutes}m." if minutes < 120 else f"Try --budget {-(-minutes // 60)}h."


def is_too_large(results: Iterable[Result]) -> bool:
    labels = {one.label for one in results}
    return bool(labels) and labels <= {"too-large", "memout"}


def advice(study: Study, judgement: Judgement, choice: str | None) -> str:
    default = study.task.default
    if choice is None:
        return "There is nothing to recommend."
    if choice == default:
        return f"Keep the default, {choice}."
    if default is None or not (gain := judgement.ratios.get(default)):
        return f"Of those named, {choice} did best." + " The default did not run." * (not default)
    lead = f"It is {_figure(gain)} times as fast as the default"
    if study.runs.fixed_seconds:
        lead = f"The default leaves {_figure(gain)} times its gap to the bound"
    here = judgement.ratio_here(default, choice)
    assurance = ""
    if here and gain.low <= WIN_MARGIN < here.low:
        assurance = f", and {wording.ratio(here.low)} times or more on these very models"
    return f"Use {choice}. {lead} ({_interval(gain)}){assurance}."


def against_built_in(study: Study, judgement: Judgement) -> list[tuple[str, str, Ratio, str]]:
    """Each of the user's own contenders, the best built-in one, their ratio, and a sentence."""
    contenders = [study.task.by_name[name] for name in judgement.ranking]
    best = next((one.name for one in contenders if one.is_built_in), "")
    measure = "leaves {} times the gap" if study.runs.fixed_seconds else "takes {} times the time"
    return [
        (
            one.name,
            best,
            ratio,
            f"{one.name} {measure.format(_figure(ratio))} of {best}, the best built-in contender"
            f" ({_interval(ratio)}).",
        )
        for one in contenders
        if one.named and not one.is_built_in and (ratio := judgement.shown_ratio(one.name, best))
    ]


def notes(study: Study, judgement: Judgement) -> list[str]:
    task, runs = study.task, study.runs
    found = [_passed_over(study, judgement), _split(study, judgement), _reach(task, judgement)]
    found.append(_proofs(runs.results))
    crashed = dict.fromkeys(
        (one.contender, one.model) for one in runs.results if one.label == "crash"
    )
    found += [
        f"{name} crashed on {wording.plural(count, 'model')}; such a run counts as cut off."
        for name, count in Counter(name for name, _ in crashed).items()
    ]
    found += [f"{name} gave a wrong answer, and is left out." for name in dict.fromkeys(runs.wrong)]
    found += [
        f"{name} is not recommended, as nothing confirms that it is right to find no solution, or"
        " no better one. One that forbids too much would look just as good."
        for name in judgement.unconfirmed
        if name in judgement.grid
    ]
    if runs.fixed_seconds:
        found.append(
            "Few optima were proved, so gaps are compared: 1 plus the distance from the cost"
            f" reached in {wording.seconds(runs.fixed_seconds)} to the best bound known."
        )
    if task.optimizing and judgement.choice and (one := task.by_name[judgement.choice]).strategy:
        found.append(f"{one.name} optimises by the strategy {one.strategy}.")
    if any(one.kind in ("encoder", "formula") for one in task.contenders):
        found.append("The times of your own contenders leave out the making of their clauses.")
    if any(one.kind == "program" for one in task.contenders):
        found.append("Another solver's time includes its start and reading, and amk's does not.")
    if any(one.solver for one in task.contenders) and task.default and not task.optimizing:
        found.append(
            "Auto probes with CaDiCaL. Where that settles a model, its time says nothing of your"
            " solver."
        )
    return list(filter(None, found))


def answer(study: Study, results: Iterable[Result], decimals: int = 0) -> str:
    """What the runs of one model show."""
    sound = [one for one in results if one.contender not in study.runs.wrong]
    proofs = [one for one in sound if one.finished and study.task.by_name[one.contender].is_trusted]
    if solutions := [one.row for one in sound if "cost" in one.row]:
        best = (max if solutions[0].get("maximize") else min)(row["cost"] for row in solutions)
        cost = f"{Decimal(best).scaleb(-decimals):f}"
        return (
            f"optimal at cost {cost}" if proofs else f"satisfiable at cost {cost}, not proved best"
        )
    if any(one.label == "sat" for one in sound):
        return "satisfiable"
    return "unsatisfiable" if proofs else ""


def _proofs(results: Iterable[Result]) -> str:
    """There is one proof for each contender and model."""
    proofs = {(one.contender, one.model): one.row["proof"] for one in results if "proof" in one.row}
    counts = Counter(proofs.values())
    checked = f"VeriPB checked {counts[CHECKED]:,} of {wording.plural(len(proofs), 'proof')}"
    rejected = f", and rejected {counts['rejected']:,}" * bool(counts["rejected"])
    unfinished = f"; {counts['unfinished']:,} did not finish" * bool(counts["unfinished"])
    return f"{checked}{rejected}{unfinished}." * bool(proofs)


def _passed_over(study: Study, judgement: Judgement) -> str:
    """Why the default is kept though another led it."""
    leader = next((name for name in judgement.ranking if name not in judgement.unconfirmed), "")
    ratio = judgement.ratios.get(leader)
    if judgement.choice != study.task.default or not ratio or ratio.estimate * WIN_MARGIN > 1:
        return ""
    lead = wording.ratio(1 / ratio.estimate)
    return f"{leader} led the default by a factor of {lead}, which may be chance."


def _split(study: Study, judgement: Judgement) -> str:
    if not judgement.split:
        return ""
    rival, ahead = judgement.split
    models = study.task.models
    behind = [model for model in judgement.models if model not in ahead]
    results = group_by(study.runs.results, lambda one: one.model)
    answers = [{answer(study, results[model]) for model in side} for side in (ahead, behind)]
    shared = []
    if (
        not study.task.optimizing
        and [len(one) for one in answers] == [1, 1]
        and answers[0] != answers[1]
    ):
        shared.append(f" (the {min(answers[0])} ones)")
    for trait in models[0].traits:
        own, others = ([models[model].traits[trait] for model in side] for side in (ahead, behind))
        if max(own) < min(others):
            shared.append(f" (those with at most {max(own):,} {trait})")
        if min(own) > max(others):
            shared.append(f" (those with at least {min(own):,} {trait})")
    return (
        f"The family splits: {rival} is ahead on {_models(study.task, ahead)}{''.join(shared[:1])},"
        f" and {judgement.choice} on the rest. Compare the two parts apart."
    )


def _reach(task: Task, judgement: Judgement) -> str:
    """Which models the intervals speak of."""
    if len(task.models) == 1 or not judgement.models:
        return ""
    reach = f"Intervals are over {len(judgement.models)} models."
    if not judgement.is_family:
        reach = f"Intervals hold for {_models(task, judgement.models)} alone: a family needs three."
    left_out = sorted(set(range(len(task.models))) - set(judgement.models))
    runs = "no run" if task.replicates else "no run of the final"
    unanswered = f" They leave out {_models(task, left_out)}, where {runs} found an answer."
    return reach + unanswered * bool(left_out)


def _figure(ratio: Ratio) -> str:
    return wording.sign_in_words(ratio) + wording.ratio(ratio.estimate)


def _interval(ratio: Ratio) -> str:
    if ratio.low == ratio.high:
        return "the same in every run"
    if math.isfinite(ratio.high):
        return f"95% interval {wording.interval(ratio)}"
    if ratio.low:
        return f"95% interval from {wording.ratio(ratio.low)} up"
    return "too few finished runs for an interval"


def _models(task: Task, models: Iterable[int]) -> str:
    return listed(decode(task.models[model].name) for model in models)


def listed(names: Iterable[str]) -> str:
    return wording.listed(names, most=4)
