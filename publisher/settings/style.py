"""How pages look and speak."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from publisher.errors import BitpressError
from publisher.layout import Layout
from publisher.messages import Advice, Message, Option
from publisher.paths import BUILT_IN
from publisher.settings.kinds import Existing, HexColour, Kind, parse_path, refused, text, word
from publisher.settings.model import Settings, setting

if TYPE_CHECKING:
    from publisher.language.catalogue import Words

Symbols = Literal["digits", "xo", "circles", "sun-moon", "pictures"]


def _languages() -> list[str]:
    return sorted(folder.name for folder in (BUILT_IN / "languages").iterdir())


def _layout(value: Any) -> Path:
    Layout(folder := parse_path(value))  # refuses a folder that does not exist
    return folder


def _font(value: Any) -> Path:
    if not (path := parse_path(value)).is_file():
        raise BitpressError(
            f"There is no font file {path}. Give the file, such as fonts/Lato-Regular.ttf, and "
            "not the font's name."
        )
    return path


def _symbol_name(value: Any) -> str:
    forms = [form.strip() for form in text(value, 100).split("/")]
    if len(forms) != 2 or not all(forms):
        raise refused(value, 'Name one and many, as "a cat/cats"')
    return "/".join(forms)


FontFile = Annotated[Path, Kind(_font, "FILE", "file")]
SymbolName = Annotated[str, Kind(_symbol_name)]
Language = Annotated[str, Kind(word, "CODE", choices=_languages)]


class StyleSettings(Settings, group="Look"):
    symbols: Symbols = setting(
        "digits", "What the grids hold. O and the sun stand for 0; X and the moon for 1."
    )
    symbol_pictures: list[Existing] = setting(
        [], "Two pictures of your own, for 0 and for 1, when the symbols are `pictures`."
    )
    symbol_names: list[SymbolName] = setting(
        [], 'What the rules call those two pictures: "a cat/cats" and "a dog/dogs".'
    )
    lang: Language = setting("en", "The language of the pages.", label="Language")
    layout: Annotated[Path, Kind(_layout, "DIR", "file")] | None = setting(
        None, Message("A folder with templates of your own.", Advice(" See `bitpress new layout`."))
    )
    logo: Existing | None = setting(None, "Your logo, as a PNG, JPEG, SVG or PDF file.")
    font: FontFile | None = setting(
        None,
        "A .ttf or .otf file for the text and the grids. Keep its bold in the same folder.",
        usual="the theme's",
    )
    heading_font: FontFile | None = setting(
        None, "A .ttf or .otf file for titles and headings.", usual="the same as for the text"
    )
    accent: HexColour | None = setting(
        None,
        "A colour for headings and rules. A grey press prints its grey.",
        label="Accent colour",
    )

    def check(self) -> None:
        if self._has_pictures() and len(self.symbol_pictures) != 2:
            raise BitpressError(
                "Give two ", Option("symbol_pictures"), ": the one for 0, then the one for 1."
            )
        if self._has_pictures() and len(self.symbol_names) != 2:
            raise BitpressError(
                "The rules need words for the pictures. Give two ",
                Option("symbol_names"),
                ', such as "a cat/cats" and "a dog/dogs".',
            )

    def unused(self) -> Iterator[tuple[str, str]]:
        if not self._has_pictures():
            for key in ("symbol_pictures", "symbol_names"):
                yield key, Message("without ", Option("symbols", "pictures"))

    def _has_pictures(self) -> bool:
        return any(each.symbols == "pictures" for each in (self, *getattr(self, "sections", ())))

    def words(self) -> "Words":
        from publisher.language.catalogue import Words

        return Words(self.lang, self.symbols, Layout(self.layout))
