"""How the studio is started."""

from pathlib import Path
from typing import Annotated

from publisher.settings.kinds import Kind, parse_path, whole
from publisher.settings.model import COMMAND_ONLY, Settings, setting


class StudioSettings(Settings):
    folder: Annotated[Path, Kind(parse_path, "[FOLDER]", "file")] | None = setting(
        None, "Where your work is kept.", usual="this folder", positional=True
    )
    port: Annotated[int, whole(0, 65535)] | None = setting(
        None, "0 takes any free one.", usual="8765, or any if that is taken", doors=COMMAND_ONLY
    )
    browser: bool = setting(True, "Open the studio in your browser.", doors=COMMAND_ONLY)
