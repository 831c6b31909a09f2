"""Makes docs/pictures/report.png: the first two pages of a report on a sample submission."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image

PROJECT = Path(__file__).parents[2]
SUBMISSION = PROJECT / "tests/data/manuscripts/submission.txt"
HEIGHT, GAP = 700, 16

with TemporaryDirectory() as scratch:
    command = [sys.executable, "-m", "publisher", "check", SUBMISSION, "--report", "report.pdf"]
    subprocess.run(command, cwd=scratch, stdout=subprocess.DEVNULL, check=False)
    report = pypdfium2.PdfDocument(Path(scratch, "report.pdf").read_bytes())
scale = 2 * HEIGHT / report[0].get_height()
left, right = (report[number].render(scale=scale).to_pil().reduce(2) for number in (0, 1))
desk = Image.new("RGB", (2 * left.width + 3 * GAP, HEIGHT + 2 * GAP), "#d9dcdf")
desk.paste(left, (GAP, GAP))
desk.paste(right, (left.width + 2 * GAP, GAP))
desk.quantize(64, Image.Quantize.FASTOCTREE).save(
    PROJECT / "docs/pictures/report.png", optimize=True
)
