"""The zipped packages of Word and Excel."""

import io
import posixpath
import re
import zipfile
from xml.etree.ElementTree import fromstring

RELATIONSHIP = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/main}"

_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")


def ordinary(data: bytes) -> io.BytesIO:
    """With the usual names in its XML, if it was saved as "Strict Open XML"."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    if not _STRICT.search(archive.read("_rels/.rels")):
        return io.BytesIO(data)
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as renamed:
        for name in dict.fromkeys(archive.namelist()):
            part = archive.read(name)
            if name.endswith((".xml", ".rels")):
                part = _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", part)
            renamed.writestr(name, part)
    return copy


def related(archive: zipfile.ZipFile, part: str) -> dict[str | None, str]:
    """The parts that a part refers to, by id. The package itself is the part ""."""
    folder, name = posixpath.split(part)
    names, index = set(archive.namelist()), posixpath.join(folder, "_rels", f"{name}.rels")
    links = list(fromstring(archive.read(index))) if index in names else []
    paths = {
        link.get("Id"): posixpath.normpath(posixpath.join("/", folder, link.get("Target", "")))[1:]
        for link in links
    }
    return {id: path for id, path in paths.items() if path in names}
