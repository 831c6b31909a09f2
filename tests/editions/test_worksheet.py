"""Class sets made by the command, and read back from their PDFs."""

import json
import re
from pathlib import Path

import oracle
import pdfplumber
import pikepdf
import pytest

pytestmark = pytest.mark.slow

MM = 72 / 25.4
CODE = r"[A-Z]\d[A-Z]\d"


@pytest.fixture
def worksheet(bitpress):
    def make(*options, roster=None, status=0):
        if roster:
            Path("class.csv").write_text(roster, encoding="utf-8")
            options += ("--roster", "class.csv")
        result = bitpress("worksheet", "--seed", 5, "-o", "set.pdf", *options)
        assert result.exit_code == status, result.stderr
        assert Path("set.pdf").exists() == (status == 0)
        return result

    return make


def manifest(name="set"):
    return json.loads(Path(f"{name}.manifest.json").read_text())["puzzles"]


def texts(name="set"):
    with pdfplumber.open(f"{name}.pdf") as pdf:
        return [page.extract_text() for page in pdf.pages]


def grid_at(pdf, place, side=6):
    page, (left, bottom, right, top) = pdf.pages[place["page"] - 1], place["box"]
    rows = [["."] * side for _ in range(side)]
    for char in page.chars:
        x, y = (char["x0"] + char["x1"]) / 2, (char["y0"] + char["y1"]) / 2
        if left < x < right and bottom < y < top:
            row, column = (top - y) / (top - bottom), (x - left) / (right - left)
            rows[int(row * side)][int(column * side)] = char["text"]
    return ["".join(row) for row in rows]


def heading_over(pdf, first, last):
    page = pdf.pages[first["page"] - 1]
    top = page.height - first["box"][3]
    return page.within_bbox((first["box"][0] - 1, top - 25, last["box"][2], top - 7)).extract_text()


def test_a_class_of_30_reads_back_with_the_right_name_puzzles_and_key(worksheet):
    first = ["Zoë", "Anna", "Björn", "Chloé", "Daan", "Émile", "Inès", "José", "Anna", "Søren"]
    pupils = [(given, last) for last in ("Müller", "van Dijk", "Núñez") for given in first]
    rows = ["Klasse 4b;", "", "Nachname;Vorname", *(f"{last};{given}" for given, last in pupils)]
    Path("class.csv").write_bytes("\r\n".join(rows).encode("cp1252"))
    result = worksheet("--roster", "class.csv", "--encoding", "cp1252")
    assert "Read 30 pupils" in result.stderr

    entries, codes, sums, key_order = manifest(), set(), [], []
    with pdfplumber.open("set.pdf") as pdf:
        assert len(pdf.pages) == 32
        for number, pupil in enumerate(pupils, 1):
            name, text = " ".join(pupil), pdf.pages[number - 1].extract_text()
            own = [entry for entry in entries if entry["puzzle"]["page"] == number]
            code = re.search(CODE, text)[0]
            assert name in text and len(own) == 4
            assert (
                heading_over(pdf, own[0]["answer"], own[-1]["answer"]) == f"{code} {name} 4b · Easy"
            )
            for entry in own:
                assert entry["answer"]["page"] > 30
                solutions = oracle.solutions(grid_at(pdf, entry["puzzle"]))
                assert solutions == [grid_at(pdf, entry["answer"])]
            codes.add(code)
            sums.append(sum(entry["score"] for entry in own))
            page, (left, _, _, top) = own[0]["answer"].values()
            key_order.append((page, -round(top), left))
    assert len(codes) == 30 and key_order == sorted(key_order)
    assert len({tuple(entry["solution"]) for entry in entries}) == 120
    assert max(sums) <= 1.1 * min(sums)

    with pikepdf.open("set.pdf") as pdf:
        elsewhere = [str(pdf.docinfo), str(pdf.open_metadata()), str(list(pdf.Root.keys()))]
    elsewhere += [Path("set.manifest.json").read_text(), result.stdout]
    assert not re.search("Anna|Dijk|Outlines", " ".join(elsewhere))
    assert {path.name for path in Path().iterdir()} == {"class.csv", "set.pdf", "set.manifest.json"}


def test_no_options_give_a_sheet_in_pure_black_and_its_key(bitpress):
    assert bitpress("worksheet").exit_code == 0
    entries = manifest("output/worksheet")
    assert [(e["level"], e["puzzle"]["page"], e["answer"]["page"]) for e in entries] == [
        ("easy", 1, 2)
    ] * 4
    assert all("".join(entry["rows"]).count(".") == 21 for entry in entries)
    with pdfplumber.open("output/worksheet.pdf") as pdf:
        assert "Name Class Date" in pdf.pages[0].extract_text()
        marks = [mark for page in pdf.pages for mark in page.chars + page.rects + page.curves]
        colours = {str(mark["non_stroking_color"]).strip("(,)") for mark in marks}
        assert {float(colour) for colour in colours} == {0}


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
def test_cells_suit_a_pencil_and_stay_inside_the_margins(worksheet, per_page, paper):
    assert "Warning" not in worksheet("--per-page", per_page, "--paper", paper).stderr
    boxes = [entry["puzzle"]["box"] for entry in manifest()]
    width = {"a4": 210 * MM, "letter": 612}[paper]
    assert len(boxes) == per_page
    for left, bottom, right, _ in boxes:
        assert (right - left - 2) / 6 >= 10 * MM - 0.01
        assert min(left, bottom, width - right) >= 18


def test_nothing_on_a_sheet_tells_the_level(worksheet):
    zxing = pytest.importorskip("zxingcpp")
    roster = "Name,Level,Size\nAl,easy,\nAl,expert,\nAl,,8\n"
    worksheet("--play-url", "https://example.org/play/", "--per-page", 2, roster=roster)
    kinds = [(entry["level"], entry["width"]) for entry in manifest()]
    assert kinds[::2] == kinds[1::2] == [("easy", 6), ("expert", 6), ("easy", 8)]
    assert len({re.sub(rf"{CODE}|[\s01]", "", text) for text in texts()[:3]}) == 1
    with pdfplumber.open("set.pdf") as pdf:
        links = [code.text for code in zxing.read_barcodes(pdf.pages[1].to_image(250).original)]
    assert len(set(links)) == 2
    assert all(
        re.fullmatch(r"https://example\.org/play/\?sheet=digits#play-6x6-[\w-]{11}", x)
        for x in links
    )


def test_same_gives_one_set_of_puzzles_and_one_key(worksheet):
    worksheet("--same", roster="Anna\nBen\n")
    anna, ben, key = texts()
    assert anna.replace("Anna", "Ben") == ben
    assert "Everyone" in key and len(manifest()) == 4


def test_two_sided_with_a_lesson_and_the_key_apart(worksheet):
    worksheet("--lesson", "--two-sided", "--separate-key", "--paper", "letter", roster="Anna\nBen")
    lesson, back, anna, _, ben, _ = pages = texts()
    assert (
        "A worked example" in lesson and "Your turn" in lesson and "Anna" in anna and "Ben" in ben
    )
    assert pages[1::2] == [back] * 3 == [""] * 3
    assert [(e["puzzle"]["page"], e["answer"]) for e in manifest()[::4]] == [(3, None), (5, None)]
    assert {(e["puzzle"], e["answer"]["page"]) for e in manifest("set.key")} == {(None, 1)}
    assert "Anna" in texts("set.key")[0]


def test_a_manifest_reprints_the_same_sheets(worksheet):
    worksheet("--per-page", 2, roster="Name,Level\nAnna,hard\nBen,\nChloé,easy\n")
    before = texts()
    Path("set.manifest.json").rename("old.manifest.json")
    worksheet("--from", "old.manifest.json", "--roster", "class.csv")
    assert texts() == before


def test_a_sheet_with_signs_shows_their_rules_in_childrens_words(worksheet):
    worksheet("--signs", "--children", "--lesson", "--slides", "--level", "medium")
    *lesson, sheet, _ = (" ".join(text.split()) for text in texts())
    assert "Same or different?" in lesson[0] and "count as two" in lesson[1]
    assert "An = means the same on both sides." in sheet and "Two rows can look the same" in sheet
    assert "= means the same" in texts("set.slides")[0]
    assert all(entry["signs"] and not entry["rule3"] for entry in manifest())


def test_an_author_is_printed_and_comes_back_with_a_lost_sheet(worksheet, bitpress):
    record = json.loads(bitpress("generate", "--size", 6, "--seed", 1, "--format", "jsonl").stdout)
    Path("one.jsonl").write_text(json.dumps(record | {"author": "Ann Lee"}))
    worksheet("--from", "one.jsonl", "--practise", "gap")
    assert bitpress("worksheet", "--reprint", "set.pdf", "-o", "again.pdf").exit_code == 0
    assert "by Ann Lee" in texts()[0] and texts("again")[0] == texts()[0]


def test_a_file_that_cannot_be_fair_or_is_too_short_says_so(worksheet, bitpress):
    bitpress("generate", "--size", 6, "--level", "easy,hard", "--count", 1, "-o", "two.txt")
    assert "need 3 different" in worksheet("--from", "two.txt", "--pupils", 3, status=2).stderr
    assert "more than 10% apart" in worksheet("--from", "two.txt", "--pupils", 2).stderr


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--lang nl --symbols xo --no-rule3", ["evenveel O’s als X’en", "mogen gelijk zijn"]),
        ("--lang de --size 7", ["genau eine 1 mehr", "Klasse"]),
        ("--lang fr --size 5 --odd either", ["autant de 0 que de 1, ou un", "Corrigé"]),
        ("--lang es --size 4 --symbols circles", ["Colorea", "círculos blancos"]),
        ("--size 5,6", ["Grids with even sides", "Grids with odd sides"]),
        ("--practise line", ["The whole line", "Look at", "The framed squares"]),
    ],
)
def test_the_words_match_the_puzzles(worksheet, options, expected):
    worksheet(*options.split())
    with pdfplumber.open("set.pdf") as pdf:
        words = [
            page.filter(lambda mark: mark.get("tag") == "Span").extract_text() for page in pdf.pages
        ]
    assert [text for text in expected if text not in " ".join(" ".join(words).split())] == []


def test_names_and_titles_stay_text_however_long(worksheet):
    names = ["<b>Al</b> & {{ 7 * 7 }}", "Wolfeschlegelsteinhausen-" * 4 + "Berg", "Иван Παπάς"]
    worksheet("--title", "<i>Logic</i> " * 12, roster="\n".join(["Name", *names]))
    with pdfplumber.open("set.pdf") as pdf:
        for name, page in zip(names, pdf.pages, strict=False):
            text = "".join(char["text"] for char in page.chars).replace(" ", "")
            assert name.replace(" ", "") in text and "<i>Logic</i>" in text


def test_a_seed_gives_the_same_bytes_on_any_number_of_threads(worksheet):
    worksheet("--pupils", 3, "--jobs", 1)
    once, codes = Path("set.pdf").read_bytes(), [re.search(CODE, t)[0] for t in texts()[:3]]
    worksheet("--pupils", 3, "--jobs", 3)
    assert Path("set.pdf").read_bytes() == once and codes == sorted(codes)


@pytest.mark.parametrize(
    ("options", "roster", "message"),
    [
        ("", "Name,Child\nEva Roy,Anna Li", r"--names(.*\n)+  B \(Child\): Anna Li"),
        ("--levels easy,hard", "Anna", "1=easy"),
        ("--weeks 3 --practise gap", None, "Leave out --practise"),
        ("--code P2V4", None, "Add --reprint"),
        ("--size 4 --level expert --pupils 4", None, "only 13 expert 4x4"),
        ("", "Name,Size,Level\nAnna,4,medium\n", r"class\.csv: Row 2: There is no medium 4x4"),
        ("--pupils 3", "Anna", "Leave out --pupils"),
        ("--roster nowhere.csv", None, "nowhere.csv does not exist"),
        ("--per-page 3", None, "Use 1, 2, 4 or 6"),
        ("--pupils 5000", None, "1500"),
        ("--size 20 --per-page 4", None, "Ask for 1 a page"),
        ("--size 6,8 --per-page 1", None, "raise --per-page"),
        ("--practise rule3 --no-rule3", None, "needs rule 3"),
        ("--practise line --size 4", None, "6x6 or larger"),
    ],
)
def test_what_cannot_be_done_is_one_clear_error(worksheet, options, roster, message):
    assert re.search(message, worksheet(*options.split(), roster=roster, status=2).stderr)


def test_the_roster_is_never_overwritten(bitpress):
    Path("class.txt").write_text("Anna")
    assert bitpress("worksheet", "--roster", "class.txt", "-o", "class.txt").exit_code == 2
    assert Path("class.txt").read_text() == "Anna"


def test_each_class_gets_a_file_of_its_own(bitpress):
    for name in ("4A", "4B"):
        Path(f"{name}.csv").write_text("Anna Li\n")
        assert bitpress("worksheet", "--roster", f"{name}.csv").exit_code == 0
    made = sorted(path.name for path in Path("output").glob("*.pdf"))
    assert made == ["worksheet-4a.pdf", "worksheet-4b.pdf"]


def test_slips_in_the_command_name_their_cure(worksheet):
    assert "--roster class.xlsx" in worksheet("class.xlsx", status=2).stderr
    assert "End set.docx in .pdf" in worksheet("-o", "set.docx", status=2).stderr


def test_practice_that_raises_a_pupils_level_says_so(worksheet):
    made = worksheet("--practise", "rule3", roster="Name,Level\nAnna,easy\n")
    assert "get hard ones too" in made.stderr
