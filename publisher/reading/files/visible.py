"""Which stored text the author sees. Every format asks here."""

from collections.abc import Iterable
from functools import lru_cache

from publisher.reading.seen import PLAIN, CellText, Colour, Look, Span

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
FAINTEST = 28  # of 255: colours that differ by less in every channel look the same


def are_alike(one: Colour, other: Colour) -> bool:
    return all(abs(a - b) < FAINTEST for a, b in zip(one, other, strict=True))


def blend(ink: Iterable[float], share: float, behind: Colour = WHITE) -> Colour:
    """The colour that shows where the ink covers only a share of what is behind it."""
    red, green, blue = (round(b + (a - b) * share) for a, b in zip(ink, behind, strict=True))
    return red, green, blue


def from_hex(text: str | None) -> Colour | None:
    """The colour of RRGGBB, after any # or alpha. None for a word such as "auto"."""
    try:
        red, green, blue = bytes.fromhex((text or "")[-6:])
    except ValueError:
        return None
    return red, green, blue


@lru_cache(maxsize=4096)
def settled(look: Look) -> Look:
    """With text in the colour of its background left out. Black on white is plain."""
    colour, fill = look.colour, look.fill or WHITE
    is_invisible = colour is not None and are_alike(colour, fill)
    return look._replace(
        colour=None if colour is None or are_alike(colour, BLACK) else colour,
        fill=None if min(fill) > 250 else fill,
        left_out=look.left_out or ("invisible-text" if is_invisible else None),
    )


def line_text(spans: Iterable[Span]) -> str:
    """Invisible text leaves a gap. Other text that is left out leaves nothing."""
    texts = []
    for text, look in spans:
        left_out = settled(look).left_out
        if not left_out:
            texts.append(text)
        elif left_out == "invisible-text":
            texts += (sign if sign.isspace() else " " for sign in text)
    return "".join(texts)


def cell_text(spans: Iterable[Span], cell: Look = PLAIN) -> str:
    """The text that shows in a cell, with the look of its first character."""
    spans = list(spans)
    if cell == PLAIN and all(look == PLAIN for _, look in spans):
        return "".join(text for text, _ in spans).strip()
    looks = [settled(look) for text, look in spans if text.strip()]
    first = next((look for look in looks if not look.left_out), PLAIN)
    left_out = next((look.left_out for look in looks if look.left_out), None)
    look = settled(cell)._replace(bold=first.bold, colour=first.colour, left_out=left_out)
    text = line_text(spans).strip()
    return text if look == PLAIN else CellText(text, look)
