"""Finds what in a user's layout has no effect, such as a file that a later release renamed."""

from pathlib import Path

from publisher.errors import warn
from publisher.language.catalogue import unknown_keys
from publisher.layout import Layout
from publisher.messages import Advice
from publisher.paths import BUILT_IN, read_file

_SOURCES = (".html", ".css", ".js")
_IN_EVERY_DESIGN = ("themes/*/theme.css", "covers/*/design.html")
_CURE = "Move or delete it." + Advice(" `bitpress new layout` writes the files of today.")


def warn_of_unused(layout: Layout) -> None:
    """A file or a text is unused if Bitpress has none of that name, and no template names it."""
    if (own := layout.own) is None:
        return
    sources = {p: read_file(p).decode(errors="replace") for p in _sources(own)}
    named = "".join(sources.values())
    for path in sources:
        name = path.relative_to(own)
        is_ours = (BUILT_IN / name).exists() or any(map(name.match, _IN_EVERY_DESIGN))
        if not is_ours and not any(name.name in text for p, text in sources.items() if p != path):
            warn(f"{path} has no effect: no page uses a file of that name. ", _CURE)
    named += "".join(read_file(p).decode(errors="replace") for p in own.glob("themes/*/theme.toml"))
    for path in sorted(own.glob("languages/*/*.toml")):
        if keys := [key for key in unknown_keys(path) if key not in named]:
            warn(f"In {path}, this has no effect: {', '.join(keys)}. ", _CURE)


def _sources(own: Path) -> list[Path]:
    """Only in the folders that ours has, since a layout may share its folder with other work."""
    found = (p for ours in BUILT_IN.iterdir() for p in own.glob(f"{ours.name}/**/[!.]*"))
    return sorted(p for p in (*own.glob("base.*"), *found) if p.suffix in _SOURCES and p.is_file())
