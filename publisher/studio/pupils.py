"""A class's pupils. They stay in memory, unless the teacher asks to keep them in a text file."""

import re
from pathlib import Path

from publisher.errors import BitpressError
from publisher.files import write_files
from publisher.logic.levels import GENERATED
from publisher.logic.spec import parse_size
from publisher.paths import read_file, refuse_if_outside
from publisher.reading.rosters.pupils import Pupil
from publisher.reading.rosters.roster import LONGEST_NAME
from publisher.settings.kinds import one_of
from publisher.studio.answers import Json

# The last three let a pupil's corrections and sheets be found again when the list changes.
_COLUMNS = ("name", "level", "size", "name_as_read", "level_as_read", "id")
NOBODY: Json = {"keep": False, "pupils": {}}

_in_memory: dict[Path, Json] = {}


def names_file(recipe: Path) -> Path:
    return recipe.with_suffix(".names.txt")


def load_class(recipe: Path) -> Json:
    """`pupils` are by id, in the list's order. `keep` says that they are in a file."""
    if not (path := names_file(recipe)).exists():
        return {"keep": False, "pupils": _in_memory.get(recipe.resolve(), {})}
    try:
        lines = read_file(path).decode("utf-8-sig").replace("\r", "").split("\n")[1:]
    except UnicodeDecodeError:
        raise BitpressError(f"{path} is no longer in UTF-8. Save it so, or delete it.") from None
    pupils = {}
    for number, line in enumerate(filter(None, lines)):
        pupil = {key: cell for key, cell in zip(_COLUMNS, line.split("\t"), strict=False) if cell}
        id = pupil.pop("id", None)
        pupils[id if id and id not in pupils else f"line-{number}"] = pupil
    return {"keep": True, "pupils": pupils}


def tidied(listed: Json) -> Json:
    """The class as its file would give it back: no empty cells, tabs or line breaks."""
    pupils = {
        id: {key: re.sub(r"[\t\r\n]", " ", row[key]) for key in _COLUMNS if row.get(key)}
        for id, row in listed["pupils"].items()
    }
    return {"keep": listed["keep"], "pupils": pupils}


def save_class(recipe: Path, listed: Json) -> None:
    refuse_if_outside(path := names_file(recipe))
    if listed["keep"]:
        rows = [[key.replace("_", " ").capitalize() for key in _COLUMNS]]
        for id, pupil in listed["pupils"].items():
            rows.append([(pupil | {"id": id}).get(key, "") for key in _COLUMNS])
        write_files({path: "".join("\t".join(row) + "\n" for row in rows).encode()})
        _in_memory.pop(recipe.resolve(), None)
    else:
        path.unlink(missing_ok=True)
        _in_memory[recipe.resolve()] = listed["pupils"]


def as_pupils(rows: Json) -> dict[str, Pupil]:
    """By id. A row without a name is nobody."""
    pupils = {
        id: Pupil(
            " ".join(row["name"].split()),
            number,
            one_of(GENERATED).parse(row["level"]) if row.get("level") else None,
            parse_size(row["size"]) if row.get("size") else None,
        )
        for number, (id, row) in enumerate(rows.items(), 1)
        if row.get("name", "").strip()
    }
    for pupil in pupils.values():
        if len(pupil.name) > LONGEST_NAME:
            text = f"The name of pupil {pupil.row} has over {LONGEST_NAME} characters. Shorten it."
            raise BitpressError(text, field="roster")
    return pupils
