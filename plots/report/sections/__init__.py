"""Puts the report together. Each section draws its conclusions from the study alone."""

from dataclasses import replace

from plots import wording
from plots.report.document import Document, Section
from plots.report.figures.canvas import drawing
from plots.report.sections import (
    advice,
    claims,
    encodings,
    factors,
    faults,
    hidato,
    integers,
    methods,
    models,
    naive_seq,
    optimization,
    search,
    trend,
    verdicts,
)
from plots.report.study import Study

# In reading order.
_SECTIONS = (
    faults,
    *(models, naive_seq, advice, hidato),
    *(search, optimization, integers, factors, encodings, claims, trend),
    *(methods, verdicts),
)


def compose(study: Study) -> Document:
    with drawing():
        sections = [section for module in _SECTIONS if (section := module.section(study))]
    return Document(
        title=_title(study),
        byline=methods.byline(study),
        warnings=faults.warnings(study),
        answers=_answers(study, sections),
        sections=[section for section in sections if section.blocks],
    )


def _answers(study: Study, sections: list[Section]) -> list[Section]:
    """A run that answers none of the main questions still opens with what it found."""
    answers = [section for section in sections if section.answer]
    found = [replace(one, answer=[one.finding]) for one in sections if one.finding]
    held = wording.tally(study.cells) if study.cells else "no measurements, so there is no verdict"
    return answers or found[:1] or [Section("", "Results", answer=[f"The results hold {held}."])]


def _title(study: Study) -> str:
    if study.cells and len(study.of("Model")) == len(study.cells):
        names = dict.fromkeys(wording.instance(cell.name) for cell in study.cells)
        models = wording.listed(names) if len(names) < 3 else wording.plural(len(names), "model")
        return f"Which encoding to use for {models}"
    return "Which encoding to use"
