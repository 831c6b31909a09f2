"""What stands where in a PDF. `--from` reprints from it."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from publisher.writing.proof import Printed

VERSION = 1

Extras = Mapping[int, Mapping[str, object]]


def beside(pdf: Path, ending: str) -> Path:
    """NAME.pdf -> NAME.ending"""
    name = pdf.stem if pdf.suffix.lower() == ".pdf" else pdf.name
    return pdf.with_name(f"{name}.{ending}")


def manifest(
    grids: Iterable[Printed], seed: int | None = None, each: Extras | None = None, **more: object
) -> bytes | None:
    """None if the file holds neither puzzles nor answers.

    `each` holds further keys by puzzle number, and `more` are further keys at the top.
    """
    entries: dict[int, dict[str, Any]] = {}
    keys: dict[int, str] = {}
    for picture, page, box in grids:
        if picture.puzzle is None:
            continue
        if keys.setdefault(picture.number, key := picture.puzzle.grid.key) != key:
            raise SystemError(f"two puzzles have the number {picture.number}")
        fresh = picture.puzzle.record() | {"number": picture.number, "puzzle": None, "answer": None}
        entry = entries.setdefault(picture.number, fresh)
        place = {"page": page, "box": [round(edge, 3) for edge in box]}
        entry[picture.role] = entry[picture.role] or place  # the first, if it is printed again
    if not entries:
        return None
    lines = ",\n".join(
        json.dumps({**entries[n], **(each or {}).get(n, {})}) for n in sorted(entries)
    )
    facts = {"version": VERSION, "seed": seed, **more}
    head = json.dumps({key: value for key, value in facts.items() if value is not None})[1:-1]
    return f'{{{head}, "puzzles": [\n{lines}\n]}}\n'.encode()
