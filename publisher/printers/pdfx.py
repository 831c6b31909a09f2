"""What PDF/X asks of a file as a whole. Its colours and transparency are judged page by page."""

from collections.abc import Iterator
from typing import Any

import pikepdf
from pikepdf import Array, Dictionary, Name, Stream

from publisher.document.measures import Box
from publisher.printers.fault import PrintFault

_CURE = "Export it as PDF/X-1a:2001."
# We write X-1a and accept both. X-3 also allows colours that come with a profile.
_X1A, _X3 = "PDF/X-1a:2001", "PDF/X-3:2002"


def allows_profiles(pdf: pikepdf.Pdf) -> bool:
    return _standard(pdf) == _X3


def pdfx_faults(pdf: pikepdf.Pdf) -> Iterator[PrintFault]:
    if pdf.pdf_version > "1.3":
        yield PrintFault("pdfx-version", f"The file is PDF {pdf.pdf_version}, and not 1.3. {_CURE}")
    if _standard(pdf) not in (_X1A, _X3):
        yield PrintFault("pdfx-id", f"The file does not say that it is {_X1A} or {_X3}. {_CURE}")
    elif lacking := _lacking_facts(pdf):
        yield PrintFault("pdfx-id", f"The file does not state its {', '.join(lacking)}. {_CURE}")
    if not any(map(_is_intent, pdf.Root.get("/OutputIntents", Array()))):
        yield PrintFault("pdfx-intent", f"No output intent names the printing condition. {_CURE}")
    for number, page in enumerate(pdf.pages, 1):
        if not _has_sound_boxes(page):
            text = f"There must be a trim box or an art box, within the bleed and the page. {_CURE}"
            yield PrintFault("pdfx-boxes", text, (number,))
    for feature in sorted({feature for held in pdf.objects for feature in _forbidden(held)}):
        yield PrintFault("pdfx-content", f"The file has {feature}, which PDF/X forbids. {_CURE}")


def _standard(pdf: pikepdf.Pdf) -> str:
    return str(pdf.docinfo.get("/GTS_PDFXConformance") or pdf.docinfo.get("/GTS_PDFXVersion"))


def _lacking_facts(pdf: pikepdf.Pdf) -> list[str]:
    info = pdf.docinfo
    stated = {
        "PDF/X version": "/GTS_PDFXVersion" in info,
        "title": bool(str(info.get("/Title", ""))),
        "dates": "/CreationDate" in info and "/ModDate" in info,
        "trapping": str(info.get("/Trapped")) in ("/True", "/False"),
        "file identifier": "/ID" in pdf.trailer,
    }
    return [fact for fact, present in stated.items() if not present]


def _is_intent(intent: Any) -> bool:
    """A registered condition needs no profile."""
    described = "/DestOutputProfile" in intent or "/RegistryName" in intent
    return intent.get("/S") == "/GTS_PDFX" and "/OutputConditionIdentifier" in intent and described


def _has_sound_boxes(page: pikepdf.Page) -> bool:
    trims = [page.obj[key] for key in ("/TrimBox", "/ArtBox") if key in page.obj]
    if len(trims) != 1:
        return False
    boxes: list[Any] = [page.mediabox, page.bleedbox, trims[0]]
    media, bleed, trim = (Box(*map(float, box)) for box in boxes)
    return media.holds(bleed) and bleed.holds(trim)


def _forbidden(held: Any) -> Iterator[str]:
    if not isinstance(held, Dictionary | Stream):
        return
    opening = held.get("/OpenAction")
    if "/AA" in held or "/JS" in held or isinstance(opening, Dictionary):
        yield "actions or scripts"
    if "/JavaScript" in held.get("/Names", Dictionary()) and held.get("/Type") == "/Catalog":
        yield "actions or scripts"
    states = held.get("/Resources", Dictionary()).get("/ExtGState", Dictionary())
    for _, state in states.items():
        if "/TR" in state or state.get("/TR2", Name.Default) != Name.Default:
            yield "transfer curves"
    if isinstance(held, Stream):
        if any(name in repr(held.get("/Filter")) for name in ("LZW", "JBIG2", "JPX")):
            yield "LZW, JBIG2 or JPEG 2000 compression"
        if held.get("/Subtype") == "/OpenType":
            yield "a font embedded as OpenType"
        if held.get("/Subtype") == "/PS":
            yield "PostScript"
