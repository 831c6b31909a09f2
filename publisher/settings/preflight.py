"""Which printer a book is for."""

from typing import Annotated, Literal

from publisher.printers.profiles import Stock, printer_named, profiles
from publisher.settings.kinds import Count, File, Kind, Length, Paper, word
from publisher.settings.model import COMMAND_ONLY, REQUIRED, Settings, setting

_PRINTER = Kind(lambda name: printer_named(word(name)).name, "NAME", choices=lambda: [*profiles()])


class PrinterSettings(Settings, group="Printer"):
    printer: Annotated[str, _PRINTER] = setting("home", "Who prints it.")
    stock: Stock = setting("white", "The colour of the paper.")


class PreflightSettings(PrinterSettings):
    file: File = setting(REQUIRED, "The PDF of an interior or a cover.", positional=True)
    trim: Paper | None = setting(None, "The trim that it must have.", usual="its own")
    pages: Count | None = setting(None, "For a cover: the book's pages, which give the spine.")
    spine: Length | None = setting(None, "For a cover: the spine's width.", usual="by the pages")
    format: Literal["text", "jsonl"] = setting("text", "How to report.", doors=COMMAND_ONLY)
