"""What the words beside a grid say of it: name, number, size, rules, and whether it answers."""

import re
from collections.abc import Sequence

from publisher.logic.rules import StatedRules
from publisher.reading.pieces import CaptionLine, GridSize, RawGrid

LONGEST_HEADING = 12  # words
NEAREST = 4  # captions above a grid that may be about it

ANSWER = re.compile(
    r"\b(?:solutions?|answers?|solved|l(?:ö|oe|o)sung(?:en)?|oplossing(?:en)?|antwoord(?:en)?"
    r"|soluci(?:ón|on|ones)|respuestas?|réponses?|corrigés?)(?![^\W\d_])",
    re.I,
)
EARLIER = re.compile(r"\b(?:previous|yesterday|last|vorige?\w?|letzte\w?|précédent|anterior)", re.I)
LEVEL_LINE = re.compile(
    r"\W*(?:level|difficulty|grade)\b|\W*(?:\w+ )?(?:easy|medium|hard|expert)\W*$", re.I
)
BARE_SIZE = re.compile(r"(\d{1,2})(?:(?:\s*[x×X*,;]\s*|\s+)(\d{1,2}))?", re.A)

_LEADING_SIGNS = re.compile(r"^(?:#+(?!\d)|//)?[\s%*=_-]*")
_SIZE = re.compile(r"(?<![\d.])(\d{1,2})\s?[x×X]\s?(\d{1,2})(?!\d|\.\d|\s?(?:in|cm|mm)\b)", re.A)
_ID = re.compile(r"\b\d{1,2}x\d{1,2}-[a-z]+(?:-[a-z0-9]+)*-\d+\b", re.A)
_OTHER_NUMBERS = re.compile(
    r"(?:rule|page|p\.|level|difficulty|score|size)\W{0,2}\d+"
    r"|\d+[-./]\d+[-./]\d+|\d+:\d\d|\d+ \w+s\b",  # a date, a time, or "12 puzzles"
    re.I,
)
_NUMBER = re.compile(r"(?<!\d)\d{1,9}(?!\d)", re.A)
NUMBERED = re.compile(
    r"(?:puzzle|solution|answer|grid|\bn[or]\.?|#)\s*(\d{1,9})(?!\d)", re.I | re.A
)


def is_heading(text: str) -> bool:
    """Short, and no sentence."""
    words = text.count(" ") + 1
    return len(text) <= 120 and words <= (
        4 if text.endswith((".", ",", "?", "!")) else LONGEST_HEADING
    )


def is_numbered(text: str | None) -> bool:
    """Whether it is a heading such as "Puzzle 3"."""
    return text is not None and is_heading(text) and bool(NUMBERED.search(text))


def names_a_grid(text: str) -> bool:
    """Whether it is surely a heading, and no typing error in a square."""
    return bool(
        NUMBERED.search(text) or stated_size(text) or ANSWER.search(text) or LEVEL_LINE.match(text)
    )


def tidy(text: str) -> str:
    """Without the signs of a comment, of Markdown, or of a table's empty cells."""
    text = " ".join(text[:400].split()).strip(' ,;|"').rstrip(" *=_:#-")
    return _LEADING_SIGNS.sub("", text, count=1)


def stated_size(text: str) -> GridSize | None:
    sizes = {(int(width), int(height)) for width, height in _SIZE.findall(text)}
    return sizes.pop() if len(sizes) == 1 else None


def number_in(text: str) -> int | None:
    text = _SIZE.sub("", _ID.sub("", text))
    if found := NUMBERED.search(text):
        return int(found[1])
    found = _NUMBER.search(_OTHER_NUMBERS.sub("", text))
    return int(found[0]) if found else None


def described(grid: RawGrid, captions: Sequence[CaptionLine]) -> RawGrid:
    """With what the captions above it say, where the file has not said otherwise."""
    near = [c for c in reversed(captions[-NEAREST:]) if is_heading(c.text)]
    if not near:
        return grid
    texts = [c.text for c in near if not (c.states_size and BARE_SIZE.fullmatch(c.text))]
    name, number = _title(texts)
    said = "\n".join(texts)
    id = _ID.search(said)
    return grid._replace(
        name=grid.name or name,
        number=number if grid.number is None else grid.number,
        labels=(*texts, *grid.labels),
        size=grid.size or _size_in(captions[-1]),
        stated=grid.stated.over(StatedRules.from_heading(said)),
        id=grid.id or (id[0] if id else None),
    )


def _title(texts: list[str]) -> tuple[str | None, int | None]:
    """The nearest heading with a number, or else the nearest that is more than a level."""
    titles = [text for text in texts if not LEVEL_LINE.match(text)] or texts
    numbered = ((title, n) for title in titles if (n := number_in(title)) is not None)
    return next(numbered, (titles[0] if titles else None, None))


def _size_in(caption: CaptionLine) -> GridSize | None:
    """`8 12`, or `Puzzle 3 (8x12)`."""
    if not (caption.states_size and is_heading(caption.text)):
        return None
    bare = BARE_SIZE.fullmatch(caption.text)
    return (int(bare[1]), int(bare[2])) if bare and bare[2] else stated_size(caption.text)
