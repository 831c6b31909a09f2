"""Objects added to the end of a saved PDF, as an incremental update (ISO 32000, 7.5.6).

A class set has thousands of tags. As pikepdf's objects each would take 4 KB, and a fifth of the
job's time in all. As text they cost next to nothing.
"""

import struct
import zlib
from collections.abc import Mapping, Sequence
from itertools import accumulate

from pikepdf import Object

from publisher.document.packing import batched

_IN_A_STREAM = 200  # objects
_ENTRY = struct.Struct(">BIH")  # 1 and an offset in the file, or 2, a stream and a place in it


def updated(pdf: bytes, trailer: Object, objects: Mapping[int, str]) -> bytes:
    """`objects` are in PDF's syntax, by number. They are new, or replace those of the file."""
    file, entries = bytearray(pdf), dict[int, bytes]()
    number = max(int(trailer.Size), max(objects) + 1)
    for numbers in batched(sorted(objects), _IN_A_STREAM):
        entries |= {each: _ENTRY.pack(2, number, place) for place, each in enumerate(numbers)}
        entries[number] = _ENTRY.pack(1, len(file), 0)
        file += _object_stream(number, numbers, [objects[each] for each in numbers])
        number += 1

    start, previous = len(file), int(pdf.rpartition(b"startxref")[2].split()[0])
    entries[number] = _ENTRY.pack(1, start, 0)
    listed = sorted(entries)
    firsts = [each for each in listed if each - 1 not in entries]
    lasts = [each for each in listed if each + 1 not in entries]
    index = " ".join(f"{a} {b - a + 1}" for a, b in zip(firsts, lasts, strict=True))
    keys = f"/Type/XRef/W[1 4 2]/Size {number + 1}/Index[{index}]/Prev {previous}"
    for key in ("/Root", "/Info", "/ID"):
        keys += f"{key} {trailer[key].unparse().decode('latin-1')}" if key in trailer else ""
    file += _stream(number, keys, b"".join(entries[each] for each in listed))
    return bytes(file + b"startxref\n%d\n%%%%EOF\n" % start)


def _object_stream(number: int, numbers: Sequence[int], texts: list[str]) -> bytes:
    offsets = accumulate((len(text) + 1 for text in texts), initial=0)
    index = " ".join(f"{each} {offset}" for each, offset in zip(numbers, offsets, strict=False))
    keys = f"/Type/ObjStm/N {len(texts)}/First {len(index) + 1}"
    return _stream(number, keys, "\n".join([index, *texts]).encode("ascii"))


def _stream(number: int, keys: str, content: bytes) -> bytes:
    packed = zlib.compress(content)
    head = f"{number} 0 obj\n<<{keys}/Filter/FlateDecode/Length {len(packed)}>>\nstream\n"
    return head.encode("latin-1") + packed + b"\nendstream\nendobj\n"
