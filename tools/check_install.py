"""Use an installed Bitpress from any folder: make a book, and read its puzzles back."""

import tempfile
from pathlib import Path

import publisher

with tempfile.TemporaryDirectory() as folder:
    options = {"size": "6,8", "level": "easy", "count": 2, "seed": 1, "cover": True}
    book = publisher.book(**options, printer="lulu", output=Path(folder, "book.pdf"))
    read = [(found.rows, found.verdict) for found in publisher.check(book.files[0])]
    if read != [(puzzle.rows, "unique") for puzzle in book.puzzles]:
        raise SystemExit(f"The book reads back as {read}.")
print(f"A book of {book.pages} pages was made, and its {len(read)} puzzles read back.")
