"""What is being checked, kept in the folder so that a restart loses nothing."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from publisher.errors import BitpressError
from publisher.files import write_files
from publisher.paths import refuse_if_outside

PATH = Path("checking.json")
VERSION = 1


@dataclass(frozen=True)
class CheckWork:
    """`edits` holds each edited puzzle's versions, the last one current, by its key.

    A version has `rows`, and `confirmed` once a picture's doubtful squares have been looked at.
    A key that starts with "typed" is of a grid that is in no file.
    """

    files: list[str] = field(default_factory=list)
    options: dict[str, Any] = field(default_factory=dict)
    edits: dict[str, list[dict[str, Any]]] = field(default_factory=dict)

    @classmethod
    def load(cls) -> "CheckWork":
        refuse_if_outside(PATH)
        if not PATH.exists():
            return cls()
        try:
            stored = json.loads(PATH.read_bytes())
            if stored.pop("version") > VERSION:
                raise BitpressError(f"{PATH} is from a later Bitpress. Upgrade to open it.")
            return cls(**stored)
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            raise BitpressError(
                f"{PATH} is not as the studio wrote it. Move it out of the folder."
            ) from error

    def save(self) -> None:
        self.load()  # never over a file that is somebody else's
        write_files({PATH: json.dumps({"version": VERSION} | asdict(self), indent=1).encode()})
