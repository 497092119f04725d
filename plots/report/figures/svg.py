"""Slims Matplotlib's SVG to under a third, and lays panels out in a file or a page."""

import hashlib
import re
from collections.abc import Iterable
from html import escape
from itertools import groupby
from xml.etree import ElementTree

from plots.report.document import Figure, Panel
from plots.report.figures.palette import ON_DARK

_SVG, _HREF = "{http://www.w3.org/2000/svg}", "{http://www.w3.org/1999/xlink}href"
_NUMBER = re.compile(r"-?\d+\.?\d*(?:e[-+]?\d+)?")
_NO_ROTATION = re.compile(r"rotate\(-?0[ ,)]")
_COLOUR = re.compile("#[0-9a-f]{6}")
_GAP = 16


def slim(source: str, title: str, width: float, height: float) -> Panel:
    """Drops groups and clipping, and names styles and markers by content, to state each once."""
    root = ElementTree.fromstring(source)
    shapes = {f"#{path.get('id')}": path for path in root.iter(f"{_SVG}path") if path.get("id")}
    styles: dict[str, str] = {}
    markers: dict[str, str] = {}
    drawn = []
    for element in root.iter():
        tag, style = element.tag.removeprefix(_SVG), element.get("style", "")
        if tag == "use":
            outline = _path(shapes[element.attrib[_HREF]].get("d", ""))
            markers[_name(outline)] = outline
            markup = f'<use href="#{_name(outline)}"{_position(element)}/>'
        elif tag == "text":
            markup = f"<text{_position(element)}>{escape(element.text or '', quote=False)}</text>"
        elif tag == "path" and element.get("d") and not element.get("id"):
            markup = f'<path d="{_path(element.attrib["d"])}"/>'
        else:
            continue
        style = style.replace(": ", ":").replace("; ", ";")
        styles[_name(style)] = style
        drawn.append((_name(style), markup))
    runs = groupby(drawn, key=lambda item: item[0])
    body = "".join(f'<g class="{name}">{"".join(x for _, x in run)}</g>' for name, run in runs)
    return Panel(title, width, height, body, styles, markers)


def _name(content: str) -> str:
    return "s" + hashlib.sha256(content.encode()).hexdigest()[:7]


def _short(text: str) -> str:
    return _NUMBER.sub(lambda number: f"{round(float(number[0]), 1) + 0:g}", text)


def _position(element: ElementTree.Element) -> str:
    return "".join(
        f' {key}="{_short(value)}"'
        for key in ("x", "y", "transform")
        if (value := element.get(key)) and not _NO_ROTATION.match(value)
    )


def _path(data: str) -> str:
    return re.sub(r"\s*([MLCQz])\s*", r"\1", _short(data))


def definitions(panels: Iterable[Panel], follows_theme: bool = False) -> str:
    """What the panels' bodies refer to; needed once in a file."""
    styles: dict[str, str] = {}
    markers: dict[str, str] = {}
    for panel in panels:
        styles |= panel.styles
        markers |= panel.markers
    rules = "".join(f".{name}{{{style}}}" for name, style in styles.items())
    if follows_theme:
        dark = {name: _COLOUR.sub(_on_dark, style) for name, style in styles.items()}
        changed = "".join(f".{name}{{{one}}}" for name, one in dark.items() if one != styles[name])
        rules += f"@media screen and (prefers-color-scheme:dark){{{changed}}}"
    shapes = "".join(f'<path id="{name}" d="{outline}"/>' for name, outline in markers.items())
    return f"<defs><style>{escape(rules, quote=False)}</style>{shapes}</defs>"


def _on_dark(colour: re.Match[str]) -> str:
    return ON_DARK.get(colour[0], colour[0])


def inline(panel: Panel) -> str:
    size = f'viewBox="0 0 {panel.width:g} {panel.height:g}" stroke-linejoin="round"'
    return f'<svg {size} role="img" aria-label="{escape(panel.title)}">{panel.body}</svg>'


def standalone(figure: Figure) -> str:
    """Two panels to a row, on white so that it also reads on a dark page."""
    placed, top = [], float(_GAP)
    rows = [figure.panels[start : start + 2] for start in range(0, len(figure.panels), 2)]
    for row in rows:
        for column, panel in enumerate(row):
            left = _GAP + column * (panel.width + _GAP)
            placed.append(f'<g transform="translate({left:g} {top:g})">{panel.body}</g>\n')
        top += max(panel.height for panel in row) + _GAP
    width = _GAP + sum(panel.width + _GAP for panel in rows[0])
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}pt" height="{top:g}pt"'
        f' viewBox="0 0 {width:g} {top:g}" stroke-linejoin="round">\n'
        f"<title>{escape(figure.caption, quote=False)}</title>\n{definitions(figure.panels)}\n"
        f'<rect width="100%" height="100%" fill="#fff"/>\n{"".join(placed)}</svg>\n'
    )
