"""Make a book with a download's `bitpress` command, which is the argument, and read it back."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

with tempfile.TemporaryDirectory() as folder:

    def bitpress(line: str) -> str:
        return subprocess.check_output([sys.argv[1], *line.split()], cwd=folder, encoding="utf-8")

    if "C kernel" not in bitpress("--version"):
        sys.exit("The download lacks the C kernel.")
    bitpress("book --size 6,8 --level easy --count 2 --seed 1 --printer kdp --cover -o book.pdf")
    made = json.loads(Path(folder, "book.manifest.json").read_bytes())["puzzles"]
    read = [json.loads(line) for line in bitpress("check book.pdf --format jsonl").splitlines()]
    if len(read) != 4 or [each["rows"] for each in read] != [each["rows"] for each in made]:
        sys.exit(f"The book reads back as {read}.")
print(f"A book was made, and its {len(read)} puzzles read back.")
