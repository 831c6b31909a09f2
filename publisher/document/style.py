"""The look of a publication, as one value that travels with its documents."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from publisher.document.faces import Family, family_of
from publisher.document.fonts import Fonts
from publisher.document.picture import TINT, GridStyle
from publisher.document.shapes import ImageFile
from publisher.document.theme import Theme, load_theme
from publisher.document.unused import warn_of_unused
from publisher.errors import BitpressError, warn
from publisher.language.catalogue import Words
from publisher.layout import Layout
from publisher.messages import Option


@dataclass(frozen=True, eq=False)
class HouseStyle:
    """Templates may link to the files in the layout and in `folder`, which is the recipe's.

    `font` and `heading_font` are the user's own, which beat the theme's. `shade` is the grey of
    tints. `system_text` are texts, such as names, that may be set in the machine's fonts.
    """

    words: Words = field(default_factory=Words)
    layout: Layout = field(default_factory=Layout)
    theme: Theme = field(default_factory=load_theme)
    folder: Path | None = None
    logo: ImageFile | None = None
    font: Family | None = None
    heading_font: Family | None = None
    accent: str | None = None
    symbol_pictures: tuple[ImageFile, ...] = ()
    shade: float = TINT
    system_text: Sequence[str] = ()

    @classmethod
    def of(cls, settings: object) -> Self:
        """From any job's settings. Those that the job does not have keep their defaults."""

        def given(name: str) -> Any:
            return getattr(settings, name, None)

        layout, names = Layout(given("layout")), _names(given("symbol_names"))
        warn_of_unused(layout)
        return cls(
            Words(given("lang") or "en", given("symbols") or "digits", layout, names),
            layout,
            load_theme(given("theme"), layout),
            given("recipe") and given("recipe").parent,
            given("logo") and ImageFile.at(given("logo")),
            given("font") and _body_font(given("font")),
            given("heading_font") and family_of(given("heading_font")),
            given("accent"),
            tuple(map(ImageFile.at, given("symbol_pictures") or ())),
        )

    @cached_property
    def fonts(self) -> Fonts:
        text = self.font or self.theme.fonts["text"]
        heading = self.heading_font or self.font or self.theme.fonts.get("heading", text)
        return Fonts(self.font or self.theme.fonts["grid"], text, heading, self.layout)

    def grid(
        self, symbols: str | None = None, tint: bool = True, smallest_type: float = 7
    ) -> GridStyle:
        symbols = symbols or self.words.symbols
        if symbols == "pictures" and not self.symbol_pictures:
            raise BitpressError(
                "The symbols are pictures. Give the two in ", Option("symbol_pictures"), "."
            )
        font = self.fonts.grid
        return GridStyle(symbols, tint, smallest_type, font, self.symbol_pictures, self.shade)

    def in_language(self, lang: str) -> Self:
        if lang == self.words.lang:
            return self
        return replace(
            self, words=Words(lang, self.words.symbols, self.layout, self.words.pictures)
        )


def _body_font(path: Path) -> Family:
    family = family_of(path)
    for face in (family.regular, family.bold):
        if lacking := face.lacks(set("0123456789OX")):
            raise BitpressError(
                f"{face.path} has no {min(lacking)}, which grids need. Choose another ",
                Option("font"),
                ".",
            )
    if family.bold.digit_height < 0.55:
        warn(f"{family.bold.path.name} has only small digits, whose 0 and 1 read as o and i.")
    if not family.has_bold:
        warn(
            f"No bold of {path.name} was found, so nothing is printed in bold. Name the family's "
            "regular file in ",
            Option("font"),
            ", and put its bold file in the same folder.",
        )
    return family


def _names(names: Sequence[str] | None) -> dict[str, str]:
    """The catalogue's forms of "a cat/cats" and "a dog/dogs"."""
    forms: dict[str, str] = {}
    for key, name in zip(("zero", "one"), names or (), strict=False):
        one, many = (form.strip() for form in name.split("/"))
        forms |= {key: one.partition(" ")[2] or one, f"a_{key}": one, f"{key}s": many}
    return forms
