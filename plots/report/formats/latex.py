"""A table or a figure for a LaTeX paper."""

import re
from collections.abc import Iterable

from plots.report.document import FASTEST, Command, Entry, Figure, Number, Table, text_of

# In letters of \scriptsize: a line of the `article` class, the widest column, and a long word.
_LINE, _WIDEST, _LONG_WORD = 78, 24, 7
# A table of more rows may not fit on one page.
_MOST_ROWS = 35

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
        "†": r"$^\dagger$",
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
    caption = rf"\caption{{{_breakable(table.caption, _WIDEST)}}}\label{{tab:{table.name}}}"
    if table.is_listing or len(table.rows) > _MOST_ROWS:
        return _long_tables(table, caption)
    lines = [
        r"% Needs \usepackage{booktabs,graphicx}.",
        r"\begin{table}",
        r"\centering",
        caption,
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}{{{''.join('lr'[numeric] for numeric in table.numeric)}}}",
        *(r"\toprule", _row(table.columns), r"\midrule", *map(_row, table.rows), r"\bottomrule"),
        r"\end{tabular}}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def _long_tables(table: Table, caption: str) -> str:
    """Columns that do not fit go into further tables, each of which repeats the first."""
    widths = {
        index: 2 + min(_WIDEST, max(8, *(len(text_of(row[index])) for row in table.rows)))
        for index, entry in enumerate(table.rows[0])
        # Beside the other columns, a command is far too wide for a page.
        if not isinstance(entry, Command)
    }
    parts = [[0]]
    for index in list(widths)[1:]:
        if sum(widths[one] for one in parts[-1]) + widths[index] > _LINE:
            parts.append([0])
        parts[-1].append(index)
    numeric = table.numeric
    lines = [r"% Needs \usepackage{array,booktabs,longtable}."]
    for part in parts:
        layout = "".join(
            rf">{{\ragged{'left' if numeric[index] else 'right'}\arraybackslash}}"
            rf"p{{\dimexpr{0.99 * widths[index] / _LINE:.3f}\linewidth-2\tabcolsep}}"
            for index in part
        )
        lines += [
            rf"{{\scriptsize\setlength{{\tabcolsep}}{{3pt}}\begin{{longtable}}{{{layout}}}",
            *([rf"{caption}\\"] if part is parts[0] else []),
            *(r"\toprule", head := _row((table.columns[i] for i in part), True), r"\midrule"),
            *(r"\endfirsthead", r"\toprule", head, r"\midrule", r"\endhead"),
            *(_row((row[index] for index in part), True) for row in table.rows),
            r"\bottomrule",
            r"\end{longtable}}",
        ]
    return "\n".join(lines) + "\n"


def render_figure(figure: Figure) -> str:
    pages = range(1, len(figure.panels) + 1)
    width = 0.7 if len(pages) == 1 else 0.49 if len(pages) <= 4 else 0.32
    lines = [
        r"% Needs \usepackage{graphicx}.",
        r"\begin{figure}",
        r"\centering",
        *(
            rf"\includegraphics[page={page},width={width}\linewidth]{{figures/{figure.name}.pdf}}"
            for page in pages
        ),
        rf"\caption{{{_breakable(figure.caption, _WIDEST)}}}\label{{fig:{figure.name}}}",
        r"\end{figure}",
    ]
    return "\n".join(lines) + "\n"


def _row(entries: Iterable[Entry], may_break: bool = False) -> str:
    return " & ".join(_entry(entry, may_break) for entry in entries) + r" \\"


def _breakable(text: str, longest: int) -> str:
    """A longer word may break anywhere, so that a name stays whole in a narrow place."""
    return " ".join(
        r"\hskip0pt{}".join(map(escape, re.findall(".{1,4}", word)))
        if len(word) > longest
        else escape(word)
        for word in text.split(" ")
    )


def _entry(entry: Entry, may_break: bool) -> str:
    text = _breakable(text_of(entry), _LONG_WORD) if may_break else escape(text_of(entry))
    return rf"\textbf{{{text}}}" if isinstance(entry, Number) and entry.note == FASTEST else text
