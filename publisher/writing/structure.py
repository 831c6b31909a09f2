"""A typeset page's headings, paragraphs, lists and tables, from the tags that WeasyPrint wrote.

Its tags say nothing of ids or of `aria-hidden`, but they do name each link. So an empty link, a
marker, shows where in the reading order a grid, an underlay or an ornament stands.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from markupsafe import Markup

from publisher.document.measures import Box

MARKER = "marker:"
MARKER_CSS = "a.marker{position:absolute!important;border:0!important;padding:0!important}"
UNDERLAY, HIDDEN = "underlay", "hidden"
NO_ALT = "-"  # of a picture that is an ornament; WeasyPrint refuses an empty one

_HIDDEN_TAG = re.compile(r'<(?!img)\w[^<>]* aria-hidden="true"[^<>]*>')
_INLINE = ("Span", "NonStruct", "Link")
_GROUPS = ("Document", "Sect", "Div", "Part", "Art")


class Link(NamedTuple):
    target: int | str  # a page's number, or an address
    box: Box


class Element(NamedTuple):
    """`kind` is a tag of PDF's, or "marker". A number among `children` is a marked piece of ink."""

    kind: str
    children: Sequence["Element | int"] = ()
    text: str = ""  # a marker's name, or a figure's description
    link: Link | None = None
    attributes: str = ""  # in PDF's syntax


Tags = dict[int, list[Element]]  # of each page, counted from 0


def marker(name: str) -> Markup:
    return Markup(f'<a class="marker" href="{MARKER}{name}"></a>')


def with_ornaments_marked(html: str) -> str:
    return _HIDDEN_TAG.sub(lambda tag: tag[0] + str(marker(HIDDEN)), html)


def _link_target(address: str) -> int | str | None:
    """The number for "#page-12", a web or mail address as it is, and None for anything else."""
    if page := re.fullmatch(r"#page-(\d+)", address):
        return int(page[1])
    return address if address.startswith(("https://", "http://", "mailto:")) else None


def take_tags(pdf: Any) -> Tags:
    """Reads them from the pydyf PDF that WeasyPrint is about to write, and frees them in it."""

    def followed(reference: bytes) -> Any:
        return pdf.objects[int(reference.split()[0])]

    for tag in pdf.objects:
        if hasattr(tag, "get") and tag.get("Type") in ("/StructElem", "/OBJR"):
            tag.free = "f"
            tag["K"] = [kid if isinstance(kid, int) else followed(kid) for kid in tag.get("K", ())]
            tag.update({key: followed(tag[key]) for key in ("P", "Obj") if key in tag})
    numbers = {page: number for number, page in enumerate(pdf.page_references)}
    found = defaultdict[int, list[Element | int]](list)
    for tag in followed(followed(pdf.catalog.pop("StructTreeRoot"))["K"][0])["K"]:
        found[numbers[tag["Pg"]]] += _read(tag, "Document")
    return {number: _in_paragraphs(children) for number, children in found.items()}


def _read(tag: Any, parent: str) -> list[Element | int]:
    """What only holds others, such as a span or a div, gives way to its children."""
    kind, kids = tag["S"][1:], tag["K"]
    notes = [kid["Obj"] for kid in kids if not isinstance(kid, int) and "Obj" in kid]
    address = notes[0]["A"]["URI"].string if notes and kind == "Link" != parent else ""
    if address.startswith(MARKER):
        return [Element("marker", text=address.removeprefix(MARKER))]
    target = _link_target(address)
    is_wrapper = kind == parent != "L" or (kind in _INLINE and target is None)
    children = list(_children(kids, parent if is_wrapper else kind))
    if Element("marker", text=HIDDEN) in children[:1]:
        return []
    if is_wrapper:
        return children
    if kind in _GROUPS or (kind == "Caption" and parent != "Table"):
        return [*_in_paragraphs(children)]
    if kind == "Figure":
        alt = tag["Alt"].string if "Alt" in tag else NO_ALT
        return [] if alt == NO_ALT else [Element(kind, children, alt)]
    if target is not None:
        x1, y1, x2, y2 = notes[0]["Rect"]
        return [Element(kind, children, link=Link(target, Box(x1, min(y1, y2), x2, max(y1, y2))))]
    if kind in ("TH", "TD"):
        return [Element(kind, children, attributes=_cell_attributes(tag))]
    return [Element(kind, _list_item(children) if kind == "LI" else children)]


def _children(kids: list[Any], parent: str) -> Iterator[Element | int]:
    for kid in kids:
        if isinstance(kid, int):
            yield kid
        elif "S" in kid:
            yield from _read(kid, parent)


def _in_paragraphs(children: list[Element | int]) -> list[Element]:
    """Text that stands in no paragraph or heading gets a paragraph."""
    elements: list[Any] = []
    for is_text, run in groupby(children, lambda c: isinstance(c, int) or c.kind == "Link"):
        members = list(run)
        elements += [Element("P", members)] if is_text else members
    return elements


def _list_item(children: list[Element | int]) -> list[Element]:
    """A label, if it has one, and one body."""
    labels, body = list[Element](), list[Element | int]()
    for child in children:
        if isinstance(child, Element) and child.kind == "Lbl":
            labels.append(child)
        elif isinstance(child, Element) and child.kind == "LBody":
            inner = _list_item(list(child.children))
            labels, body = labels + inner[:-1], [*body, *inner[-1].children]
        else:
            body.append(child)
    return [*labels, Element("LBody", body)]


def _cell_attributes(tag: Any) -> str:
    spans = "".join(f"/{key} {tag['A'][key]}" for key in ("ColSpan", "RowSpan") if key in tag["A"])
    if tag["S"] == "/TH":
        heads_row = any(cell.get("S") == "/TD" for cell in tag["P"]["K"])
        spans += "/Scope/Row" if heads_row else "/Scope/Column"
    return f"/O/Table{spans}" if spans else ""
