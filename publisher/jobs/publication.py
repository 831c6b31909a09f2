"""What a printing job leaves behind."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from publisher.errors import BitpressError
from publisher.logic.puzzle import Puzzle
from publisher.settings.kinds import Destination

OUTPUT = Path("output")
_OTHER_FORMATS = re.compile(
    r"\.(docx?|odt|ods|odp|rtf|pages|pptx?|xlsx?|csv|tsv|txt|md|tex|html?|xml|jsonl?|toml|zip"
    r"|epub|mobi|azw3?|kpf|indd|idml|ps|eps|xps|png|jpe?g|gif|tiff?|bmp|webp|heic|svg)"
)
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]")  # names that Windows keeps for itself


@dataclass(frozen=True)
class Publication:
    """`files` are all that were written, the main one first. `seed` repeats the job."""

    files: tuple[Path, ...]
    pages: int
    puzzles: tuple[Puzzle, ...]
    seed: int | None


def file_name(title: str | None, fallback: str) -> str:
    """A title as a name that is safe on any system, and leaves room for a date and an ending."""
    # Marks stay with their letters: in Hindi they are the vowels.
    letters = unicodedata.normalize("NFC", title or "").lower()
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters).split()
    name = "-".join(words)[:60].encode()[:150].decode(errors="ignore").strip("-")
    return name if name and not _DEVICES.fullmatch(name) else fallback


def pdf_path(output: Destination | None, title: str | None, fallback: str) -> Path:
    """The file that the user named, or else one that is named after the title."""
    path, is_folder = output or (OUTPUT, True)
    if is_folder:
        return path / f"{file_name(title, fallback)}.pdf"
    if _OTHER_FORMATS.fullmatch(path.suffix.lower()):
        raise BitpressError(f"This job writes a PDF. End {path} in .pdf.", field="output")
    return path
