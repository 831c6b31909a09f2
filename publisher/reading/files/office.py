"""The zipped packages of Word and Excel."""

import io
import posixpath
import re
import zipfile
from xml.etree.ElementTree import fromstring

RELATIONSHIP = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/main}"

_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_WORD_VARIANT = re.compile(
    rb"vnd\.ms-word\.\w+\.macroEnabled(?:Template)?\.main"
    rb"|vnd\.openxmlformats-officedocument\.wordprocessingml\.template\.main"
)
_WORD = b"vnd.openxmlformats-officedocument.wordprocessingml.document.main"


def ordinary(data: bytes) -> io.BytesIO:
    """A strict file, a template or one with macros, with the names that the libraries know."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    index = archive.read("_rels/.rels") + archive.read("[Content_Types].xml")
    if not (_STRICT.search(index) or _WORD_VARIANT.search(index)):
        return io.BytesIO(data)
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as renamed:
        for name in dict.fromkeys(archive.namelist()):
            part = archive.read(name)
            if name.endswith((".xml", ".rels")):
                part = _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", part)
                part = _WORD_VARIANT.sub(_WORD, part)
            renamed.writestr(name, part)
    return copy


def related(archive: zipfile.ZipFile, part: str) -> dict[str | None, str]:
    """The parts that a part refers to, by id."""
    folder, name = posixpath.split(part)
    names, index = set(archive.namelist()), f"{folder}/_rels/{name}.rels"
    links = list(fromstring(archive.read(index))) if index in names else []
    paths = {
        link.get("Id"): posixpath.normpath(posixpath.join("/", folder, link.get("Target", "")))[1:]
        for link in links
    }
    return {id: path for id, path in paths.items() if path in names}
