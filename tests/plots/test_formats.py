"""Users' names stay text in every format, and numbers read as they should."""

import csv
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from made_up_study import HOSTILE_NAMES, SIZES

from plots import wording
from plots.report import tabular
from plots.report.figures.palette import COLOURS, nth_look
from plots.report.formats import latex, markdown, spreadsheet
from plots.stats import Ratio, Sample


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("<b>|[a](b)", r"\<b\>\|\[a\](b)"),
        ("*a* _b_ `c` ~d~ $e$ &lt; \\", r"\*a\* \_b\_ \`c\` \~d\~ \$e\$ \&lt; \\"),
        ("http://a.invalid www.b.invalid", r"http\://a.invalid www\.b.invalid"),
        ("# title", r"\# title"),
        ("    - item", r"\- item"),
        ("1. item", r"1\. item"),
        ("1.5 ms, at-most-k", "1.5 ms, at-most-k"),
    ],
)
def test_markdown_escapes(text, escaped):
    assert markdown.escape(text) == escaped


def test_markdown_tables_keep_their_columns(hostile_report):
    text = (hostile_report / "report.md").read_text()
    tables = re.findall(r"(?:^\|.*\n)+", text, re.MULTILINE)
    assert len(tables) > 3
    for table in tables:
        assert len({len(re.findall(r"(?<!\\)\|", line)) for line in table.splitlines()}) == 1
    outside_code = re.sub(r"(?<!\\)(`+) .*? \1|^    .*", "", text, flags=re.MULTILINE)
    assert not re.search(r"(?<!\\)<", outside_code)


def test_latex_escapes():
    assert latex.escape(r"\input{a_b} 5% $x^2$ #1 & ~") == (
        r"\textbackslash{}input\{a\_b\} 5\% \$x\textasciicircum{}2\$ \#1 \& \textasciitilde{}"
    )


def test_latex_tables_run_no_users_command(hostile_report):
    for path in hostile_report.glob("tables/*.tex"):
        assert not re.search(r"\\(input|frac)", path.read_text())


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.parametrize("report", ["default_report", "hostile_report"])
def test_latex_tables_and_figures_compile_and_fit_the_page(request, report, tmp_path):
    folder = request.getfixturevalue(report)
    paths = list(folder.glob("*/*.tex"))
    shutil.copytree(folder / "figures", tmp_path / "figures")
    # Chinese needs a package of the author's choice.
    floats = "\\clearpage\n".join(path.read_text().replace("模型", "") for path in paths)
    preamble = r"\documentclass{article}\usepackage{array,booktabs,graphicx,longtable}"
    (tmp_path / "paper.tex").write_text(rf"{preamble}\begin{{document}}{floats}\end{{document}}")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-draftmode", "paper.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    assert "figures/hidato-cactus.pdf" in (tmp_path / "paper.log").read_text()
    assert not re.findall(r"(?:Overfull \\hbox|Float too large).*\n.*", done.stdout)


def test_the_reports_own_latex_is_ascii(default_report):
    tables = list(default_report.glob("tables/*.tex"))
    assert len(tables) > 8
    assert all(path.read_text().isascii() for path in tables)


def test_no_spreadsheet_cell_is_a_formula(hostile_report):
    cells = set()
    for path in hostile_report.rglob("*.csv"):
        with path.open(newline="") as stream:
            cells |= {cell for line in csv.reader(stream) for cell in line}
    assert f"'{HOSTILE_NAMES[1]}" in cells
    assert not [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@"))]
    assert spreadsheet.lines([["-0.5", "-1+2", " @a", "=1"]]) == "-0.5,'-1+2,' @a,'=1\n"


def test_figures_hold_names_as_text(hostile_report):
    root = ElementTree.parse(hostile_report / "figures/race-2.svg").getroot()
    tags = {element.tag.partition("}")[2] for element in root.iter()}
    assert tags <= {"svg", "title", "defs", "style", "rect", "g", "path", "use", "text"}
    texts = [element.text for element in root.findall(".//{*}text")]
    assert any(text.startswith("$\\frac{a$ _{x}^ 100% #1") for text in texts)


def test_every_encoding_has_its_own_look():
    looks = [nth_look(index) for index in range(2 * len(SIZES))]
    assert len(set(looks)) == len(looks)
    assert len({look.colour for look in looks[: len(COLOURS)]}) == len(COLOURS) > len(SIZES)


@pytest.mark.parametrize(
    ("spell", "value", "text"),
    [
        (wording.seconds, 0.0009999, "1 ms"),
        (wording.seconds, 1.234e-5, "12.3 µs"),
        (wording.seconds, 1234.5, "1,230 s"),
        (wording.factor, 1.054, "1.05×"),
        (wording.factor, 13412, "13,000×"),
        (wording.count, 1e29, "1e29"),
        (wording.short_count, 2e6, "2M"),
        (wording.percent, 0.999, ">99%"),
        (spreadsheet.number, 123456789.0, "123456789"),
        (spreadsheet.number, 0.00012345, "1.23e-4"),
    ],
)
def test_numbers(spell, value, text):
    assert spell(value) == text


def test_no_csv_column_mixes_words_and_numbers(default_report):
    def is_number(text):
        return bool(re.fullmatch(r"-?[\d.]+(e[-+]?\d+)?", text))

    paths = list(default_report.glob("*/*.csv"))
    assert len(paths) > 20
    for path in paths:
        for heading, *column in zip(*csv.reader(path.read_text().splitlines()), strict=True):
            assert len({is_number(text) for text in column if text}) <= 1, (path.name, heading)


def test_a_csv_keeps_bounds_and_intervals():
    rows = [(Sample(4, censored=True), Ratio(2, low=1.5)), ("too large", Ratio(2))]
    records = [{"Time": time, "Interval": tabular.with_interval(r)["Interval"]} for time, r in rows]
    table = tabular.table("t", "", records)
    assert spreadsheet.render(table) == (
        "Time (s),Time note,Interval low,Interval high\n4,at least,1.5,\n,too large,,\n"
    )
