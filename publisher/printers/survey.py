"""What a page of any PDF paints: its type, lines, colours, images and transparency."""

import math
from dataclasses import dataclass, field, replace
from io import BytesIO
from typing import Any

import pikepdf
from pikepdf import Array, Dictionary, Matrix, Name

from publisher.errors import BitpressError

MAX_OPERATORS = 2_000_000  # on one page: forms within forms can multiply without end
_MAX_DEPTH = 32
_FILLS = {"f", "F", "f*", "B", "B*", "b", "b*"}
_STROKES = {"S", "s", "B", "B*", "b", "b*"}
_TEXT = {"Tj", "TJ", "'", '"'}
_DEVICE = {"g": "/DeviceGray", "rg": "/DeviceRGB", "k": "/DeviceCMYK"}
_BUILT_IN = {*_DEVICE.values(), "/Pattern"}
_WATCHED = " ".join(
    [*_FILLS, *_STROKES, *_TEXT, "q Q cm w gs re n BT Tf Tm Tr Do sh BI ID EI"]
    + [f"{name} {name.upper()}" for name in (*_DEVICE, "cs", "sc", "scn")]
)


@dataclass
class Survey:
    smallest_type: float = math.inf
    thinnest_line: float = math.inf
    lightest_grey: float = 1
    lowest_dpi: float = math.inf
    colour: bool = False
    rgb: bool = False
    profiles: bool = False  # colours that a profile or a calibration defines
    undefined_space: bool = False  # a colour space that the page names, but does not hold
    most_ink: float = 0
    transparency: bool = False
    groups: bool = False  # for transparency, even if all in them is opaque
    operators: int = 0


@dataclass
class _State:
    """Each colour is its space and its numbers; `colours` holds the fill, then the stroke."""

    matrix: Matrix = field(default_factory=Matrix)
    line: float = 1
    font: float = 0
    text_mode: int = 0
    colours: tuple[tuple[Any, tuple[float, ...]], ...] = ((Name.DeviceGray, (0,)),) * 2


def survey(page: pikepdf.Page) -> Survey:
    found = Survey(groups="/Group" in page.obj)
    _walk(page, page.obj.get("/Resources", Dictionary()), _State(), found, 0)
    return found


def unembedded_fonts(resources: Any, seen: set[tuple[int, int]]) -> set[str]:
    """The names of such fonts in a page and its forms. Forms in `seen` are skipped."""
    names = set()
    for _, font in resources.get("/Font", Dictionary()).items():
        descriptor = font.get("/DescendantFonts", [font])[0].get("/FontDescriptor", Dictionary())
        embedded = any(key.startswith("/FontFile") for key in descriptor)
        if not embedded and font.get("/Subtype") != "/Type3":
            names.add(str(font.get("/BaseFont", "/unnamed"))[1:])
    for _, held in resources.get("/XObject", Dictionary()).items():
        if "/Resources" in held and held.objgen not in seen:
            names |= unembedded_fonts(held.Resources, seen | {held.objgen})
    return names


def _walk(content: Any, resources: Any, state: _State, found: Survey, depth: int) -> None:
    saved: list[_State] = []
    text, bars, painted = Matrix(), list[float](), set[object]()
    instructions = pikepdf.parse_content_stream(content, _WATCHED)
    found.operators += len(instructions) + 1
    if found.operators > MAX_OPERATORS or depth > _MAX_DEPTH:
        raise BitpressError("a page is too intricate to measure")
    for instruction in instructions:
        name, operands = str(instruction.operator), instruction.operands
        if name in _TEXT:
            if state.text_mode not in (3, 7):  # invisible
                shown = text @ state.matrix
                size = abs(state.font) * math.hypot(shown.c, shown.d)
                found.smallest_type = min(found.smallest_type, size)
                _note_colour(*state.colours[state.text_mode == 1], found)
        elif name in _FILLS or name in _STROKES or name == "n":
            if name in _STROKES:
                scale = math.sqrt(
                    abs(state.matrix.a * state.matrix.d - state.matrix.b * state.matrix.c)
                )
                found.thinnest_line = min(found.thinnest_line, state.line * scale)
                _note_colour(*state.colours[1], found)
            if name in _FILLS and _note_colour(*state.colours[0], found):
                found.thinnest_line = min([found.thinnest_line, *bars])
            bars = []
        elif name == "re":  # word processors draw their rules as thin filled rectangles
            across, up = _scales(state.matrix)
            thin, long = sorted((abs(float(operands[2])) * across, abs(float(operands[3])) * up))
            bars += [thin] if 0 < 4 * thin < long else []
        elif name == "q":
            saved.append(replace(state))
        elif name == "Q":
            state = saved.pop() if saved else state
        elif name in ("BT", "Tm"):
            text = Matrix(*map(float, operands))
        elif name == "Do":
            # A picture that stands in every square need be looked at only once.
            how = state.matrix.shorthand[:4], state.line, state.font, state.text_mode
            if (key := (str(operands[0]), how, repr(state.colours))) not in painted:
                painted.add(key)
                held = _resource(resources, "/XObject", operands[0])
                _paint_object(held, resources, state, found, depth)
        elif name == "INLINE IMAGE":
            _note_image(operands[0], state, found)
        elif name == "sh":
            shading = _resource(resources, "/Shading", operands[0])
            found.colour |= _inks(shading.get("/ColorSpace")) != 1
            _note_space(shading.get("/ColorSpace"), found)
        else:
            _change_state(name, operands, resources, state, found)


def _change_state(name: str, operands: Any, resources: Any, state: _State, found: Survey) -> None:
    if name == "cm":
        state.matrix = Matrix(*map(float, operands)) @ state.matrix
    elif name == "w":
        state.line = float(operands[0])
    elif name == "Tf":
        font = _resource(resources, "/Font", operands[0])
        # A Type 3 font may hide its size in its own matrix, so it cannot be judged.
        state.font = math.inf if font.get("/Subtype") == "/Type3" else float(operands[1])
    elif name == "Tr":
        state.text_mode = int(operands[0])
    elif name == "gs":
        settings = _resource(resources, "/ExtGState", operands[0])
        state.line = float(settings.get("/LW", state.line))
        found.transparency |= (
            any(float(settings.get(key, 1)) < 1 for key in ("/ca", "/CA"))
            or isinstance(settings.get("/SMask"), Dictionary)
            or str(settings.get("/BM", "/Normal")) not in ("/Normal", "/Compatible")
        )
    else:
        colours, stroke = list(state.colours), name.isupper()
        space = Name(_DEVICE[name.lower()]) if name.lower() in _DEVICE else colours[stroke][0]
        if name.lower() == "cs":
            space = resources.get("/ColorSpace", Dictionary()).get(operands[0], operands[0])
            found.undefined_space |= isinstance(space, Name) and str(space) not in _BUILT_IN
        colours[stroke] = space, tuple(float(n) for n in operands if not isinstance(n, Name))
        state.colours = tuple(colours)


def _resource(resources: Any, kind: str, name: Any) -> Any:
    return resources.get(kind, Dictionary()).get(name, Dictionary())


def _scales(matrix: Matrix) -> tuple[float, float]:
    return math.hypot(matrix.a, matrix.b), math.hypot(matrix.c, matrix.d)


def _paint_object(held: Any, resources: Any, state: _State, found: Survey, depth: int) -> None:
    if held.get("/Subtype") == "/Image":
        found.transparency |= "/SMask" in held
        _note_image(pikepdf.PdfImage(held), state, found)
    elif held.get("/Subtype") == "/Form":
        found.groups |= "/Group" in held
        matrix = Matrix(*map(float, held.get("/Matrix", []))) @ state.matrix
        _walk(
            held, held.get("/Resources", resources), replace(state, matrix=matrix), found, depth + 1
        )


def _note_image(image: Any, state: _State, found: Survey) -> None:
    for pixels, points in zip((image.width, image.height), _scales(state.matrix), strict=True):
        if points and pixels > 1:  # one stretched pixel is a rule, not a picture
            found.lowest_dpi = min(found.lowest_dpi, pixels * 72 / points)
    if image.image_mask:
        return
    _note_space(space := image.obj.get("/ColorSpace"), found)
    if _inks(space) == 4:
        found.most_ink = max(found.most_ink, _most_ink(image))
    if not found.colour and _inks(space) != 1:
        found.colour = _has_hue(image)


def _most_ink(image: Any) -> float:
    """A CMYK picture's highest sum of inks, or 0 if it cannot be opened.

    The picture is scaled down first, so that JPEG's stray pixels do not count.
    """
    import numpy as np
    from PIL import Image

    try:
        is_jpeg = "/DCTDecode" in image.filters
        picture: Image.Image
        if is_jpeg:
            picture = Image.open(BytesIO(image.obj.read_raw_bytes()))
        else:
            picture = Image.frombytes("CMYK", image.size, image.read_bytes())
        inks = np.asarray(picture.reduce(4))
    except Exception:  # an encoding that Pillow or pikepdf lacks
        return 0
    if is_jpeg != (image.obj.get("/Decode", [0])[0] == 1):  # Pillow inverts every CMYK JPEG
        inks = 255 - inks
    return float(inks.sum(axis=2).max() / 255)


def _note_space(space: Any, found: Survey) -> None:
    family = str(space[0] if isinstance(space, Array) else space)
    if family in ("/Indexed", "/Separation", "/DeviceN"):
        _note_space(space[1 if family == "/Indexed" else 2], found)
    found.rgb |= family == "/DeviceRGB"
    found.profiles |= family in ("/ICCBased", "/CalRGB", "/CalGray", "/Lab")


def _has_hue(image: Any) -> bool:
    """A grey picture is often saved as RGB."""
    from PIL import ImageChops

    if image.width * image.height > 50_000_000:
        return True
    try:
        red, green, blue = image.as_pil_image().convert("RGB").split()
    except Exception:  # an encoding that pikepdf cannot open: its colour space has to do
        return True
    return any(ImageChops.difference(red, other).getextrema()[1] > 8 for other in (green, blue))  # type: ignore[operator]


def _inks(space: Any) -> int:
    """1 for grey, 3 for RGB, 4 for CMYK, and 0 for anything else."""
    family = str(space[0] if isinstance(space, Array) else space)
    if family == "/ICCBased":
        return int(space[1].N)
    inks = {"/DeviceGray": 1, "/CalGray": 1, "/DeviceRGB": 3, "/CalRGB": 3, "/DeviceCMYK": 4}
    return inks.get(family, 0)


def _note_colour(space: Any, numbers: tuple[float, ...], found: Survey) -> bool:
    """Returns whether the colour leaves any ink."""
    inks = _inks(space)
    _note_space(space, found)
    if not numbers:
        return True
    if inks == 4:
        found.most_ink = max(found.most_ink, sum(numbers))
    if inks == 4 or (isinstance(space, Array) and str(space[1]) in ("/Black", "/All")):
        ink, hue = numbers[-1], max(numbers[:-1], default=0)
    elif inks:
        ink, hue = 1 - min(numbers), max(numbers) - min(numbers)
    else:
        ink, hue = 1, 1
    found.colour |= hue > 0.01
    if ink > 0.001 and hue <= 0.01:
        found.lightest_grey = min(found.lightest_grey, ink)
    return max(ink, hue) > 0.001
