"""A piece of work: its recipe, which says what is wanted, and its record of what was made.

7b.toml            the recipe, which the commands can use too
records/7b.json    its kind, what a recipe cannot hold, and the files that were made
output/7b/         those files
"""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from itertools import count
from os.path import relpath
from pathlib import Path
from threading import RLock
from typing import Any

from flask import Response

from publisher.errors import BitpressError
from publisher.files import write_files
from publisher.jobs.publication import OUTPUT, file_name
from publisher.paths import read_file
from publisher.settings.load import S, settings_from
from publisher.settings.recipe import Recipe, parse_recipe
from publisher.studio.answers import ChangedElsewhere, Json, action
from publisher.studio.kinds import KINDS, guess_kind
from publisher.studio.pupils import NOBODY, load_class
from publisher.studio.spelling import unicode_text

RECORDS = Path("records")
RECORD_VERSION = 1

WRITING = RLock()  # held from reading a work to saving it


class NotWork(BitpressError):
    """The TOML file is a house style, or none of ours."""


@dataclass(frozen=True)
class StudioWork:
    """The work at one moment. A user edits `text` (the recipe), `data` and `listed` (a class).

    `made` has an entry for each thing that was made: see made.py.
    """

    path: Path
    kind: str
    text: str
    data: Json = field(default_factory=dict)
    listed: Json = field(default_factory=NOBODY.copy)
    made: dict[str, Json] = field(default_factory=dict)

    @classmethod
    def load(cls, name: str | Path) -> "StudioWork":
        path = Path(name)
        if path.is_absolute() or ".." in path.parts:
            raise BitpressError(f"{path.name} lies outside the studio's folder.")
        if path.suffix.lower() != ".toml":
            raise BitpressError(f"{path.name} is not a recipe, whose name ends in .toml.")
        with WRITING:
            text, record = unicode_text(path), _read_record(record_path(path))
            kind = record.get("kind") or guess_kind(path.stem, parse_recipe(path, text).values)
            if kind is None:
                raise NotWork(f"{path} holds shared keys, and is no work of its own.")
            listed = load_class(path) if kind == "class" else NOBODY
        return cls(path, kind, text, record.get("data", {}), listed, record.get("made", {}))

    @cached_property
    def recipe(self) -> Recipe:
        return parse_recipe(self.path, self.text)

    @cached_property
    def revision(self) -> str:
        """It changes with all that a user can edit, in whichever tab or program."""
        return digest([self.path.resolve(), self.text, self.data, self.listed])

    @property
    def title(self) -> str:
        key, noun = KINDS[self.kind].name_key, KINDS[self.kind].noun
        name = self.recipe.values.get(key) if key else self.data.get("name")
        return str(name or self.recipe.values.get("title") or noun)

    @property
    def output(self) -> Path:
        """The folder for its files. Later volumes of a book use that of the first."""
        return Path(self.data.get("folder") or OUTPUT / self.path.with_suffix(""))

    def settings(self, model: type[S], **options: Any) -> S:
        kind = KINDS[self.kind]
        if kind.door == "key":
            return settings_from(model, self.recipe, options)
        return settings_from(model, None, {**self.recipe.values, **kind.always, **options})

    def file(self, ending: str) -> Path:
        """An output file. It keeps its name, so that a job finds what it made before."""
        return self.output / f"{self.path.stem}{ending}"

    def names(self, path: Path) -> str:
        """A file as this recipe must name it."""
        return Path(relpath(path, self.path.parent)).as_posix()

    def save_record(self) -> None:
        record = {
            "version": RECORD_VERSION,
            "kind": self.kind,
            "data": self.data,
            "made": self.made,
        }
        write_files({record_path(self.path): json.dumps(record, indent=1).encode()})


def begin_work(kind: str, name: str, text: str, data: Json, folder: Path = Path()) -> StudioWork:
    """Saves a new piece of work, under a name that nothing else has, or has had."""
    stem = file_name(name, kind)[:40].strip("-")
    with WRITING:
        paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.toml" for n in count(1))
        work = StudioWork(next(filter(_is_free, paths)), kind, text, data)
        work.save_record()
        write_files({work.path: text.encode()})
    return work


def _is_free(recipe: Path) -> bool:
    folders = recipe.parent, record_path(recipe).parent
    is_taken = any(path for folder in folders for path in folder.glob(f"{recipe.stem}.*"))
    return not (is_taken or (OUTPUT / recipe.with_suffix("")).exists())


def record_path(recipe: Path) -> Path:
    return RECORDS / recipe.with_suffix(".json")


def records_of(kind: str) -> Iterator[Json]:
    """Those that can be read. The first screen tells of the others."""
    for path in RECORDS.rglob("*.json"):
        with suppress(BitpressError):
            if (
                not path.name.endswith(".undo.json")
                and (found := _read_record(path))["kind"] == kind
            ):
                yield found


def digest(value: object) -> str:
    return sha256(json.dumps(value, default=str).encode()).hexdigest()[:24]


def as_shown(name: str, revision: str) -> StudioWork:
    """The work, provided that it is just as the page shows it."""
    work = StudioWork.load(name)
    if work.revision != revision:
        raise ChangedElsewhere
    return work


def work_action(path: str) -> Callable[[Callable[..., Json]], Callable[[], Response]]:
    """An action on the work that the request names, refused if the page shows another revision."""

    def decorate(function: Callable[..., Json]) -> Callable[[], Response]:
        def on_work(name: str, revision: str, **arguments: Any) -> Json:
            return function(as_shown(name, revision), **arguments)

        return action(path)(on_work)

    return decorate


def _read_record(path: Path) -> Json:
    if not path.exists():
        return {}
    try:
        record: Json = json.loads(read_file(path))
        if record["version"] > RECORD_VERSION:
            raise BitpressError(f"{path} is from a later Bitpress. Upgrade to open it.")
        KINDS[record["kind"]], record["data"].keys(), record["made"].keys()
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise BitpressError(
            f"{path} is not as the studio wrote it. Put it back from a backup, or delete it."
        ) from error
    return record
