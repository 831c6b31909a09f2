import json
from pathlib import Path

import docx
import openpyxl
import pytest

from publisher.errors import BitpressError, BitpressWarning
from publisher.reading.files.encoding import UnsureEncoding
from publisher.reading.rosters.pupils import RosterOptions, RosterQuestion
from publisher.reading.rosters.roster import read_roster

TWO = ["Zoë Müller", "Ben King"]
SAMPLES = Path(__file__).parents[1] / "data/rosters"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text())


def read(content, saved_as="utf-8", **options):
    if isinstance(content, Path):
        content = content.read_bytes()
    data = content if isinstance(content, bytes) else content.encode(saved_as)
    return read_roster(data, "class.csv", RosterOptions(**options))


def names(roster):
    return [pupil.name for pupil in roster.pupils]


@pytest.mark.parametrize(
    "text",
    [
        "Zoë Müller\nBen King",
        "\r\n  Zoë   Müller \r\n\r\nBen\xa0King\r\n",
        "Zoe\u0308 Mu\u0308ller\rBen King\u200b\r",
        "Name\nZoë Müller\nBen King\n",
        "Pupils\nName\nZoë Müller\nBen King\n",
        "Class 4B\nZoë Müller\nBen King\n",
        "Mrs Smith's Owls, spring 2027\n\nZoë Müller\nBen King\nTotal: 2\n",
        "Name\nZoë Müller\nBen King\n\nGirls: 1  Boys: 1\nClass teacher: Mrs Roy\n",
        "Surname,First Name,Sums\nDate,,3\nPoints,,9\nClass average,,8\nMüller,Zoë,9\nKing,Ben,7",
        'Student,ID\n"  Points Possible",\nZoë Müller,1\nBen King,2\n"Student, Test",3\n',
        "name\tlongName\tforeName\nMuelZoe\tMüller\tZoë\nKingBen\tKing\tBen\n",
        "1. Zoë Müller\n2. Ben King\n",
        "- Zoë Müller\n- Ben King\n",
        "Zoë,Müller\nBen,King\n",
        "Zoë\tMüller\nBen\tKing\n",
        "Klasse 4b;;;\n1;Zoë;Müller;w\n2;Ben;King;m\n",
        "1,Zoë Müller,4B,zoe@example.org\n2,Ben King,4B,ben@example.org\n",
        "Last name,First name\nMüller,Zoë\nKing,Ben\n",
        "First name, Surname\nZoë, Müller\nBen, King\n",
        "Die Eulen\n;\nNr.;Name;Vorname\n1;Müller;Zoë\n;;\n2;King;Ben\n3;;\n",
        "NOM;Prénom\nMüller;Zoë\nKing;Ben\n",
        "Apellidos;Nombre\nMüller;Zoë\nKing;Ben\n",
        "Students\nStudent ID,Parent name,Student's name\n7,Eva Roy,Zoë Müller\n8,Al Roy,Ben King",
        "Group,Name\nGroup 3,Zoë Müller\nGroup 4,Ben King\n",
        "Class 4B,Zoë,Müller\nClass 4B,Ben,King\n",
        "#,Name\n#1,Zoë Müller\n#2,Ben King\n",
        "Our clever little owls\nZoë;Müller\nBen;King\n",
        "Student,Name\n701,Zoë Müller\n702,Ben King\n",
        "Name,Last name\nZoë Müller,Müller\nBen King,King",
        "Name,First name\nZoë Müller,Zoë\nBen King,Ben",
        "Student Name,First,Middle,Last\nZoë A Müller,Zoë,A,Müller\nBen King,Ben,,King",
        "Forename,Legal Forename,Surname,Legal Surname\nZoë,Z,Müller,X\n,Ben,,King",
        "Name,Legal forename,Legal surname\nZoë Müller,Zoey,Old\nBen King,Benjamin,King",
        "Legal name,Preferred name\nZoey Old,Zoë Müller\nBen King,",
        "First name,Last name,Name (preferred)\nZoey,Müller,Zoë\nBen,King,",
        "First name,Last name,Known as\nZoey,Old,Zoë Müller\nBen,King,",
        "Nom;Nom d'usage;Prénom\nVieux;Müller;Zoë\nKing;;Ben",
        "Name;Vorname;Rufname\nMüller;Zoë Marie;Zoë\nKing;Ben;",
        "Naam;Roepnaam\nMüller;Zoë\nKing;Ben",
        "Parent first name,Parent last name,Child first name,Child last name\n"
        "Eva,Roy,Zoë,Müller\nAl,Roy,Ben,King",
        '"Last name, first name"\n"Müller, Zoë"\n"King, Ben"',
        "Name,Role\nAl Roy,Owner\nZoë Müller,Member\nBen King,Member",
        "Name;Rolle\nAl Roy;Gast\nZoë Müller;Schülerin\nBen King;",
        "Al Roy,teacher\nZoë Müller,pupil\nBen King,pupil",
        "Al Roy (teacher)\nZoë Müller\nBen King",
        "Red table\nZoë Müller\n\nOwls:\nBen King",
        "Name\nGirls\nZoë Müller\nBoys\nBen King",
        "Table 1,Table 2\nZoë Müller,Ben King",
        "Group A: Zoë Müller, Ben King",
        "Zoë Müller; Ben King",
        'To: "Zoë Müller" <z@example.org>, Ben King <b@example.org>',
        "Zoë Müller <z@example.org>\nBen King <b@example.org>",
        "Wer,Punkte\nZoë Müller,3\nBen King,4",
        "Zoë Müller,No\nBen King,Yes",
        "Class, First name, Surname\n7B, Zoë, Müller\n7B, Ben, King",
        "<html><table><tr><th>Name<tr><td>Zoë Müller<tr><td>Ben King</table>",
        "sep=;\nName;Age\nZoë Müller;9\nName;Age\nBen King;8\n2 pupils\n",
    ],
)
def test_the_same_two_pupils_however_they_are_listed(text):
    assert names(read(text)) == TWO


@pytest.mark.parametrize(
    "listed",
    [
        ["Müller, Zoë", "King, Ben"],
        ["Ben King, Jr.", "Anna Li", "Anna Li"],
        ["Pupil 1", "Pupil 2", "Pupil 3"],
        ["Anna", "Anna 2", "Ben", "Mia Klasse"],
        ["Nan", "None", "True", "=1+1 Ben", "<b>Al</b>"],
        ["Cher"],
        ["Pupil A", "Pupil S", "Pupil N"],
        ["李明", "محمد علي", "अनन्या शर्मा", "مهر\u200cناز"],
    ],
)
def test_one_name_a_line_is_kept_as_typed(listed):
    assert names(read("\n".join(listed))) == listed


def test_a_particle_stands_between_first_and_last_name():
    expected = ["Anna van der Berg", "Daan Smit"]
    headed = "Achternaam;Tussenvoegsel;Roepnaam\nBerg;van der;Anna\nSmit;;Daan"
    assert names(read(headed)) == names(read("Anna;van der;Berg\nDaan;;Smit")) == expected


def test_a_last_name_that_reads_like_a_heading_is_a_name():
    assert names(read("Anna;Li\nJulia;Child\nBen;King")) == ["Anna Li", "Julia Child", "Ben King"]


def test_a_pupil_with_one_name_or_a_number_is_kept():
    assert names(read("First,Last\nCher,\n,Li\n007,\n")) == ["Cher", "Li", "007"]


@pytest.mark.parametrize(
    ("listed", "encodings"),
    [
        ("Anna/Ben/Zoë", "utf-8-sig utf-16 utf-16-le cp1252 mac_roman"),
        ("Jürgen Müller/Sören Weiß/Émile Noël/José Muñoz", "cp1252 mac_roman cp850"),
        ("Seán O’Brien/Søren/María/Miloš", "cp1252"),
        ("Łukasz Wiśniewski/Paweł Dąb", "cp1250"),
        ("Jiří Dvořák/Tomáš Černý", "cp1250"),
        ("Иван Петров/Анна Смирнова", "cp1251"),
        ("Νίκος Παπάς/Μαρία", "cp1253"),
    ],
)
def test_accents_are_right_or_asked_for(listed, encodings):
    for encoding in encodings.split():
        text = listed.replace("/", "\r\n")
        try:
            roster = read(text, encoding)
        except UnsureEncoding as question:
            right = next(r for r in question.readings if all(word in text for word in r.words))
            roster = read(text, encoding, encoding=right.encoding)
        assert names(roster) == listed.split("/"), encoding


@pytest.mark.parametrize("name", ["Zoë Müller", "Seán O’Brien", "Mª José Martí", "Marcel·lí"])
def test_a_western_list_needs_no_question(name):
    assert names(read(f"Name\nJürgen Weiß\n{name}\nFrançois", "cp1252"))[1] == name


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Kozłowski", "cp1250"),
        ("Yiğit", "cp1254"),
        ("Štěpán", "cp1250"),
        ("Petrović", "cp1250"),
        ("Piñeiro", "mac-roman"),
        ("Solís", "mac-roman"),
        ("Иван", "cp1251"),
    ],
)
@pytest.mark.parametrize("form", ["Name\nAda\n{}", "<table><tr><td>Name<tr><td>Ada<tr><td>{}"])
def test_any_other_guess_shows_the_spellings(name, encoding, form):
    with pytest.raises(
        UnsureEncoding, match=rf"(?s)class\.csv: .*--encoding \S+  .*{name}"
    ) as asked:
        read(form.format(name), encoding)
    assert asked.value.field == "encoding"
    assert names(read(form.format(name), encoding, encoding=encoding)) == ["Ada", name]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Name,Status\nZoë Müller,Active\nAl Roy,Withdrawn 3 May\nBen King,", "Withdrawn 3 May"),
        ("Name,Active\nZoë Müller,yes\nAl Roy,no\nBen King,yes", "Active: no"),
        ("Name,Withdrawn\nZoë Müller,no\nAl Roy,yes\nBen King,", "Withdrawn: yes"),
        ("Nombre;Estado\nZoë Müller;Alta\nAl Roy;Baja\nBen King;Alta", "Baja"),
        ("ID,Name,Status\n1,Zoë Müller,\n2,Ben King,Left\n2,Ben King,Transferred in", "Left"),
        ("Pupil no.,Name\n1,Zoë Müller\n1,Zoë Müller\n2,Ben King", "same id as row 2"),
    ],
)
def test_a_pupil_who_left_or_stands_twice_is_listed(text, why):
    roster = read(text)
    assert names(roster) == TWO
    assert [(each.row, each.why) for each in roster.left_out] == [(3, why)]


def test_namesakes_and_pupils_who_share_a_number_keep_their_sheets():
    assert len(read("ID,Name\n1,Al Li\n2,Al Li\n1,Bo Li\n,Cy Li\n,Cy Li").pupils) == 5


def test_a_title_above_a_word_table_gives_its_class(tmp_path):
    document = docx.Document()
    for title, name in (("Class 7A", "Ada"), ("Class list 7B, spring", "Ben")):
        document.add_heading(title)
        for cell, text in zip(
            document.add_table(2, 1).columns[0].cells, ("Name", name), strict=True
        ):
            cell.text = text
    document.save(path := tmp_path / "class.docx")
    with pytest.warns(BitpressWarning, match="only .* was read"):
        assert [(p.name, p.class_name) for p in read(path).pupils] == [("Ada", "7A")]
    assert names(read(path, class_name="7B")) == ["Ben"]


def test_rows_levels_and_sizes():
    roster = read("Groep 6\n\nNaam;Niveau;Size\nZoë;Moeilijk;8\nBen;;\nAl;EASY;6 x 8\nTotaal;3")
    assert [(p.row, p.level, p.size) for p in roster.pupils] == [
        (4, "hard", (8, 8)),
        (5, None, None),
        (6, "easy", (6, 8)),
    ]
    assert roster.skipped == ((1, "Groep 6"), (7, "Totaal 3"))


def test_a_level_column_is_known_without_a_header():
    roster = read("Zoë Müller, hard\nBen King, easy\n")
    assert [(p.name, p.level) for p in roster.pupils] == [(TWO[0], "hard"), (TWO[1], "easy")]


TABLE = [["Class 4B"], [], [None, "Surname", "Forename", "Size"]]
TABLE += [[None, "Müller", "Zoë", 8], [], [None, "King", "Ben", None]]


def test_xlsx_with_a_second_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Remember the scissors"])
    sheet = book.create_sheet("4B")
    for row in TABLE:
        sheet.append(row)
    book.save(tmp_path / "class.xlsx")
    with pytest.warns(BitpressWarning, match="only '4B' was read"):
        roster = read(tmp_path / "class.xlsx")
    assert [(p.name, p.row, p.size) for p in roster.pupils] == [
        (TWO[0], 4, (8, 8)),
        (TWO[1], 6, None),
    ]


def test_ods(tmp_path):
    from odf import opendocument, table, text

    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="4B")
    for values in TABLE:
        sheet.addElement(row := table.TableRow())
        for value in values or [None]:
            row.addElement(cell := table.TableCell(valuetype="string"))
            cell.addElement(text.P(text=str(value or "")))
    book.spreadsheet.addElement(sheet)
    book.save(str(tmp_path / "class.ods"))
    assert names(read(tmp_path / "class.ods")) == TWO


@pytest.mark.parametrize(
    ("text", "warning", "count"),
    [
        ("The Owls\n\nAnna\nBen\nChloé\n", "Row 1 .* stands apart", 4),
        ("Anna van der Berg;\nBen King;hard\nAl Roy;easy\n", "Row 1 .* stands apart", 3),
        ("Name,Level\nAnna,easy\n,hard\n", "Row 3 .* has no name", 1),
    ],
)
def test_a_doubtful_row_is_named(text, warning, count):
    with pytest.warns(BitpressWarning, match=warning):
        assert len(read(text).pupils) == count


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (" \n;;\n", "empty"),
        ("Class 4B\nName;Level\n", "no pupil's name"),
        ("1,2\n3,4\n", "no pupil's name"),
        ("Name,Level\nAnna,easy\nBen,3\n", "Row 3: '3' is not a level"),
        ("Name,Size\nAnna,big\n", "Row 2: 'big' is not a size"),
        ('Anna\n"Ben\nChloé\n', "Row 2 opens a quote"),
        ("Anna\n" + "B" * 200, "Row 2: the name has 200 characters"),
        ('{"pupils": ["Anna"]}', "not a list of names"),
        (b"%PDF-1.7\n", "document"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", "not text|not a list"),
    ],
)
def test_an_unusable_roster_names_the_file_and_the_cause(content, cause):
    with pytest.raises(BitpressError, match=rf"class\.csv: .*({cause})"):
        read(content)


def test_a_pupil_may_be_called_date():
    assert names(read("Last name,First name\nDate,Kimiko\n")) == ["Kimiko Date"]


def test_a_column_of_school_years_is_no_level():
    with pytest.warns(BitpressWarning, match="Niveau holds no puzzle levels"):
        roster = read("Nom;Prénom;Niveau\nMüller;Zoë;CM1\nKing;Ben;CM2\n")
    assert [(pupil.name, pupil.level) for pupil in roster.pupils] == [(name, None) for name in TWO]


@pytest.mark.parametrize("file", EXPECTED)
def test_the_samples_give_their_names(file):
    options = {"class_name": "7B"} if "options" in EXPECTED[file] else {}
    if file == "parent-and-child.csv":
        options = {"names": "Child"}
    try:
        roster = read(SAMPLES / file, **options)
    except UnsureEncoding as question:
        assert EXPECTED[file]["may_ask"]
        spelt = " ".join(EXPECTED[file]["names"])
        (right,) = (r for r in question.readings if all(word in spelt for word in r.words))
        roster = read(SAMPLES / file, encoding=right.encoding)
    assert names(roster) == EXPECTED[file]["names"]


def test_under_a_heading_every_name_is_a_pupil():
    listed = [
        "Total Praise",
        "Page Turner",
        "Miss Amara",
        "Mia Klasse",
        "Jo Child",
        "Kind",
        "Al: EAL",
    ]
    assert names(read("\n".join(["Name", *listed]))) == listed


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Name,Child\nEva Roy,Zoë Müller\nAl Roy,Ben King", "child"),
        ("First name,Last name,Child\nEva,Roy,Zoë Müller\nAl,Roy,Ben King", "C"),
        ("Name,Name\nZoë Müller,Ben King", "A;B"),
        ("Zoë Müller,Eva Roy\nBen King,Al Roy", "a"),
        ("Zoë Müller, Eva Roy\nBen King, Al Roy", "A"),
        ("Müller;Marie;Zoë\nKing;Jo;Ben", "C,A"),
        ("Surname,Known by\nMüller,Zoë\nKing,Ben", "Known by, Surname"),
        ("Suku;Etu;Koti\nMüller;Zoë;Oulu\nKing;Ben;Pori", "Etu,Suku"),
    ],
)
def test_columns_that_are_not_plain_are_asked_for(text, answer):
    with pytest.raises(RosterQuestion, match=r"class\.csv: .*--names") as asked:
        read(text)
    assert asked.value.field == "names" and asked.value.columns[1].letter == "B"
    assert all(column.examples[0] in str(asked.value) for column in asked.value.columns)
    assert names(read(text, names=answer)) == TWO


CLASSES = "Name,Form,Set\nAda,7A,Top\nBen,7B,1.0\nCleo,7 b,\n"


@pytest.mark.parametrize(
    ("options", "field", "choices"),
    [
        ({"class_name": "8C"}, "class", ("7A", "7B", "7 b")),
        ({"names": "Pupil"}, "names", ()),
        ({"level_column": "Set"}, "levels", ("Top", "1.0")),
        ({"levels": {"red": "easy"}}, "level_column", ()),
        ({"tab": "7B"}, "tab", ()),
    ],
)
def test_an_answer_that_does_not_fit_offers_those_that_do(options, field, choices):
    with pytest.raises(RosterQuestion, match="--" + field.replace("_", "-")) as asked:
        read(CLASSES, **options)
    assert (asked.value.field, asked.value.choices) == (field, choices)


def test_a_schools_own_levels_and_classes():
    pupils = read(CLASSES, levels={"top": "hard", "1": "easy"}).pupils
    assert [(p.class_name, p.level) for p in pupils] == [
        ("7A", "hard"),
        ("7B", "easy"),
        ("7 b", None),
    ]
    assert names(read(CLASSES, class_name="7b")) == ["Ben", "Cleo"]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Lerngruppe\nAda,7A\nBen,7B",
        "Class 7A\nAda\n\nClass 7B\nBen",
        "7A,7B\nAda,Ben",
        "Ada,7A\nBen,7B",
        "Name\nBen",
    ],
)
def test_a_class_is_found_wherever_it_stands(text):
    assert [(p.name, p.class_name) for p in read(text, class_name="7B").pupils] == [("Ben", "7B")]


def test_an_ability_group_is_not_taken_for_the_class():
    assert read("Name,Group\nAda,Low").pupils[0].class_name == ""


def test_a_tab_is_picked_by_its_name_or_its_class(tmp_path):
    book = openpyxl.Workbook()
    for title, name in (("7A", "Ada"), ("7B", "Ben")):
        book.create_sheet(title).append(["Name"])
        book[title].append([name])
    book.save(path := tmp_path / "school.xlsx")
    for options in ({"tab": "7b"}, {"class_name": "7B"}):
        assert [(p.name, p.class_name) for p in read(path, **options).pupils] == [("Ben", "7B")]
    with pytest.raises(RosterQuestion, match="--tab one of '7A', '7B'"):
        read(path, class_name="8C")


def test_a_word_file_without_a_table(tmp_path):
    document = docx.Document()
    for line in ("Class list", *TWO):
        document.add_paragraph(line)
    document.save(tmp_path / "class.docx")
    assert names(read(tmp_path / "class.docx")) == TWO


def test_hidden_rows_are_counted():
    assert read(SAMPLES / "filtered.xlsx").hidden == 2


def test_a_merged_class_holds_for_its_rows_and_what_is_hidden_does_not_count(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.active
    rows = [["Class", "Name", "Preferred name"], ["7A", "Ada"], ["7B", "Ben"], [None, "Cleo", "X"]]
    for row in rows:
        sheet.append(row)
    sheet.merge_cells("A3:A4")
    sheet.row_dimensions[3].hidden = sheet.column_dimensions["C"].hidden = True
    book.create_sheet("Old").append(["Name"])
    book["Old"].sheet_state = "hidden"
    book.save(tmp_path / "class.xlsx")
    pupils = read(tmp_path / "class.xlsx").pupils
    assert [(p.name, p.class_name) for p in pupils] == [("Ada", "7A"), ("Cleo", "7B")]


def test_pasted_text_reads_like_its_file():
    assert read_roster(CLASSES.replace(",", "\t")) == read(CLASSES)


def test_a_named_encoding_beats_the_guess():
    assert names(read("Ayşe Yılmaz\nOğuz", "cp1254", encoding="cp1254")) == ["Ayşe Yılmaz", "Oğuz"]
