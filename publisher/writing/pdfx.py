"""A file of ours as PDF/X-1a:2001. It must be in grey or CMYK, and be saved as VERSION."""

from io import BytesIO
from typing import Any

from fontTools.ttLib import TTFont
from pikepdf import Array, Dictionary, Name, Pdf, Stream

VERSION = "1.3"
_DATE = "D:20000101000000Z"  # the standard wants dates, and the same seed gives the same bytes


def to_pdfx(pdf: Pdf) -> None:
    info = pdf.docinfo
    info.GTS_PDFXVersion, info.GTS_PDFXConformance = "PDF/X-1:2001", "PDF/X-1a:2001"
    info.CreationDate = info.ModDate = _DATE
    info.Creator = info.Producer = "Bitpress"
    info.Trapped = Name("/False")
    intent = Dictionary(
        Type=Name.OutputIntent,
        S=Name.GTS_PDFX,
        OutputConditionIdentifier="CGATS TR 001",
        OutputCondition="SWOP, coated paper",
        RegistryName="http://www.color.org",
        Info="U.S. Web Coated (SWOP)",
    )
    pdf.Root.OutputIntents = Array([intent])
    _remove(pdf.Root, "/Lang", "/ViewerPreferences")
    for held in pdf.objects:
        if isinstance(held, Dictionary | Stream):
            _to_older_pdf(held)


def _to_older_pdf(held: Any) -> None:
    """Drops what PDF 1.3 lacks, where that changes nothing. Preflight reports the rest."""
    _remove(held, "/Group", "/Interpolate")
    resources = held.get("/Resources", Dictionary())
    for _, state in resources.get("/ExtGState", Dictionary()).items():
        _remove(state, *(key for key in ("/ca", "/CA") if state.get(key) == 1))
    _remove(resources.get("/ColorSpace", Dictionary()), "/lab-d50", "/lab-d65")  # WeasyPrint's
    if isinstance(held, Stream) and held.get("/Subtype") == "/OpenType":
        with TTFont(BytesIO(held.read_bytes())) as font:
            held.write(font.getTableData("CFF "))
        held.Subtype = Name.CIDFontType0C


def _remove(held: Any, *keys: str) -> None:
    for key in keys:
        if key in held:
            del held[key]
