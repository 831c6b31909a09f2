"""The publisher's picture or finished artwork, cut to its place on the cover."""

from base64 import b64encode
from io import BytesIO
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from publisher.document.measures import INCH, in_inches
from publisher.document.pdfium import open_pdf, page_image
from publisher.errors import BitpressError, warn
from publisher.messages import Option
from publisher.printers.profiles import COVER_BLEED as BLEED
from publisher.reading.files.source import read_bytes

if TYPE_CHECKING:
    from PIL.Image import Image

LEAST_DPI, PDF_DPI, MOST_DPI = 300, 400, 600
_SLACK = INCH / 32  # by which artwork may be wider or narrower than its place

ArtSize = tuple[float, float]


class Art(NamedTuple):
    """No text is set over `finished` art. `whole` art covers the back and the spine too."""

    url: str
    width: float
    finished: bool
    whole: bool = False


def picture_for(path: Path, trim: ArtSize, bleed: float) -> Art:
    """Cropped to fill the front. Without bleed it is for a screen, where any resolution does."""
    size = trim[0] + bleed, trim[1] + 2 * bleed
    return Art(_url(_opened(path, size[1]), path, size, bleed > 0), size[0], finished=False)


def art_for(path: Path, trim: ArtSize, spine: float | None) -> Art:
    """The artwork's proportions show whether it is a front or a whole cover.

    `spine` is None if only the front is wanted, without its bleed.
    """
    (width, height), full = trim, trim[1] + 2 * BLEED
    image = _opened(path, full)
    scale = image.height / full
    across = image.width / scale
    whole = across > 2 * width - _SLACK
    if whole and spine is not None:
        wrap = 2 * (width + BLEED) + spine
        if abs(across - wrap) > _SLACK:
            raise _misfit(path, image, trim, spine)
        return Art(_url(image, path, (wrap, full), True), wrap, finished=True, whole=True)

    if whole or any(abs(across - width - n * BLEED) <= _SLACK for n in (1, 2)):
        # A front with bleed on all four sides has the shape of one with none, if it is square.
        if whole or across - width > 1.5 * BLEED:
            image = image.crop((round(scale * (across - width - BLEED)), 0, *image.size))
        if spine is None:
            inset = round(scale * BLEED)
            image = image.crop((0, inset, image.width - inset, image.height - inset))
    elif abs(image.width / image.height * height - width) > 2 * _SLACK:
        raise _misfit(path, image, trim, spine)
    elif spine is not None:
        warn(
            f"{path} has no bleed, so it is enlarged, and up to {in_inches(BLEED)} is cut from "
            f"its edges. Ask its designer for {_inches(width + BLEED, full)}."
        )
    size = trim if spine is None else (width + BLEED, full)
    return Art(_url(image, path, size, spine is not None), size[0], finished=True)


def _misfit(path: Path, image: "Image", trim: ArtSize, spine: float | None) -> BitpressError:
    def wanted(width: float) -> str:
        size = width, trim[1] + 2 * BLEED
        return f"{_inches(*size)} ({'x'.join(map(str, _pixels(size, LEAST_DPI)))} pixels)"

    cure = f"With its bleed, a front is {wanted(trim[0] + BLEED)}"
    if spine is not None:
        wrap = wanted(2 * (trim[0] + BLEED) + spine)
        cure += f", and the whole cover is {wrap} with a spine of {in_inches(spine)}"
    return BitpressError(
        f"{path} is {image.width}x{image.height} pixels, which is not the shape of this book's "
        f"cover. {cure}. For a picture that may be cropped, use ",
        Option("cover_picture"),
        ".",
        field="cover_art",
    )


def _inches(width: float, height: float) -> str:
    return f"{round(width / INCH, 3):g}x{in_inches(height)}"


def _pixels(size: ArtSize, dpi: float) -> tuple[int, int]:
    width, height = (ceil(round(side / INCH * dpi, 3)) for side in size)
    return width, height


def _opened(path: Path, height: float) -> "Image":
    """Upright, opaque and in sRGB. A PDF's first page is rendered for a place of that height."""
    import pypdfium2
    from PIL import Image, ImageCms, ImageOps

    content = read_bytes(path)
    try:
        if content.startswith(b"%PDF"):
            with open_pdf(content) as document:
                page = document[0]
                page.set_cropbox(*page.get_bleedbox())  # without any printer's marks
                page = document[0]
                scale = min(height / page.get_height(), 4 * height / page.get_width())
                return page_image(page, scale * PDF_DPI / INCH, grey=False)  # type: ignore[no-any-return]
        with Image.open(BytesIO(content)) as opened:
            image = ImageOps.exif_transpose(opened)
        if image.mode.startswith("I"):  # 16 bits, which Pillow would clip
            image = image.convert("I").point(lambda value: value / 257)
        if (profile := image.info.get("icc_profile")) and image.mode in ("RGB", "CMYK"):
            srgb = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode="RGB") or image
            )
        paper = Image.new("RGBA", image.size, "white")
        return Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB")
    except (
        OSError,
        ValueError,
        Image.DecompressionBombError,
        ImageCms.PyCMSError,
        pypdfium2.PdfiumError,
    ) as error:
        raise BitpressError(
            f"{path} cannot be read as a picture. Give a JPEG, PNG, TIFF or PDF file."
        ) from error


def _url(image: "Image", path: Path, size: ArtSize, for_print: bool) -> str:
    from PIL import ImageOps

    needed = _pixels(size, LEAST_DPI)
    scale = min(image.width / needed[0], image.height / needed[1])
    if for_print and scale < 0.995:  # a designer's program may round down
        raise BitpressError(
            f"{path} is {image.width}x{image.height} pixels, or {int(scale * LEAST_DPI)} dpi "
            f"on this cover. For {LEAST_DPI} dpi it needs {needed[0]}x{needed[1]} or more."
        )
    dpi = min(max(scale, 1) * LEAST_DPI, MOST_DPI) if for_print else min(scale, 1) * LEAST_DPI
    file = BytesIO()
    ImageOps.fit(image, _pixels(size, dpi)).save(file, "JPEG", quality=95, subsampling=0)
    return "data:image/jpeg;base64," + b64encode(file.getvalue()).decode()
