"""A table or a figure for a LaTeX paper."""

from collections.abc import Iterable
from itertools import compress

from plots.report.document import Command, Figure, Table, text_of

_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    # A bracket or a star at the start of a row would be taken for an argument of the line break.
    | {character: f"{{{character}}}" for character in "[]*`"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "×": r"$\times$",
        "µ": r"$\mu$",
        "ρ": r"$\rho$",
        "≥": r"$\geq$",
        "≤": r"$\leq$",
        "≈": r"$\approx$",
        "∞": r"$\infty$",
        "√": r"$\surd$",
        "−": "$-$",
        "–": "--",
        "“": "``",
        "”": "''",
    }
)


def escape(text: str) -> str:
    # A flag's two hyphens must not be set as a dash.
    return "-{}-".join(part.translate(_ESCAPES) for part in text.split("--"))


def render(table: Table) -> str:
    # Beside a listing's other columns, a command is far too wide for a page.
    shown = [not (table.is_listing and isinstance(entry, Command)) for entry in table.rows[0]]
    alignment = "".join("r" if numeric else "l" for numeric in compress(table.numeric, shown))
    caption = rf"\caption{{{escape(table.caption)}}}\label{{tab:{table.name}}}"
    head = [r"\toprule", _row(compress(table.columns, shown)), r"\midrule"]
    body = [*(_row(map(text_of, compress(row, shown))) for row in table.rows), r"\bottomrule"]
    if table.is_listing:
        lines = [
            r"% Needs \usepackage{booktabs,longtable}.",
            rf"{{\tiny\begin{{longtable}}{{{alignment}}}",
            rf"{caption}\\",
            *head,
            *body,
            r"\end{longtable}}",
        ]
    else:
        lines = [
            r"% Needs \usepackage{booktabs,graphicx}.",
            r"\begin{table}",
            r"\centering",
            caption,
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{alignment}}}",
            *head,
            *body,
            r"\end{tabular}}",
            r"\end{table}",
        ]
    return "\n".join(lines) + "\n"


def render_figure(figure: Figure) -> str:
    lines = [
        r"% Needs \usepackage{svg}, which calls Inkscape.",
        r"\begin{figure}",
        r"\centering",
        rf"\includesvg[inkscapelatex=false,width=\linewidth]{{figures/{figure.name}}}",
        rf"\caption{{{escape(figure.caption)}}}\label{{fig:{figure.name}}}",
        r"\end{figure}",
    ]
    return "\n".join(lines) + "\n"


def _row(entries: Iterable[str]) -> str:
    return " & ".join(map(escape, entries)) + r" \\"
