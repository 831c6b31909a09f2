"""The notices of all that a download holds. An unknown licence or library stops the build."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from origins import Origin, origin_of

HERE = Path(__file__).resolve().parent
KNOWN = tomllib.loads((HERE / "licences.toml").read_text("utf-8"))
OPENING = """\
Bitpress holds the programs and libraries below, each under its own terms.

Those under the LGPL are separate files, which you may replace with your own builds.
The source of each is published by its makers, or by the system that packaged it, under the name
and version given here. The LGPL, the GPL and the Apache licence are at the end.

Bitpress is based in part on the work of the FreeType Team and of the Independent JPEG Group."""
# It comes with no text, and may be passed on with the programs that were built for it.
_NEEDS_NO_TEXT = "LicenseRef-Microsoft-Runtime"


def notices(files: Iterable[Path], libraries: Iterable[Path]) -> str:
    """`libraries` are the shared libraries, and `files` all the rest."""
    held: dict[Origin, dict[str, str | None]] = defaultdict(dict)
    held.update({origin_of(path): {} for path in files})
    for path in libraries:
        licence = library_licence(path)
        if licence == _NEEDS_NO_TEXT:
            origin = Origin("Microsoft Visual C++ runtime", "", ())
        else:
            origin = origin_of(path)
        held[origin][path.name] = licence
    origins = sorted(held, key=lambda origin: origin.name.lower())
    if faults := [fault for origin in origins for fault in _faults(origin, held[origin])]:
        raise SystemExit("\n".join(["No download is made. See packaging/licences.toml.", *faults]))
    sections = [_section(origin, held[origin]) for origin in origins]
    texts = [_text(path) for path in sorted(HERE.glob("licences/*.txt"))]
    return f"\n\n{'=' * 100}\n".join([OPENING, *sections, *texts]) + "\n"


def is_allowed(expression: str) -> bool:
    """Whether an SPDX expression leaves a choice that needs only allowed licences."""
    if inner := re.search(r"\(([^()]*)\)", expression):
        stand_in = KNOWN["allowed"][0] if is_allowed(inner[1]) else "refused"
        return is_allowed(expression.replace(inner[0], stand_in))
    choices = (set(choice.split(" AND ")) for choice in expression.split(" OR "))
    return any(choice <= set(KNOWN["allowed"]) for choice in choices)


def package_licence(origin: Origin) -> str | None:
    declared = [KNOWN["parts"][origin.name]] if origin.name in KNOWN["parts"] else origin.declared
    return next(filter(is_allowed, (KNOWN["spellings"].get(d, d) for d in declared)), None)


def library_licence(path: Path) -> str | None:
    # FFmpeg's licence depends on how it was built, and it may be inside another library.
    for stated in re.findall(rb"libav[a-z]+ license: ([ -~]+)", path.read_bytes()):
        if not stated.startswith(b"LGPL"):
            return f"FFmpeg's {stated.decode()}"
    stem = path.name.lower().removeprefix("lib").split(".")[0]
    name = re.sub(r"(-([0-9a-f]{8,}|\d+|x64))+$", "", stem)
    for licence, patterns in KNOWN["libraries"].items():
        if any(fnmatchcase(name, pattern) for pattern in patterns):
            return licence
    return None


def _faults(origin: Origin, libraries: dict[str, str | None]) -> Iterator[str]:
    if origin.declared and not package_licence(origin):
        yield f"{origin.name}: its licence is unknown or refused: {origin.declared[-1][:100]}"
    if not origin.declared and not libraries:
        yield f"{origin.name}: it states no licence."
    if not origin.texts and set(libraries.values()) != {_NEEDS_NO_TEXT}:
        yield f"{origin.name}: it came with no licence text."
    for name, licence in libraries.items():
        if not (licence and is_allowed(licence)):
            yield f"{name}, from {origin.name}: its licence is {licence or 'unknown'}."


def _section(origin: Origin, libraries: dict[str, str | None]) -> str:
    lines = [f"{origin.name} {origin.version}", package_licence(origin)]
    lines += [f"  {name}: {licence}" for name, licence in sorted(libraries.items())]
    heading = "\n".join(filter(None, [*lines, KNOWN["notes"].get(origin.name)]))
    return "\n\n".join([heading, *dict.fromkeys(map(_text, origin.texts))])


def _text(path: Path) -> str:
    return path.read_text("utf-8", errors="replace").strip("\n")
