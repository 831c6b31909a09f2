"""What a book's recipe may say of its cover."""

from collections.abc import Iterator
from typing import Annotated

from publisher.errors import BitpressError
from publisher.layout import Layout
from publisher.messages import Message, Option
from publisher.settings.kinds import Existing, HexColour, Kind, Length, Text, word
from publisher.settings.model import Settings, setting


def cover_designs(layout: Layout | None = None) -> list[str]:
    """The names of the folders in covers/ that hold a design.toml."""
    folders = (layout or Layout()).folders
    return sorted({p.parent.name for each in folders for p in each.glob("covers/*/design.toml")})


class CoverSettings(Settings, group="Cover"):
    cover: bool = setting(False, "Also write NAME.cover.pdf.")
    cover_design: Annotated[str, Kind(word, "NAME", choices=cover_designs)] | None = setting(
        None, "The look of the cover.", usual="one that suits the theme"
    )
    cover_facts: bool = setting(
        True, "Give the number of puzzles, their level and “large print”, unless the title does."
    )
    blurb: Text = setting("", "What the back cover says, in Markdown.")
    cover_picture: Existing | None = setting(
        None, "A picture for the front, at 300 dpi. The title is set over it."
    )
    cover_art: Existing | None = setting(
        None, "A designer's finished front or whole cover. Nothing is set over it."
    )
    cover_colour: HexColour | None = setting(
        None, "The cover's main colour.", usual="the design's, and another for each volume"
    )
    spine: Length | None = setting(None, "The spine's width.", usual="worked out for kdp and lulu")
    barcode: bool = setting(True, "Print the ISBN's barcode on the back.")
    listing: bool = setting(
        False, "Also write what a shop's page needs: NAME.front.jpg and NAME.sample.pdf."
    )

    def check(self) -> None:
        if self.cover_art and self.cover_picture:
            raise BitpressError(
                Option("cover_art"),
                " is a finished cover, and ",
                Option("cover_picture"),
                " gets a title. Keep one.",
                field="cover_picture",
            )
        known = cover_designs(Layout(getattr(self, "layout", None)))
        if self.cover_design and self.cover_design not in known:
            raise BitpressError(
                f"There is no cover design {self.cover_design!r}; use one of {', '.join(known)}.",
                field="cover_design",
            )

    def unused(self) -> Iterator[tuple[str, str]]:
        on_screen = getattr(self, "printer", "") == "screen"
        no_cover = Message("without ", Option("cover"))
        if on_screen or not self.cover:
            reason = "on a screen" if on_screen else no_cover
            yield from ((key, reason) for key in ("blurb", "spine", "barcode"))
        elif self.barcode and not getattr(self, "isbn", None):
            yield "barcode", Message("without ", Option("isbn"))
        if not (self.cover or self.listing or (on_screen and "cover" not in self.stated)):
            for key in (
                "cover_design",
                "cover_picture",
                "cover_art",
                "cover_colour",
                "cover_facts",
            ):
                yield key, no_cover
