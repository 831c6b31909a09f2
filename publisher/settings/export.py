from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from publisher.settings.edition import LOWER, Count, EditionSettings, Length, Whole
from publisher.settings.recipe import read_settings

PictureFormat = Annotated[Literal["svg", "png", "pdf"], LOWER]
Dpi = Annotated[Whole, Field(ge=36, le=2400)]


class ExportSettings(EditionSettings):
    file: Path
    format: PictureFormat = "svg"
    dpi: Dpi = 300
    width: Length | None = None
    tint: bool = True
    first_number: Count = 1


def read_export(source: Path, options: Mapping[str, Any] | None = None) -> ExportSettings:
    return read_settings(ExportSettings, None, {**(options or {}), "file": source})
