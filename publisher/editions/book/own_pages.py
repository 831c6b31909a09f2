"""The publisher's own pages and texts: Markdown with pictures, or ready PDF pages."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any

from markupsafe import Markup

from publisher.document.model import Flow, ReadyPages, Run
from publisher.document.shapes import ImageFile
from publisher.editions.book.design import Design
from publisher.editions.book.markdown import PICTURE, is_plain, to_html
from publisher.errors import BitpressError
from publisher.reading.files.encoding import UnsureEncoding, printed_text
from publisher.reading.files.source import read_bytes
from publisher.settings.book import OwnPage

LONGEST_CENTRED = 300  # characters


@dataclass(frozen=True)
class OwnPdf(ReadyPages):
    """`heading` is for the contents only."""

    heading: str = ""


def own_pages(design: Design, values: Mapping[str, Any]) -> tuple[list[Run], list[Run], list[Run]]:
    """The pages before the contents, those after the contents, and those at the back.

    Front pages stand before the contents up to the first that has a heading.
    """
    front = [page for page in design.book.pages if page.where == "front"]
    back = [page for page in design.book.pages if page.where == "back"]
    split = len(list(takewhile(lambda page: not page.heading, front)))
    runs = [_run(page, design, values) for page in front + back]
    return runs[:split], runs[split : len(front)], runs[len(front) :]


def prose(
    text: str, design: Design, folder: Path | None = None, top: int = 3
) -> list[Markup | ImageFile]:
    """HTML and pictures in turn. Pictures are named from `folder`, or else from the recipe's."""
    home = folder or design.style.folder or Path()
    parts = to_html(text, design.style.words, pictures=True, top=top).split(PICTURE)
    return [
        _picture(p.unescape(), home, design) if n % 2 else p
        for n, p in enumerate(parts)
        if p or n % 2
    ]


def is_short(text: str, html: list[Markup | ImageFile]) -> bool:
    """Whether it is a few plain lines, which may be centred."""
    plain = (isinstance(part, str) and is_plain(part) for part in html)
    return len(text) <= LONGEST_CENTRED and all(plain)


def _run(page: OwnPage, design: Design, values: Mapping[str, Any]) -> Run:
    text = page.text
    if page.file:
        content = read_bytes(page.file)
        if page.is_pdf:
            return OwnPdf(content, design.frame, str(page.file), page.heading)
        text = _text_of(page.file, content, design.book.encoding)
    html = prose(text, design, page.file and page.file.parent, 3 if page.heading else 2)
    dedication = is_short(text, html) and not page.heading
    own = {"heading": page.heading, "text": html, "dedication": dedication}
    return Flow("book/own.html", design.frame, {**values, **own})


def _text_of(path: Path, content: bytes, encoding: str | None) -> str:
    try:
        return printed_text(content, encoding)
    except UnsureEncoding as error:
        raise error.at(path) from error
    except BitpressError as error:
        raise BitpressError(f"{path}: ", error) from error


def _picture(name: str, folder: Path, design: Design) -> ImageFile:
    path = folder / name
    allowed = (folder.resolve(), (design.style.folder or folder).resolve())
    if "://" in name or not any(path.resolve().is_relative_to(each) for each in allowed):
        raise BitpressError(
            f"The picture {name} lies outside the recipe's folder. Copy it in, and name it there."
        )
    if not path.is_file():
        raise BitpressError(f"The picture {path} does not exist. Check its name and folder.")
    return ImageFile.at(path)
