import openpyxl
import pytest

from publisher.errors import BitpressError, BitpressWarning
from publisher.reading.rosters.roster import read_roster

TWO = ["Zoë Müller", "Ben King"]


@pytest.fixture
def read(tmp_path):
    def read(content, encoding="utf-8", name="class.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return read_roster(path)

    return read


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
        "sep=;\nName;Age\nZoë Müller;9\nName;Age\nBen King;8\n2 pupils\n",
    ],
)
def test_the_same_two_pupils_however_they_are_listed(read, text):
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
    ],
)
def test_one_name_a_line_is_kept_as_typed(read, listed):
    assert names(read("\n".join(listed), name="class.txt")) == listed


def test_a_particle_stands_between_first_and_last_name(read):
    expected = ["Anna van der Berg", "Daan Smit"]
    headed = "Achternaam;Tussenvoegsel;Roepnaam\nBerg;van der;Anna\nSmit;;Daan"
    assert names(read(headed)) == names(read("Anna;van der;Berg\nDaan;;Smit")) == expected


def test_a_last_name_that_reads_like_a_heading_is_a_name(read):
    assert names(read("Anna;Li\nJulia;Child\nBen;King")) == ["Anna Li", "Julia Child", "Ben King"]


def test_a_pupil_with_one_name_or_a_number_is_kept(read):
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
@pytest.mark.filterwarnings("ignore:.*not saved as Unicode")
def test_accents_survive_the_usual_encodings(read, listed, encodings):
    for encoding in encodings.split():
        assert names(read(listed.replace("/", "\r\n"), encoding)) == listed.split("/"), encoding


def test_a_guessed_encoding_is_told(read):
    with pytest.warns(BitpressWarning, match="read as cp1252: Zoë.*--encoding"):
        read("Anna\nZoë", "cp1252")


def test_rows_levels_and_sizes(read):
    roster = read("Groep 6\n\nNaam;Niveau;Size\nZoë;Moeilijk;8\nBen;;\nAl;EASY;6 x 8\nTotaal;3")
    assert [(p.row, p.level, p.size) for p in roster.pupils] == [
        (4, "hard", (8, 8)),
        (5, None, None),
        (6, "easy", (6, 8)),
    ]
    assert roster.skipped == (1, 7)


def test_a_level_column_is_known_without_a_header(read):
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
        roster = read_roster(tmp_path / "class.xlsx")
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
    assert names(read_roster(tmp_path / "class.ods")) == TWO


@pytest.mark.parametrize(
    ("text", "warning", "count"),
    [
        ("The Owls\n\nAnna\nBen\nChloé\n", "Row 1 .* stands apart", 4),
        ("Anna van der Berg;\nBen King;hard\nAl Roy;easy\n", "Row 1 .* stands apart", 3),
        ("Name,Level\nAnna,easy\n,hard\n", "Row 3 .* has no name", 1),
    ],
)
def test_a_doubtful_row_is_named(read, text, warning, count):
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
        ("Anna, Ben, Chloé, Daan", "All its names stand in row 1"),
        ("Name,Name\nAnna,Ben\n", "two columns headed"),
        ("Anna\n" + "B" * 200, "Row 2: the name has 200 characters"),
        ('{"pupils": ["Anna"]}', "not a list of names"),
        (b"%PDF-1.7\n", "document"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", "neither text nor|not a list"),
    ],
)
def test_an_unusable_roster_names_the_file_and_the_cause(read, content, cause):
    with pytest.raises(BitpressError, match=rf"class\.csv: .*({cause})"):
        read(content)


def test_a_pupil_may_be_called_date(read):
    assert names(read("Last name,First name\nDate,Kimiko\n")) == ["Kimiko Date"]


def test_a_column_of_school_years_is_no_level(read):
    with pytest.warns(BitpressWarning, match="Niveau holds no puzzle levels"):
        roster = read("Nom;Prénom;Niveau\nMüller;Zoë;CM1\nKing;Ben;CM2\n")
    assert [(pupil.name, pupil.level) for pupil in roster.pupils] == [(name, None) for name in TWO]
