"""What a book's recipe may say of its cover."""

from publisher.settings.kinds import Colour, Existing, Length, Text
from publisher.settings.model import Settings, setting


class CoverSettings(Settings, group="Cover"):
    cover: bool = setting(False, "Also write NAME.cover.pdf.")
    blurb: Text = setting("", "What the back cover says.")
    cover_picture: Existing | None = setting(None, "A picture for the front, at 300 dpi.")
    cover_colour: Colour | None = setting(None, "The cover's main colour.", usual="the theme's")
    spine: Length | None = setting(None, "The spine's width.", usual="worked out for kdp")
