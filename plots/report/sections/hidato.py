"""Hidato by SMT against SAT, and what modelling, pruning and guidance are each worth."""

from collections.abc import Iterable
from statistics import median

from plots import wording
from plots.report import effects, scores, tabular
from plots.report.document import Entry, Section, Table
from plots.report.figures.palette import Palette
from plots.report.sections import caveats, hidato_figures
from plots.report.sections.hidato_field import SAT, SMT, Contender, Field, Puzzle, pairs, ranking
from plots.report.study import Study
from plots.results import ANSWERS, Run
from plots.stats import ALPHA
from plots.verdict import tail_for

_PLAIN = "Plain"
_STEPS = {"settled_by_pruning": "Pruning", "settled_by_guidance": "Guidance"}

Match = tuple[Contender, Contender]


def section(study: Study, palette: Palette) -> Section:
    result = Section("hidato", "Hidato by SMT and SAT")
    field = Field(study)
    if not field.puzzles:
        return result
    smt = field.best(lambda contender: field.kind(contender) == SMT)
    sat = field.best(lambda contender: field.kind(contender) == SAT)
    bests = [contender for contender in (sat, smt) if contender]
    matches = _matches(field, smt, sat)
    # The two were picked from all the contenders on this same data.
    tail = tail_for(len(field.contenders))
    plain = _plain_forms(field)
    contest = _against(field, matches[0], tail) if matches else _one_kind(field, bests)
    result.finding = wording.sentences(contest, _refuted(field), _worth(field, plain))
    gap = _gap(field, matches, tail, "The best SMT encoding takes {} as the best SAT one")
    result.answer = [wording.sentences(gap or contest, _unpruned(field, tail))]
    rankings = {answer: ranking(puzzles) for answer, puzzles in field.by_answer().items()}
    result.add(
        "A Hidato grid is filled with 1 to N so that consecutive numbers touch. An SMT encoding"
        " models it over numbers and a SAT encoding over Booleans. The best of each kind is the one"
        " with the lowest PAR-2, on the solvable puzzles where it ran on any.",
        _table("hidato-smt-sat", "The best SMT encoding against SAT.", field, matches, tail),
        hidato_figures.cactus(field, bests, palette),
        scores.par2_table("hidato-par2", "on Hidato", rankings, folded=False),
        caveats.of(study.of("Hidato")),
    )
    switched = [(one, one._replace(switches="")) for one in field.contenders if one.switches]
    result.add_under(
        "What the modelling is worth",
        wording.sentences(
            *(_credit(field, key, step) for key, step in _STEPS.items()),
            *(_no_search(field, contender) for contender in bests),
        ),
        _table(
            "hidato-modelling",
            "Textbook (Plain) forms and switches against the encoding as it comes.",
            field,
            plain + switched,
        ),
    )
    result.add_under(
        "Scaling and size",
        hidato_figures.scaling(field, bests, palette),
        hidato_figures.sizes(field, palette),
        _puzzles(field, bests),
        hidato_figures.sample(study),
    )
    return result


def _matches(field: Field, smt: Contender | None, sat: Contender | None) -> list[Match]:
    """The best of each kind, then both on the SMT solver, which takes the solver out of it."""
    if not smt or not sat:
        return []
    solver = smt.solver
    local = field.best(lambda one: field.kind(one) == SAT and one.solver == solver)
    return [(smt, rival) for rival in dict.fromkeys([sat, local]) if rival]


def _plain_forms(field: Field) -> list[Match]:
    plain = (one for one in field.contenders if one.encoding.endswith(_PLAIN) and not one.switches)
    return [(one, one._replace(encoding=one.encoding.removesuffix(_PLAIN))) for one in plain]


def _against(field: Field, match: Match, tail: float) -> str:
    smt, sat = match
    found = {
        answer: effect
        for answer, puzzles in field.by_answer().items()
        if answer and (effect := effects.effect(pairs(puzzles, smt, sat), tail))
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


def _gap(field: Field, matches: list[Match], tail: float, form: str) -> str:
    solvable = field.by_answer().get("sat", [])
    effect = effects.effect(pairs(solvable, *matches[0]), tail) if matches else None
    if not effect:
        return ""
    return f"{form.format(effect.as_long)} ({wording.plural(effect.compared, 'puzzle')})."


def _unpruned(field: Field, tail: float) -> str:
    kinds = {field.kind(one): one for one in field.contenders if one.switches == "prune:off"}
    match = [(kinds[SMT], kinds[SAT])] if {SMT, SAT} <= kinds.keys() else []
    return _gap(field, match, tail, "Without pruning, SMT takes {} as SAT")


def _one_kind(field: Field, bests: list[Contender]) -> str:
    puzzles = wording.plural(len(field.puzzles), "Hidato puzzle")
    if not bests:
        return f"No encoding has a sound measurement on this run's {puzzles}."
    kind = field.kind(bests[0]).upper()
    return (
        f"Only {kind} encodings were measured soundly on this run's {puzzles}, so it does not"
        f" compare SMT with SAT. {bests[0]} has the lowest PAR-2."
    )


def _worth(field: Field, plain: Iterable[Match]) -> str:
    solvable = field.by_answer().get("sat", [])
    parts = [
        f"{effect.as_long} as {base} ({wording.plural(effect.compared, 'puzzle')})"
        for changed, base in plain
        if (effect := effects.effect(pairs(solvable, changed, base)))
    ]
    if not parts:
        return ""
    return f"On satisfiable puzzles the textbook form takes {wording.listed(parts)}."


def _settled(puzzle: Puzzle, key: str) -> float | None:
    """The most that a step settled for any encoding; those without the step report 0 or nothing."""
    shares = (case.counter(key) for case in puzzle.cases.values())
    return max((share for share in shares if share is not None), default=None)


def _refuted(field: Field) -> str:
    unsolvable = field.by_answer().get("unsat", [])
    refuted = sum(_settled(puzzle, "settled_by_pruning") == 1 for puzzle in unsolvable)
    puzzles = wording.plural(len(unsolvable), "unsatisfiable puzzle")
    return f"Pruning alone refuted {refuted} of {puzzles}, before the solver ran." * bool(refuted)


def _credit(field: Field, key: str, step: str) -> str:
    solvable = field.by_answer().get("sat", [])
    shares = [share for puzzle in solvable if (share := _settled(puzzle, key)) is not None]
    if not any(shares):
        return ""
    whole = sum(share >= 1 for share in shares)
    return (
        f"{step} settled {wording.percent(median(shares))} of the median satisfiable puzzle's blank"
        f" cells before the solver ran, and all of them in {whole} of {len(shares)}"
        + (", where the credit is not the solver's." if whole else ".")
    )


def _no_search(field: Field, contender: Contender) -> str:
    parts = []
    for answer, puzzles in field.by_answer().items():
        cases = [puzzle.cases[contender] for puzzle in puzzles if contender in puzzle.cases]
        if idle := sum(all(map(_is_idle, case.runs)) for case in cases):
            parts.append(f"{idle} of {len(cases)} {wording.ANSWER_NAMES[answer]} puzzles")
    return f"With {contender} the solver did no search on {wording.listed(parts)}." * bool(parts)


def _is_idle(run: Run) -> bool:
    return run.label in ANSWERS and run.counters.get("conflicts") == 0


def _table(
    name: str, caption: str, field: Field, matches: Iterable[Match], tail: float = ALPHA / 2
) -> Table:
    rows = [
        [str(changed), str(base), answer or "unknown", *effect.entries()]
        for changed, base in matches
        for answer, puzzles in field.by_answer().items()
        if (effect := effects.effect(pairs(puzzles, changed, base), tail))
    ]
    columns = ("Contender", "Against", "Answer", *effects.COLUMNS)
    return Table(name, f"{caption} {effects.EXPLANATION}", columns, rows)


def _puzzles(field: Field, bests: list[Contender]) -> Table:
    steps = {
        key: step
        for key, step in _STEPS.items()
        if any(_settled(puzzle, key) is not None for puzzle in field.puzzles)
    }
    rows: list[list[Entry]] = [
        [
            puzzle.name,
            puzzle.answer or "unknown",
            *(tabular.count(puzzle.counter(key)) for key in ("cells", "clues")),
            *(tabular.share(_settled(puzzle, key)) for key in steps),
            *(tabular.case(puzzle.cases.get(contender)) for contender in bests),
        ]
        for puzzle in field.puzzles
    ]
    columns = ("Puzzle", "Answer", "Cells", "Clues", *steps.values(), *map(str, bests))
    caption = (
        "Each puzzle: the share of its blank cells that each step settled before the solver ran,"
        " and the times of the best encodings."
    )
    return Table("hidato-puzzles", caption, columns, rows, len(rows) > 20, is_listing=True)
