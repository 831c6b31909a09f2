"""The wraparound cover: back, spine and front on one page, in colour."""

from base64 import b64encode
from io import BytesIO
from pathlib import Path
from typing import Any

from publisher.document.measures import INCH, MM, Box, Frame, in_mm, parse_length
from publisher.document.model import Document, Pages
from publisher.document.picture import BORDER, Picture
from publisher.document.style import HouseStyle
from publisher.editions.book import template_values
from publisher.editions.book.chapters import Chapter
from publisher.editions.teaching import example_puzzle
from publisher.errors import BitpressError, warn
from publisher.logic.rules import Rules
from publisher.printers.profiles import printer_named
from publisher.reading.files.source import read_bytes
from publisher.settings.book import BookSettings

BLEED = 0.125 * INCH
BARCODE_SIZE, BARCODE_INSET = (2 * INCH, 1.2 * INCH), 0.25 * INCH
SPINE_CLEARANCE = 0.0625 * INCH  # on each side of its text, as the fold can wander
SPINE_SLACK = 0.5 * MM
PICTURE_DPI = 300


def spine_width(book: BookSettings, pages: int) -> float:
    if book.spine is not None:
        return parse_length(book.spine)
    if book.booklet:
        return 0
    if own := _printers_spine(book, pages):
        return own
    raise BitpressError(
        f"The cover needs the spine's width, and we have no sourced figure for {book.printer}. "
        f"Ask the printer what {pages} pages measure, and give it as --spine 8.5mm. "
        "For kdp it is worked out."
    )


def check_spine(book: BookSettings, pages: int) -> None:
    spine, own = spine_width(book, pages), _printers_spine(book, pages)
    if own and abs(spine - own) > SPINE_SLACK:
        warn(
            f"The spine is given as {in_mm(spine)}, and by {book.printer}'s figure {pages} pages "
            f"measure {in_mm(own)}. Leave out the spine to use that."
        )


def _printers_spine(book: BookSettings, pages: int) -> float:
    """0 where we have no sourced figure."""
    return pages * printer_named(book.printer).spine_per_page.get(book.stock, 0) * INCH


def cover_of(
    book: BookSettings,
    chapters: list[Chapter],
    trim: tuple[float, float],
    pages: int,
    style: HouseStyle,
) -> Document:
    (width, height), spine = trim, spine_width(book, pages)
    about = template_values.about(book, chapters, style.words)
    colour = book.cover_colour or style.theme.colours["cover"]
    right, bottom = width - BARCODE_INSET, BARCODE_INSET
    sample = min(0.54 * width, 0.36 * height) * (0.62 if book.cover_picture else 1)
    values: dict[str, Any] = {
        "book": about,
        "width": width,
        "height": height,
        "spine": spine,
        "spine_text": _spine_text(book, style, spine, height, pages),
        "colour": colour,
        "dark": _is_dark(colour),
        "barcode": Box(right - BARCODE_SIZE[0], bottom, right, bottom + BARCODE_SIZE[1]),
        "sample": _sample(chapters, sample, style),
        "pattern": example_puzzle(12, Rules()).solution,
        "picture": book.cover_picture
        and _picture(book.cover_picture, width + BLEED, height + 2 * BLEED),
        "say": style.words.with_symbols(chapters[0].symbols),
    }
    frame = Frame(2 * width + spine, height, 0, 0, 0, 0, 0, BLEED)
    return Document([Pages("book/cover.html", frame, [None], values)], style)


def front_cover(
    book: BookSettings, chapters: list[Chapter], trim: tuple[float, float], style: HouseStyle
) -> Pages:
    """The front alone, with no bleed."""
    (width, height), colour = trim, book.cover_colour or style.theme.colours["cover"]
    values = {
        "book": template_values.about(book, chapters, style.words),
        "width": width,
        "height": height,
        "colour": colour,
        "dark": _is_dark(colour),
        "sample": _sample(chapters, min(0.54 * width, 0.33 * height), style),
    }
    return Pages("book/front_cover.html", Frame.plain(width, height, 0), [None], values)


def _is_dark(colour: str) -> bool:
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.299 * red + 0.587 * green + 0.114 * blue < 140


def _sample(chapters: list[Chapter], side: float, style: HouseStyle) -> Picture:
    """The book's smallest puzzle, or a 6x6 if even that would be a grey mass."""
    _, puzzle, symbols, *_ = min(
        (c.entries[0] for c in chapters), key=lambda e: len(e.puzzle.grid.cells)
    )
    if side / max(puzzle.width, puzzle.height) < 5 * MM:
        puzzle = example_puzzle(6, Rules(puzzle.rule3))
    return Picture(
        puzzle.grid, (side - BORDER) / max(puzzle.width, puzzle.height), style.grid(symbols)
    )


def _spine_text(
    book: BookSettings, style: HouseStyle, spine: float, height: float, pages: int
) -> dict[str, Any] | None:
    """Title and author, or the title alone, in 7 pt or more."""
    if pages < printer_named(book.printer).spine_text_from:
        return None
    for author in (book.author, ""):
        length = style.fonts.width(f"{book.title or style.words('puzzle.plural')}      {author}", 1)
        size = min(spine - 2 * SPINE_CLEARANCE, 16, (height - INCH) / length)
        if size >= 7:
            return {"size": size, "author": author}
    return None


def _picture(path: Path, width: float, height: float) -> str:
    """Cropped to fill the front, upright and opaque, as a data URL."""
    from PIL import Image, ImageOps

    try:
        with Image.open(BytesIO(read_bytes(path))) as opened:
            image = ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise BitpressError(f"{path} cannot be read as a picture. Give a JPEG or a PNG.") from error
    needed = [round(side / INCH * PICTURE_DPI) for side in (width, height)]
    scale = min(image.width / needed[0], image.height / needed[1])
    if scale < 1:
        raise BitpressError(
            f"{path} is {image.width}x{image.height} pixels, or {int(scale * PICTURE_DPI)} dpi "
            f"on this cover. For {PICTURE_DPI} dpi it needs {needed[0]}x{needed[1]} or more."
        )
    size = round(needed[0] * min(scale, 2)), round(needed[1] * min(scale, 2))
    flat = Image.alpha_composite(Image.new("RGBA", size, "white"), ImageOps.fit(image, size))
    file = BytesIO()
    flat.convert("RGB").save(file, "JPEG", quality=95, subsampling=0)
    return "data:image/jpeg;base64," + b64encode(file.getvalue()).decode()
