"""The look of a publication, as one value: its words, layout, theme and fonts."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from publisher.document.fonts import Fonts
from publisher.document.picture import GridStyle
from publisher.document.theme import Theme, load_theme
from publisher.language.catalogue import Words
from publisher.layout import Layout


@dataclass(frozen=True, eq=False)
class HouseStyle:
    """Templates may link to the files in the layout and in `folder`, which is the recipe's."""

    words: Words = field(default_factory=Words)
    layout: Layout = field(default_factory=Layout)
    theme: Theme = field(default_factory=load_theme)
    folder: Path | None = None

    @classmethod
    def of(cls, settings: object) -> Self:
        """From any job's settings. Those that the job does not have keep their defaults."""
        layout, recipe = (
            Layout(getattr(settings, "layout", None)),
            getattr(settings, "recipe", None),
        )
        lang, symbols = getattr(settings, "lang", "en"), getattr(settings, "symbols", "digits")
        theme = load_theme(getattr(settings, "theme", None), layout)
        return cls(Words(lang, symbols, layout), layout, theme, recipe and recipe.parent)

    @cached_property
    def fonts(self) -> Fonts:
        return Fonts(self.theme.grid, self.theme.text, self.layout)

    def grid(
        self, symbols: str | None = None, tint: bool = True, smallest_type: float = 7
    ) -> GridStyle:
        return GridStyle(symbols or self.words.symbols, tint, smallest_type, self.fonts.grid)

    def in_language(self, lang: str) -> Self:
        if lang == self.words.lang:
            return self
        return replace(self, words=Words(lang, self.words.symbols, self.layout))
