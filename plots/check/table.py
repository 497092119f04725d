"""The gate's conclusions as Markdown, short enough for a pull request."""

from collections import Counter
from collections.abc import Iterable

from plots.cells import group_by
from plots.check.findings import Aspect, Finding
from plots.results import ResultsFile, printable
from plots.wording import escape_markdown, plural

MOST_ROWS_PER_PROBLEM = 10
_MOST_REASONS = 3
_LONGEST_ENTRY = 300


def render(base: ResultsFile, new: ResultsFile, aspects: list[Aspect]) -> str:
    findings = [finding for aspect in aspects for finding in aspect.findings]
    verdict = f"FAILED, {plural(len(findings), 'problem')}" if findings else "passed"
    summary = _table(
        ["Check", "Cases compared", "Problems", "Left out"],
        (
            [aspect.name, f"{aspect.compared:,}", _problems(aspect), _reasons(aspect.left_out)]
            for aspect in aspects
        ),
    )
    parts = [
        f"### amk check: {verdict}",
        _text(f"{_describe(new)} against {_describe(base)}."),
        summary,
        *([_findings(findings)] if findings else []),
        *(_text(note) for aspect in aspects for note in aspect.notes),
    ]
    return "\n\n".join(parts) + "\n"


def _describe(file: ResultsFile) -> str:
    commit = file.text("amk_commit")
    return f"{file.path.name} (commit {commit})" if commit else file.path.name


def _problems(aspect: Aspect) -> str:
    if aspect.findings:
        return f"{len(aspect.findings):,}"
    return "none" if aspect.compared else "not judged"


def _reasons(left_out: Counter[str]) -> str:
    reasons = [f"{count:,}: {reason}" for reason, count in left_out.most_common(_MOST_REASONS)]
    rest = sum(count for _, count in left_out.most_common()[_MOST_REASONS:])
    return "; ".join(reasons + ([f"{rest:,} for other reasons"] if rest else []))


def _findings(findings: list[Finding]) -> str:
    """Each kind of problem is capped on its own, so that a flood of one hides no other."""
    rows = []
    for problem, found in group_by(findings, lambda finding: finding.problem).items():
        shown, hidden = found[:MOST_ROWS_PER_PROBLEM], found[MOST_ROWS_PER_PROBLEM:]
        rows += [[problem, one.subject, one.base, one.new, one.detail] for one in shown]
        rows += [[problem, f"and {len(hidden):,} more", "", "", ""]] if hidden else []
    return _table(["Problem", "Case", "Base", "New", "Detail"], rows)


def _table(columns: list[str], rows: Iterable[list[str]]) -> str:
    lines = [columns, ["---"] * len(columns), *([_text(entry) for entry in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _text(text: str) -> str:
    return escape_markdown(
        printable(text if len(text) <= _LONGEST_ENTRY else text[:_LONGEST_ENTRY] + "…")
    )
