"""Puts the report together. Each section draws its conclusions from the study alone."""

from dataclasses import replace

from plots import wording
from plots.report.document import Document, Section
from plots.report.figures.canvas import drawing
from plots.report.figures.palette import Palette
from plots.report.sections import (
    advice,
    claims,
    encodings,
    factors,
    faults,
    hidato,
    integers,
    listing,
    methods,
    models,
    naive_seq,
    optimization,
    search,
    trend,
)
from plots.report.study import Study

# In reading order.
_EVIDENCE = (
    models,
    naive_seq,
    advice,
    hidato,
    search,
    optimization,
    integers,
    factors,
    encodings,
    claims,
    trend,
)


def compose(study: Study) -> Document:
    palette = Palette(study)
    with drawing():
        evidence = [module.section(study, palette) for module in _EVIDENCE]
    sections = [faults.section(study), *evidence, methods.section(study), listing.section(study)]
    return Document(
        title=_title(study),
        byline=methods.byline(study),
        warnings=faults.warnings(study),
        answers=_answers(study, evidence),
        sections=[section for section in sections if section.blocks],
    )


def _answers(study: Study, evidence: list[Section]) -> list[Section]:
    """A run that answers none of the main questions still opens with what it found."""
    answers = [section for section in evidence if section.answer]
    found = [replace(one, answer=[one.finding]) for one in evidence if one.finding]
    return answers or found[:1] or [Section("", "Results", answer=[_tally(study)])]


def _title(study: Study) -> str:
    if study.cells and len(study.of("Model")) == len(study.cells):
        names = dict.fromkeys(wording.instance(cell.name) for cell in study.cells)
        models = wording.listed(names) if len(names) < 3 else wording.plural(len(names), "model")
        return f"Which encoding to use for {models}"
    return "Which encoding to use"


def _tally(study: Study) -> str:
    if not study.cells:
        return "The results hold no measurements, so there is no verdict."
    return f"The results hold {wording.tally(study.cells)}."
