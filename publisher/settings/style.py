"""How pages look and speak."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from publisher.settings.kinds import Kind, parse_path, word
from publisher.settings.model import Settings, setting

if TYPE_CHECKING:
    from publisher.language.catalogue import Words

Symbols = Literal["digits", "xo", "circles"]


def _languages() -> list[str]:
    from publisher.layout import BUILT_IN

    return sorted(folder.name for folder in (BUILT_IN / "languages").iterdir())


def _layout(value: Any) -> Path:
    from publisher.layout import Layout

    Layout(folder := parse_path(value))
    return folder


Language = Annotated[str, Kind(word, "CODE", choices=_languages)]


class StyleSettings(Settings, group="Look"):
    symbols: Symbols = setting("digits", "What the grids hold. O stands for 0, and X for 1.")
    lang: Language = setting("en", "The language of the pages.", label="Language")
    layout: Annotated[Path, Kind(_layout, "DIR", "file")] | None = setting(
        None, "A folder with templates of your own; see `bitpress new layout`."
    )

    def words(self) -> "Words":
        from publisher.language.catalogue import Words
        from publisher.layout import Layout

        return Words(self.lang, self.symbols, Layout(self.layout))
