"""Puts the report together. Each section draws its conclusions from the study alone."""

from plots import wording
from plots.report.document import Document
from plots.report.figures.canvas import drawing
from plots.report.figures.palette import Palette
from plots.report.sections import (
    claims,
    encodings,
    factors,
    faults,
    hidato,
    listing,
    methods,
    models,
    naive_seq,
    search,
    trend,
)
from plots.report.study import Study

# In reading order. The first that has a finding gives the report its opening paragraph.
_EVIDENCE = (models, naive_seq, hidato, encodings, search, factors, claims, trend)


def compose(study: Study) -> Document:
    palette = Palette(study)
    with drawing():
        evidence = [module.section(study, palette) for module in _EVIDENCE]
    sections = [faults.section(study), *evidence, methods.section(study), listing.section(study)]
    findings = [section for section in evidence if section.finding]
    return Document(
        title=_title(study),
        byline=methods.byline(study),
        warnings=faults.warnings(study),
        verdict=findings[0].finding if findings else _tally(study),
        findings=findings[1:],
        sections=[section for section in sections if section.blocks],
    )


def _title(study: Study) -> str:
    if study.cells and len(study.of("Model")) == len(study.cells):
        names = wording.listed((wording.instance(cell.name) for cell in study.cells), most=3)
        return f"Which encoding to use for {names}"
    return "Which encoding to use"


def _tally(study: Study) -> str:
    if not study.cells:
        return "The results hold no measurements, so there is no verdict."
    return f"The results hold {wording.tally(study.cells)}."
