"""Pages that differ only in their numbers are typeset once.

Of a stretch of such pages, WeasyPrint gets a left and a right page as patterns, with a different
stand-in for each number. The other pages are copies of a pattern, with their own digits' glyphs in
place of the stand-ins'. The last page is typeset too, and unless it equals its copy byte for byte,
no copy is used.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from io import BytesIO
from itertools import groupby
from typing import NamedTuple

import pikepdf

from publisher.writing.markup import ID, Sections
from publisher.writing.page import Page

SHORTEST_STRETCH = 5
ALL_DIGITS = "1234567890"

_NUMBER = re.compile(r'(?<=href="#page-)\d+|(?<![&#\w])\d+(?![^<>]*>)', re.ASCII)
_OPERATOR = re.compile(rb"/(\w+) [\d.]+ Tf|\[(.*?)\] TJ")
_DIGIT_GLYPH = re.compile(rb"<([0-9a-f]{4})> <003(\d)>")

Glyphs = dict[str, bytes]  # of one font, by digit


class Numbered(NamedTuple):
    """A page's HTML and the numbers in it, of which the last is its page number."""

    html: str
    numbers: list[str]

    def with_numbers(self, numbers: list[str]) -> "Numbered":
        following = iter(numbers)
        return Numbered(_NUMBER.sub(lambda _: next(following), self.html), numbers)

    def likeness(self) -> tuple[str, int]:
        masked = _NUMBER.sub(lambda number: "0" * len(number[0]), self.html)
        return ID.sub(lambda name: re.sub(r"\d+", "", name[0]), masked), len(self.numbers[-1])


@dataclass(frozen=True)
class Stretch:
    """`varying` are the indexes of the numbers that differ between its pages."""

    pages: list[Numbered]
    varying: list[int]
    stand_ins: list[str]

    def patterns(self) -> list[Numbered]:
        return [page.with_numbers(self.stand_ins) for page in self.pages[:2]]

    def specimen(self) -> Numbered:
        """A page that brings every digit into the fonts that the numbers are set in."""
        return self.pages[2].with_numbers([ALL_DIGITS] * len(self.stand_ins))

    def elements(self) -> frozenset[str]:
        """Its kinds of element. Stretches with the same have the same fonts, as a rule."""
        return frozenset(re.findall(r'<\w+(?: class="[^"\d]*)?', self.pages[0].html))


class Shortcut:
    """`count` is how many pages are left to typeset."""

    def __init__(self, sections: Sections, first_page: int) -> None:
        self._sections = sections
        first, *others = (
            Numbered(html, [*_NUMBER.findall(html), str(number)])
            for number, html in enumerate(sections.pages, first_page)
        )
        self._plan: list[Numbered | Stretch] = [first]  # CSS may treat the first page apart
        for _, alike in groupby(others, Numbered.likeness):
            pages = list(alike)
            # Three pages stand for the stretch, so it is odd, and later pages keep their side.
            spare = 1 - len(pages) % 2
            stretch = _stretch(pages[spare:]) if len(pages) >= SHORTEST_STRETCH else None
            self._plan += [*pages[:spare], stretch] if stretch else pages
        self._stretches = [each for each in self._plan if isinstance(each, Stretch)]
        self.count = len(self._plan) + 3 * len(self._stretches)

    def pages(self, render: Callable[[str], list[Page]]) -> list[Page] | None:
        """None if nothing repeats, or the copies cannot be trusted."""
        if not self._stretches:
            return None
        sent: list[Numbered] = []
        for each in self._plan:
            sent += [each] if isinstance(each, Numbered) else each.patterns() + each.pages[-1:]
        needed = len(sent)
        sent += {each.elements(): each.specimen() for each in self._stretches}.values()
        folios = (
            f"@page :nth({n}){{counter-reset:page {page.numbers[-1]}}}"
            for n, page in enumerate(sent[1:], 2)
        )
        rendered = render(self._sections.joined([page.html for page in sent], "".join(folios)))
        if len(rendered) != len(sent) or rendered[0].text is None:
            return None
        with pikepdf.open(BytesIO(rendered[0].text.pdf)) as pdf:
            contents = [page.Contents.read_bytes() for page in pdf.pages[:needed]]
            fonts = {k[1:].encode(): _digits(v) for k, v in pdf.pages[0].Resources.Font.items()}
        typeset = (_with_content(*pair) for pair in zip(rendered, contents, strict=False))
        pages: list[Page] = []
        for each in self._plan:
            if isinstance(each, Numbered):
                pages.append(next(typeset))
                continue
            patterns = [_Pattern(each, n, next(typeset), fonts) for n in range(2)]
            pages += (patterns[n % 2].copy(page) for n, page in enumerate(each.pages))
            if pages[-1] != next(typeset) or patterns[0].shown != patterns[1].shown:
                return None
        return pages


def _stretch(pages: list[Numbered]) -> Stretch | None:
    """None if there are too few stand-ins to tell its numbers apart."""
    numbers = list(pages[0].numbers)
    varying = [i for i, n in enumerate(numbers) if any(page.numbers[i] != n for page in pages)]
    texts = re.sub(r' (id|class|style|href)="[^"]*"', "", pages[0].html)
    taken = {*re.findall(r"\d+", texts), *pages[-1].numbers}
    for index in varying:
        length = len(numbers[index])
        free = (
            n for n in map(str, range(10**length - 1, 10 ** (length - 1), -1)) if n not in taken
        )
        if (stand_in := next(free, None)) is None:
            return None
        numbers[index] = stand_in
        taken.add(stand_in)
    return Stretch(pages, varying, numbers)


class _Pattern:
    """A typeset page, and where its stand-ins' glyphs are. `shown` are those that it prints."""

    def __init__(self, stretch: Stretch, side: int, page: Page, fonts: dict[bytes, Glyphs]) -> None:
        self._page, self._content = page, (page.text and page.text.content) or b""
        self._ids = ID.findall(stretch.pages[side].html)
        self._indexes = {stretch.stand_ins[index]: index for index in stretch.varying}
        self._places = [
            (self._indexes[number], offsets, glyphs)
            for number, offsets, glyphs in _numbers_shown(self._content, fonts)
            if number in self._indexes and len(glyphs) == len(ALL_DIGITS)
        ]
        self.shown = sorted(index for index, _, _ in self._places)

    def copy(self, wanted: Numbered) -> Page:
        content = bytearray(self._content)
        for index, offsets, glyphs in self._places:
            for offset, digit in zip(offsets, wanted.numbers[index], strict=True):
                content[offset : offset + 4] = glyphs[digit]
        ids = dict(zip(self._ids, ID.findall(wanted.html), strict=True))
        targets = {int(old): int(wanted.numbers[index]) for old, index in self._indexes.items()}
        return replace(
            _with_content(self._page, bytes(content)),
            anchors={ids.get(name, name): box for name, box in self._page.anchors.items()},
            links=[(targets.get(target, target), box) for target, box in self._page.links],
        )


def _with_content(page: Page, content: bytes) -> Page:
    """All pages of WeasyPrint's PDF share their resources, so the first can stand for any."""
    return replace(page, text=page.text and page.text._replace(number=0, content=content))


def _digits(font: pikepdf.Object) -> Glyphs:
    table = font.ToUnicode.read_bytes()
    return {digit.decode(): glyph for glyph, digit in _DIGIT_GLYPH.findall(table)}


def _numbers_shown(
    content: bytes, fonts: dict[bytes, Glyphs]
) -> Iterator[tuple[str, list[int], Glyphs]]:
    """Each number that a page shows, the offsets of its glyphs' codes, and its font's digits."""
    glyphs: Glyphs = {}
    for operator in _OPERATOR.finditer(content):
        if operator[1]:
            glyphs = fonts.get(operator[1], {})
            continue
        digits = {glyph: digit for digit, glyph in glyphs.items()}
        offsets = [
            operator.start(2) + offset
            for codes in re.finditer(rb"<([0-9a-f]*)>", operator[2])
            for offset in range(*codes.span(1), 4)
        ]
        text = "".join(digits.get(content[offset : offset + 4], " ") for offset in offsets)
        for number in re.finditer(r"\d+", text):
            yield number[0], offsets[number.start() : number.end()], glyphs
