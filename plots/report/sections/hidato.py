"""Hidato by SMT against SAT, and what modelling, pruning and guidance are each worth."""

from collections.abc import Iterable
from statistics import median

from plots import wording
from plots.report import effects, scores, tabular
from plots.report.document import Number, Section, Table
from plots.report.sections import caveats, hidato_figures
from plots.report.sections.hidato_field import SAT, SMT, Contender, Field, Puzzle, shared
from plots.report.study import Study
from plots.results import ANSWERS, Run
from plots.stats import ALPHA
from plots.verdict import tail_for

_STEPS = ("pruning", "guidance")

# The one that is changed, and its base.
Match = tuple[Contender, Contender]


def section(study: Study) -> Section | None:
    field = Field(study)
    if not field.puzzles:
        return None
    smt, sat = field.best(SMT), field.best(SAT)
    bests = [contender for contender in (sat, smt) if contender]
    # The two were picked from all the contenders on this same data.
    tail = tail_for(len(field.kinds))
    if smt and sat:
        # Both on the SMT solver takes the solver out of it.
        matches = [(smt, one) for one in dict.fromkeys([sat, field.best(SAT, smt.solver)]) if one]
        contest = _against(field, (smt, sat), tail)
        gap = _gap(field, (smt, sat), tail, "The best SMT encoding takes {} as the best SAT one")
    else:
        matches, contest, gap = [], _one_kind(field, bests), ""
    result = Section("hidato", "Hidato by SMT and SAT", wording.sentences(contest, _refuted(field)))
    result.answer = [wording.sentences(gap or contest, _unpruned(field, tail))]
    result.add(
        "A Hidato grid is filled with 1 to N so that consecutive numbers touch. An SMT encoding"
        " models it over numbers and a SAT encoding over Booleans. The best of each kind is the one"
        " with the lowest PAR-2, on the solvable puzzles where it ran on any.",
        _table("hidato-smt-sat", "The best SMT encoding against SAT.", field, matches, tail),
        hidato_figures.cactus(study, field, bests),
        scores.par2_table("hidato-par2", "on Hidato", field.scores),
        caveats.of(study.of("Hidato")),
    )
    credits = (_credit(field, step) for step in _STEPS)
    caption = "Textbook (Plain) forms and switches against the encoding as it comes."
    result.add_under(
        "What the modelling is worth",
        wording.sentences(*credits, *(_no_search(field, contender) for contender in bests)),
        _table("hidato-modelling", caption, field, _variations(field.kinds)),
    )
    result.add_under(
        "Scaling and size",
        hidato_figures.scaling(study, field, bests),
        hidato_figures.sizes(study, field),
        _puzzles(field, bests),
        hidato_figures.sample(study),
    )
    return result


def _variations(contenders: Iterable[Contender]) -> list[Match]:
    plain = (one for one in contenders if one.encoding.endswith("Plain") and not one.switches)
    return [
        *((one, one._replace(encoding=one.encoding.removesuffix("Plain"))) for one in plain),
        *((one, one._replace(switches="")) for one in contenders if one.switches),
    ]


def _effect(puzzles: list[Puzzle], match: Match, tail: float) -> effects.Effect | None:
    changed, base = match
    return effects.effect(((p.cases[changed], p.cases[base]) for p in shared(puzzles, match)), tail)


def _against(field: Field, match: Match, tail: float) -> str:
    smt, sat = match
    found = {
        answer: effect
        for answer, puzzles in field.by_answer.items()
        if answer and (effect := _effect(puzzles, match, tail))
    }
    if not found:
        return f"{smt} (SMT) and {sat} (SAT) have no puzzle on which they can be compared."
    headline = {
        (True, False): "SAT is faster than SMT on every Hidato puzzle that shows a difference.",
        (False, True): "SMT is faster than SAT on every Hidato puzzle that shows a difference.",
        (True, True): "SAT is faster on some Hidato puzzles and SMT on others.",
        (False, False): "No Hidato puzzle shows a difference between SMT and SAT.",
    }[any(one.slower for one in found.values()), any(one.faster for one in found.values())]
    parts = (
        f"{effect.as_long} on {wording.ANSWER_NAMES[answer]} puzzles ({effect.tally})"
        for answer, effect in found.items()
    )
    return (
        f"{headline} By PAR-2 the best SAT encoding is {sat}. Beside it the best SMT encoding,"
        f" {smt}, takes {wording.listed(parts)}."
    )


def _gap(field: Field, match: Match, tail: float, form: str) -> str:
    if not (effect := _effect(field.solvable, match, tail)):
        return ""
    return f"{form.format(effect.as_long)} ({wording.plural(effect.compared, 'puzzle')})."


def _unpruned(field: Field, tail: float) -> str:
    kinds = {kind: one for one, kind in field.kinds.items() if one.switches == "prune:off"}
    if not {SMT, SAT} <= kinds.keys():
        return ""
    return _gap(field, (kinds[SMT], kinds[SAT]), tail, "Without pruning, SMT takes {} as SAT")


def _one_kind(field: Field, bests: list[Contender]) -> str:
    puzzles = wording.plural(len(field.puzzles), "Hidato puzzle")
    if not bests:
        return f"No encoding has a sound measurement on this run's {puzzles}."
    return (
        f"Only {field.kinds[bests[0]].upper()} encodings were measured soundly on this run's"
        f" {puzzles}, so it does not compare SMT with SAT. {bests[0]} has the lowest PAR-2."
    )


def _settled(puzzles: list[Puzzle], step: str) -> list[float]:
    """The most that a step settled for any encoding; those without the step report 0 or nothing."""
    return [max(shares) for one in puzzles if (shares := one.counters(f"settled_by_{step}"))]


def _refuted(field: Field) -> str:
    unsolvable = field.by_answer.get("unsat", [])
    refuted = _settled(unsolvable, "pruning").count(1)
    puzzles = wording.plural(len(unsolvable), "unsatisfiable puzzle")
    return f"Pruning alone refuted {refuted} of {puzzles}, before the solver ran." * bool(refuted)


def _credit(field: Field, step: str) -> str:
    if not any(shares := _settled(field.solvable, step)):
        return ""
    whole = sum(share >= 1 for share in shares)
    return (
        f"{step.title()} settled {wording.percent(median(shares))} of the median satisfiable"
        f" puzzle's blank cells before the solver ran, and all of them in {whole} of {len(shares)}"
        + (", where the credit is not the solver's." if whole else ".")
    )


def _no_search(field: Field, contender: Contender) -> str:
    parts = []
    for answer, puzzles in field.by_answer.items():
        cases = [puzzle.cases[contender] for puzzle in shared(puzzles, [contender])]
        if idle := sum(all(map(_is_idle, case.runs)) for case in cases):
            parts.append(f"{idle} of {len(cases)} {wording.ANSWER_NAMES[answer]} puzzles")
    return f"With {contender} the solver did no search on {wording.listed(parts)}." * bool(parts)


def _is_idle(run: Run) -> bool:
    return run.label in ANSWERS and run.counters.get("conflicts") == 0


def _table(
    name: str, caption: str, field: Field, matches: Iterable[Match], tail: float = ALPHA / 2
) -> Table:
    rows = [
        {"Contender": str(changed), "Against": str(base), "Answer": answer or "unknown"}
        | effect.record()
        for changed, base in matches
        for answer, puzzles in field.by_answer.items()
        if (effect := _effect(puzzles, (changed, base), tail))
    ]
    return tabular.table(name, f"{caption} {effects.EXPLANATION}", rows)


def _puzzles(field: Field, bests: list[Contender]) -> Table:
    rows = [
        {"Puzzle": puzzle.name, "Answer": puzzle.answer or "unknown"}
        | {key.title(): puzzle.counter(key) for key in ("cells", "clues")}
        | {
            step.title(): Number(wording.percent(share), share)
            for step in _STEPS
            for share in _settled([puzzle], step)
        }
        | {str(contender): puzzle.cases.get(contender) for contender in bests}
        for puzzle in field.puzzles
    ]
    caption = (
        "Each puzzle: the share of its blank cells that each step settled before the solver ran,"
        " and the times of the best encodings."
    )
    return tabular.table("hidato-puzzles", caption, rows, folded=len(rows) > 20, is_listing=True)
