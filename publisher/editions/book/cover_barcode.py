"""An ISBN as an EAN-13 barcode, in black on its own white ground."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from publisher.document.faces import NOTO_SANS
from publisher.document.measures import INCH, MM
from publisher.document.shapes import Letters, Patches, Phrase, Shape

WIDTH, HEIGHT = 2 * INCH, 1.2 * INCH
_MODULE, _BAR_HEIGHT = 0.33 * MM, 22.85 * MM  # the narrowest bar, and the height: GS1's full size
_ODD = (
    *("0001101", "0011001", "0010011", "0111101", "0100011"),
    *("0110001", "0101111", "0111011", "0110111", "0001011"),
)
_EVEN_PLACES = (1, 2, 4)  # of the left half; they stand for the first digit, an ISBN's 9
_GUARDS = (0, 2, 46, 48, 92, 94)  # the modules of the long bars


@dataclass(frozen=True)
class Barcode:
    """`isbn` is valid, and may have ten digits."""

    isbn: str
    width: float = WIDTH
    height: float = HEIGHT

    def shapes(self) -> Iterator[Shape]:
        from stdnum import isbn

        long = isbn.to_isbn13(self.isbn)
        digits, face = isbn.compact(long), NOTO_SANS.regular
        left, foot = (WIDTH - 91 * _MODULE) / 2, 10.5
        top = foot + _BAR_HEIGHT
        bars = []
        for inked, run in groupby(enumerate(_modules(digits)), lambda module: module[1] == "1"):
            places = [place for place, _ in run]
            bottom = foot - 5 * _MODULE if places[0] in _GUARDS else foot
            if inked:
                x = left + places[0] * _MODULE
                bars.append((x, bottom, len(places) * _MODULE, top - bottom))
        yield Patches([(0, 0, WIDTH, HEIGHT)], grey=1)
        yield Patches(bars)
        for module, text in ((-5, digits[0]), (6.5, digits[1:7]), (53.5, digits[7:])):
            yield Letters(left + module * _MODULE, 2.5, text, 9, face, 7 * _MODULE)
        label = f"ISBN {long if '-' in long else isbn.format(digits)}"
        yield Phrase((WIDTH - 7.5 * face.advance(label)) / 2, top + 2.7, label, 7.5, face)


def _modules(digits: str) -> str:
    """The barcode's 95 narrow stripes, with "1" for ink."""
    odd = [_ODD[int(digit)] for digit in digits[1:]]
    inverse = [code.translate(str.maketrans("01", "10")) for code in odd]
    left = (inverse[n][::-1] if n in _EVEN_PLACES else odd[n] for n in range(6))
    return f"101{''.join(left)}01010{''.join(inverse[6:])}101"
