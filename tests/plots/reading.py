"""Looks things up in a report's document."""

from plots.report.document import text_of


def finding(document, section):
    return next(one.finding for one in document.sections if one.name == section)


def table(document, name):
    """Its rows as dictionaries of text."""
    (found,) = (one for one in document.tables if one.name == name)
    return [dict(zip(found.columns, map(text_of, row), strict=True)) for row in found.rows]


def figures(document):
    return {figure.name for figure in document.figures}


def prose(document):
    return " ".join(block for block in document.blocks if isinstance(block, str))


def told(document):
    """The findings and the prose."""
    return " ".join([*(one.finding for one in document.sections), prose(document)])
