import html
import json
import re
from pathlib import Path

import docx
import pdfplumber
import pytest
from samples import EIGHT, EIGHT_ANSWER, SHY, SIX, SIX_ANSWER, changed, spelt

import publisher
from publisher.checking import check_files

SUBMISSION = Path(__file__).parents[1] / "data" / "manuscripts" / "submission.txt"


def text_of(path):
    page = Path(path).read_text("utf-8").partition("<main>")[2]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split())


@pytest.mark.parametrize("lang", ["en", "fr", "de", "nl", "es"])
def test_the_report_is_for_the_author(bitpress, lang):
    other_rules = next(
        p.rows
        for p in publisher.generate(6, "easy", 50, seed=1, rule3=False)
        if publisher.solve(p.rows).verdict == "none"
    )
    faulty = [
        other_rules,
        EIGHT[:-1],
        EIGHT_ANSWER,
        changed(SHY, 3, 1, ""),
        changed(SIX, 1, 1, "0"),
    ]
    Path("inbox").mkdir()
    Path("inbox/a.txt").write_text("".join(f"No. {n}\n{spelt(g)}\n" for n, g in enumerate(faulty)))
    Path("inbox/b.txt").write_text(spelt(SIX, "AB."))
    Path("inbox/c.bin").write_bytes(b"\0\1\2")
    bitpress("check", SUBMISSION, "inbox", "--report", "r.html", "--lang", lang, "--fix", "f.txt")
    text = text_of("r.html")
    assert text.count("No. 3") >= 2 and "c.bin" in text  # in the table, and on its own
    assert not re.search(r"--\w|(?i:score|spare|bitpress)|inbox|[{}]", text)
    english = re.findall(r"\b(?:the|row|column|line|puzzles? at|It)\b", text)
    assert bool(english) == (lang == "en")


def test_a_place_in_word_is_one_that_the_author_can_find(bitpress):
    document = docx.Document()
    for words, rows in (("Here is the first one that I made for you.", SIX), ("Owl", SIX[::-1])):
        document.add_paragraph(words)
        table = document.add_table(6, 6, "Table Grid")
        for cell, held in zip(
            (c for row in table.rows for c in row.cells), "".join(rows), strict=True
        ):
            cell.text = held.strip(".")
    document.save("a.docx")
    assert "table 2" in bitpress("check", "a.docx", "--report", "r.html").stdout
    assert "that I made for you" in text_of("r.html") and "table" not in text_of("r.html").lower()


@pytest.mark.slow
def test_the_pdf_keeps_markup_as_text_and_loses_no_character_in_silence(bitpress):
    text = f"<b>Owl 🦉</b>\n{spelt(SHY)}\n{spelt(['0' * 32] * 32)}"
    Path("a.txt").write_text(text, encoding="utf-8")
    bitpress("check", SUBMISSION, "a.txt", "--report", "r.html")
    result = bitpress("check", SUBMISSION, "a.txt", "--report", "r.pdf")
    assert result.exit_code == 1 and "U+1F989" in result.stderr
    with pdfplumber.open("r.pdf") as pdf:
        printed = " ".join(sheet.extract_text() for sheet in pdf.pages)
    assert "<b>Owl 🦉</b>" in text_of("r.html") and "<b>Owl [U+1F989]</b>" in printed
    for text in (text_of("r.html"), printed):
        assert "add a 1 in row 1, column 1" in text and "It is called easy, but it is hard." in text
        assert str(SUBMISSION.parent) not in text


def test_too_many_for_a_pdf_are_refused_before_any_is_judged(bitpress, monkeypatch):
    monkeypatch.delattr(check_files, "examine")
    Path("a.jsonl").write_text((json.dumps({"rows": ["1.", ".."]}) + "\n") * 10_001)
    result = bitpress("check", "a.jsonl", "--report", "r.pdf")
    assert (result.exit_code, result.stdout) == (2, "") and "10,001 puzzles" in result.stderr


def test_problems_only(bitpress):
    result = bitpress("check", SUBMISSION, "--problems-only", "--report", "r.html")
    assert "Puzzle 2" in result.stdout and "line 6: Puzzle 1" not in result.stdout
    assert "1 sound" in result.stdout and "Sound puzzles" not in text_of("r.html")
    assert len(list(publisher.check(SUBMISSION, problems_only=True))) == 4


def test_a_full_grid_is_not_sound_and_what_is_not_judged_is_listed(bitpress):
    text = f"Puzzle 1\n{spelt(SIX_ANSWER)}\nSolution 7\n{spelt(EIGHT_ANSWER)}"
    result = bitpress("check", "-", "--report", "r.html", stdin=text)
    assert result.exit_code == 1 and "sound" not in result.stdout
    assert "line 10: Solution 7: not judged (answer without its puzzle)" in result.stdout
    assert "Answer without its puzzle · the text sent, Solution 7, line 10" in text_of("r.html")
    assert 'class="sound"' not in Path("r.html").read_text()
