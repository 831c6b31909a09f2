"""Who made a puzzle, from a heading such as "Puzzle 3 by Ann Lee (medium)"."""

import re

from publisher.reading.grids.headings import ANSWER, is_heading, number_in
from publisher.reading.grids.match_captions import Gaps
from publisher.reading.pieces import CaptionLine, RawGrid

LONGEST_NAME = 6  # words

_MAY_HAVE_ONE = re.compile(r"(?i)(?:by|door|von|par|por|de) |:")
_BYLINE = re.compile(
    r"(?:^|[\s,(–—-]+)(?:(?:made|created|set|gemaakt|erstellt|créée?|creado) )?"
    r"(?P<by>by|door|von|par|por|de):? "
    r"(?P<name>[^\W\d_][^\d,;:()\[\]|·–—]*?)(?:\)|(?=\s*(?:$|[,;(\[|·–—]|- )))",
    re.I,
)
_AUTHOR = re.compile(r"(?i)(?:^|[,;·|] )(?:author|auteur|autrice|autora?|autorin) ?: ?(\S.{0,99})$")
# These follow "by", "von" or "de" as often as a name does: "Rätsel 3 von Montag".
_NO_NAME = re.compile(
    r"(?:mon|tues|wednes|thurs|fri|satur|sun|to|yester)day|(?:mon|diens|donners|frei|sams|sonn)tag"
    r"|mittwoch|heute|gestern|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche|lunes|martes|miércoles"
    r"|jueves|viernes|sábado|domingo|hoy|ayer|noël|navidad|pâques|(?:niveau|nivel|level|size|step"
    r"|difficult\w+|dificultad|hand|logic|e-?mail)(?: .*)?",
    re.I,
)
_PARTICLES = re.compile(r"^(?:(?:van|von|de|den|der|ter|ten|du|da|di|'t) )+")
_A_PUZZLE = re.compile(r"\b(?:puzzles?|puzzels?|rätsel|grilles?|pasatiempos?)\b", re.I)


def without_byline(caption: CaptionLine) -> CaptionLine:
    """The caption with its byline cut from the text and given as its author."""
    if not _MAY_HAVE_ONE.search(text := caption.text):  # for speed alone
        return caption
    if found := _AUTHOR.search(text):
        return caption._replace(text=text[: found.start()], author=found[1])
    for found in _BYLINE.finditer(text):
        before, name = text[: found.start()], found["name"].strip()
        rest = f"{before}{text[found.end() :]}".strip(" ,;|·–—-")
        if _is_name(name, found["by"].lower(), before) and is_heading(rest):
            if rest.count("(") > rest.count(")"):  # as in "Puzzle 3 (easy, by Ann Lee)"
                rest += ")"
            return caption._replace(text=rest, author=name)
    return caption


def _is_name(name: str, by: str, before: str) -> bool:
    if name.count(" ") >= LONGEST_NAME or _NO_NAME.fullmatch(name) or ANSWER.search(name):
        return False
    is_numbered = number_in(before) is not None
    if _A_PUZZLE.search(name) or (by == "de" and not is_numbered):  # "Grilles de Logique"
        return False
    if before and not (is_numbered or _A_PUZZLE.search(before)):  # "Inspired by Ann Lee"
        return False
    return not _PARTICLES.sub("", name)[0].islower() or (by in ("by", "door") and is_numbered)


def with_authors(grids: list[RawGrid], gaps: Gaps) -> list[RawGrid]:
    """A byline may hold for all the grids, for the next one, or for the one above it.

    Puzzles by Ann Lee        Puzzle 1 by Ann Lee        Puzzle 1
    Puzzle 1                  (grid)                     (grid)
    (grid)                    Puzzle 2                   by Ann Lee
    Puzzle 2, also hers       (grid, by nobody)
    """
    are_under = not any(caption.author for caption in gaps[0]) and all(
        not caption.text for gap in gaps for caption in gap[:1] if caption.author
    )
    signed, of_all = list[RawGrid](), None
    for grid, above, below in zip(grids, gaps, gaps[1:], strict=False):
        own = below[0].author if are_under and below else None
        above = above[are_under:]
        for n, caption in enumerate(above):
            if not caption.author:
                continue
            is_title = number_in(caption.text) is None and any(
                number_in(later.text) is not None for later in above[n + 1 :]
            )
            if is_title or (not signed and re.search(r"(?i)puzzles|puzzels", caption.text)):
                of_all = caption.author
            else:
                own = caption.author
        author = grid.author or own or of_all
        signed.append(grid._replace(author=author) if author else grid)
    return signed
