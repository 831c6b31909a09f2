"""What each job tags by default passes veraPDF, and what goes to a press has no tags."""

from pathlib import Path

import pikepdf
import pytest
from samples import SIX
from tagged import read_aloud, ua_faults

pytestmark = pytest.mark.slow

JOBS = [
    "book --title Trains --size 6 --level easy,medium --count 2 --printer screen -o out/book.pdf",
    "book --theme children --size 6 --count 2 --signs --printer screen -o out/children.pdf",
    "worksheet --roster class.csv --lesson --slides --signs -o out/a.pdf",
    "worksheet --pupils 1 --weeks 2 --lang fr --play-url https://example.org/ -o out/course.pdf",
    "series daily.toml --date 2021-03-01 --ahead 1 -o out",
    "check faulty.txt --report out/report.pdf",
]


def test_every_edition_for_reading_passes(bitpress):
    Path("class.csv").write_text("Name,Level\nZoë Müller,easy\nBen King,medium\n", "utf-8")
    Path("daily.toml").write_text('title = "Daily"\nevery = "day"\nstart = 2021-03-01\nsize = 6\n')
    Path("faulty.txt").write_text("\n".join([*SIX[:3], *["......"] * 3]))
    for job in JOBS:
        done = bitpress(*job.split())
        assert done.exit_code == job.startswith("check"), done.stderr
    files = sorted(Path("out").rglob("*.pdf"))
    assert len(files) >= 10
    assert ua_faults(*files) == {file.name: [] for file in files}

    said = [words for _, words in read_aloud(Path("out/a.pdf").read_bytes())]
    assert any("Zoë Müller" in words for words in said)
    assert any(words.startswith("Row 1: ") and "empty" in words for words in said)
    with pikepdf.open("out/a.pdf") as pdf:
        assert "Müller" not in f"{dict(pdf.docinfo)}{pdf.Root.Metadata.read_bytes().decode()}"


def test_a_book_for_a_press_has_no_tags(bitpress):
    assert (
        bitpress("book", "--size", 6, "--count", 2, "--printer", "kdp", "-o", "b.pdf").exit_code
        == 0
    )
    with pikepdf.open("b.pdf") as pdf:
        assert not {"/StructTreeRoot", "/MarkInfo", "/Metadata"} & set(pdf.Root.keys())
