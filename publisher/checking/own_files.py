"""The marks by which a report, a letter or a walkthrough is known to be ours."""

from contextlib import suppress
from io import BytesIO
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from publisher.document.model import Document

KIND = "/BitpressKind"  # a key among a PDF's properties
_PAGE_MARK = b"<style>\n/* The report, on paper and on screen."  # how report.css starts


def marked_pdf(document: "Document", kind: Literal["report", "letter", "steps"]) -> bytes:
    from publisher.writing.pdf import to_pdf

    def mark(pdf: Any) -> None:
        pdf.docinfo[KIND] = kind

    return to_pdf(document, finish=mark).pdf


def is_report(content: bytes) -> bool:
    return is_report_page(content) or KIND in properties(content)


def is_report_page(content: bytes) -> bool:
    return _PAGE_MARK in content[:5000]


def is_same_kind(new: bytes, old: bytes) -> bool:
    """Of two PDFs. Before 2.0, the title was the only property; other programs add their name."""
    before, now = properties(old), properties(new)
    return before.get(KIND) == now[KIND] or before == {"/Title": now["/Title"]}


def properties(content: bytes) -> dict[str, str]:
    """Empty for a file that is no PDF."""
    import pikepdf

    with suppress(pikepdf.PdfError, pikepdf.PasswordError), pikepdf.open(BytesIO(content)) as pdf:
        return {key: str(value) for key, value in pdf.docinfo.items()}
    return {}
