"""Files inside files, and formats that are named and not read."""

import io
import zipfile
from email.message import EmailMessage

import docx
import pytest
from samples import EIGHT, SHY, SIX, SIX_ANSWER, spelt
from saved_grids import FORMATS, saved, squares, web_page, word

from publisher.errors import BitpressError
from publisher.reading.manuscript import manuscript_from
from publisher.reading.pieces import Skipped

OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def mail(text, files, html=None):
    message = EmailMessage()
    message.set_content(text)
    if html:
        message.add_alternative(html, subtype="html")
    for name, content in files.items():
        if isinstance(content, EmailMessage):
            message.add_attachment(content, filename=name)
        else:
            message.add_attachment(content, "application", "octet-stream", filename=name)
    return message


def found(data, name="a"):
    entries = manuscript_from(data, name).entries
    return [(entry.place, entry.fault.key if entry.fault else entry.grid.rows) for entry in entries]


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_every_file_in_a_zip_is_judged_or_listed(method):
    files = {
        "10.docx": FORMATS["docx"](squares(EIGHT)),
        "9.txt": spelt(SIX, "OX-"),
        "answers.csv": spelt(SIX_ANSWER, between=","),
        "cut.xlsx": FORMATS["xlsx"](squares(SHY))[:900],
        "letter.txt": "Dear editor, here they are.",
        "old.rtf": r"{\rtf1 0.1.}",
        "tune.bin": bytes(range(256)),
        "~$10.docx": "lock",
    }
    data = zipped(files, method)
    assert found(data) == [
        ("9.txt, line 1", SIX),
        ("10.docx, table 1", EIGHT),
        ("cut.xlsx", "unreadable-file"),
        ("old.rtf", "unreadable-file"),
    ]
    entries, unjudged = manuscript_from(data, "a.zip")
    assert entries[0].answer.place == "answers.csv, line 1"
    assert [each[:2] for each in unjudged] == [
        (Skipped.ATTACHMENT, "letter.txt"),
        (Skipped.ATTACHMENT, "tune.bin"),
    ]


def test_a_mail_is_read_as_it_shows_with_what_it_forwards():
    inner = mail(f"Für März\n{spelt(SHY)}", {"more.zip": zipped({"c.txt": spelt(EIGHT)})})
    outer = mail(spelt(SIX_ANSWER), {"first.eml": inner}, web_page(squares(SIX)).decode())
    assert found(outer.as_bytes()) == [
        ("table 1", SIX),
        ("first.eml, line 2", SHY),
        ("first.eml, more.zip, c.txt, line 1", EIGHT),
    ]


@pytest.mark.parametrize(
    ("row", "grid"),
    [("<div>{}</div>", "{}<div><br></div>"), ("{}<br>\n", "<p>{}</p>"), ("{}\n", "<pre>{}</pre>")],
)
def test_rows_typed_in_a_web_page(row, grid):
    body = "".join(grid.format("".join(map(row.format, rows))) for rows in (SIX, SHY))
    assert [rows for _, rows in found(f"<html>{body}".encode())] == [SIX, SHY]


def test_a_sheet_saved_as_a_web_page_may_hold_several_grids():
    def cells(row):
        return "".join(f"<td class=a>{held.strip('.')}</td>" for held in row)

    rows = "".join(f"<tr><td>{cells(a)}<td>{cells(b)}" for a, b in zip(SIX, SHY, strict=True))
    page = (
        '<html><meta name=ProgId content="Excel.Sheet"><style><!-- .a {border: .5pt solid} -->'
        f"</style><table><tr><td colspan=14 style='mso-ignore:colspan'>Two puzzles{rows}</table>"
    )
    assert found(page.encode(), "a.xls") == [("table 1, B2:G7", SIX), ("table 1, I2:N7", SHY)]


@pytest.mark.parametrize(
    "kind",
    [
        b"vnd.openxmlformats-officedocument.wordprocessingml.template.main",
        b"vnd.ms-word.document.macroEnabled.main",
        b"vnd.ms-word.template.macroEnabledTemplate.main",
    ],
)
def test_word_templates_and_macros(kind):
    usual = b"vnd.openxmlformats-officedocument.wordprocessingml.document.main"
    archive = zipfile.ZipFile(io.BytesIO(FORMATS["docx"](squares(SIX))))
    parts = {name: archive.read(name).replace(usual, kind) for name in archive.namelist()}
    assert found(zipped(parts)) == [("table 1", SIX)]


def test_a_workbook_embedded_in_word():
    document = word(squares(SIX))
    name = docx.opc.packuri.PackURI("/word/embeddings/Sheet1.xlsx")
    part = docx.opc.part.Part(name, "application/x", FORMATS["xlsx"](squares(EIGHT)))
    link = document.part.relate_to(part, docx.opc.constants.RELATIONSHIP_TYPE.PACKAGE)
    xml = (
        f'<w:object {docx.oxml.ns.nsdecls("w", "r")}><OLEObject r:id="{link}" '
        'xmlns="urn:schemas-microsoft-com:office:office"/></w:object>'
    )
    document.add_paragraph().add_run().element.append(docx.oxml.parse_xml(xml))
    assert found(saved(document)) == [("table 1", SIX), ("Sheet1.xlsx, Sheet, B3:I10", EIGHT)]


def test_a_table_is_found_by_the_words_before_it():
    document = word(squares(SIX))
    document.add_paragraph("Here is one more, " * 5 + "which I made on the train.")
    document.element.body.append(word(squares(EIGHT)).tables[0]._tbl)
    first, second = manuscript_from(saved(document), "a").entries
    assert first.landmark == "Puzzle 1"
    assert second.landmark.endswith("made on the train.") and len(second.landmark) < 65


def test_the_size_limit_is_for_all_that_is_unpacked():
    inner = zipped({"a.bin": b"\x00\x01" * 20_000_000})
    with pytest.raises(BitpressError, match=r"unpacked.*100 MB"):
        found(zipped({f"{n}.zip": zipped({"b.zip": inner}) for n in range(3)}))


def test_the_limit_on_nesting():
    data = spelt(SIX).encode()
    for depth in range(1, 6):
        data = zipped({"a": data})
        assert found(data)[0][1] == (SIX if depth <= 4 else "unreadable-file")


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (OLD_OFFICE + "WordDocument\0".encode("utf-16-le"), r"Word 97-2003.*\.docx"),
        (OLD_OFFICE + "__substg1.0_0037001F".encode("utf-16-le"), r"Outlook message.*\.eml"),
        (OLD_OFFICE + "EncryptedPackage\0".encode("utf-16-le"), "password"),
        (rb"{\rtf1\ansi 0.1.}", r"Rich Text.*\.docx"),
        (
            b'<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">'
            b"<Worksheet><Table/></Worksheet></Workbook>",
            r"Excel 2003 XML.*\.xlsx",
        ),
        (zipped({"xl/workbook.bin": ""}), r"\.xlsb.*\.xlsx"),
        (zipped({"ppt/presentation.xml": ""}), "PowerPoint.*PDF"),
        (zipped({"Index/Document.iwa": ""}), "Pages.*PDF"),
        (b"7z\xbc\xaf\x27\x1c", "archive.*Unpack"),
    ],
    ids=range(9),
)
def test_another_format_is_named_and_not_called_damaged(data, named):
    with pytest.raises(BitpressError, match=named) as refusal:
        found(data, "a.xls")
    assert "damaged" not in str(refusal.value)


def test_every_message_of_a_mailbox():
    start = b"From author@example.org Mon Jan  5 10:00:00 2026\n"
    data = b"".join(
        start + mail("See", {"a.txt": spelt(r).encode()}).as_bytes() for r in (SIX, SHY)
    )
    assert [rows for _, rows in found(data)] == [SIX, SHY]


def test_a_reader_that_fails_stops_no_other_file(monkeypatch):
    monkeypatch.setattr("publisher.reading.files.html.read", lambda text: [][0])
    with pytest.raises(BitpressError, match=r"a.html: Bitpress went wrong.*another format"):
        manuscript_from(b"<table>", "a.html")
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("a.html", "<table>")
        archive.writestr("b.txt", spelt(SIX))
    failed, sound = manuscript_from(file.getvalue(), "a.zip").entries
    assert "went wrong" in failed.fault and sound.grid.rows == SIX
