"""The typefaces of simulated pictures: one set to train and tune on, and one held out.

All are in Debian's packages, which docs/picture-reading.md lists. No design is in both sets.
"""

from functools import cache
from pathlib import Path

from PIL import ImageFont

# fmt: off
TRAINING = [
    "DejaVuSans", "DejaVuSansMono", "DejaVuSerif", "DejaVuSansCondensed", "LiberationSans",
    "LiberationSerif", "LiberationMono", "LiberationSansNarrow", "FreeSans", "FreeSerif",
    "FreeMono", "NimbusSans", "NimbusRoman", "URWGothic", "URWBookman", "C059", "P052", "OpenSans",
    "Roboto", "Carlito", "Cantarell", "Inconsolata", "Hack", "Quicksand", "ComicNeue", "Andika",
    "LeagueSpartan", "GilliusADF", "lmroman10", "lmsans10", "Go", "B612", "Vollkorn",
]
HELD_OUT = [
    "Lato", "Caladea", "FiraCode", "EBGaramond12", "Cabin", "Oxygen", "CharisSIL", "Inter",
    "JetBrainsMono", "Karla", "ClearSans", "Manrope", "LinLibertine_R", "LinBiolinum_R", "PTS55F",
    "PTF55F", "PTM55F",
]
# fmt: on
HANDS = {False: ["dkg", "Breip"], True: ["Humor", "femkeklaver"]}  # by whether they are held out
_LEFT_OUT = ("Italic", "Oblique", "italic", "oblique", "Thin", "Hairline", "Smallcaps", "SC", "[")


def find(folder: Path, families: list[str]) -> list[list[Path]]:
    """Each family's upright weights."""
    files = sorted(folder.rglob("*.[ot]tf"))
    files = [file for file in files if not any(word in file.stem for word in _LEFT_OUT)]
    found = [[file for file in files if file.stem.split("-")[0] == name] for name in families]
    if missing := [name for name, weights in zip(families, found, strict=True) if not weights]:
        raise SystemExit(f"{folder} lacks {', '.join(missing)}. See docs/picture-reading.md.")
    return found


def italic_of(file: Path) -> Path | None:
    return next(iter(sorted(file.parent.glob(f"{file.stem.split('-')[0]}-Italic.*"))), None)


@cache
def load(file: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, max(size, 6), layout_engine=ImageFont.Layout.BASIC)
