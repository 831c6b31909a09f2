"""Settings into a manifest and back, so that a later job can take them over."""

from collections.abc import Collection, Mapping
from os.path import normpath, relpath
from pathlib import Path
from typing import Any

from publisher.errors import BitpressError
from publisher.messages import Option
from publisher.paths import refuse_if_outside
from publisher.settings.model import Field, Settings, fields_of


def remember(settings: Settings, keys: Collection[str], folder: Path) -> dict[str, Any]:
    """Those that were stated. Paths start from the manifest's `folder`, so both may be moved."""

    def plain(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return list(map(plain, value))
        if isinstance(value, Path):
            path, start = value.resolve(), folder.resolve()
            return Path(relpath(path, start) if path.drive == start.drive else path).as_posix()
        return value

    return {
        key: plain(getattr(settings, field.name))
        for key, field in fields_of(type(settings)).items()
        if key in keys and field.name in settings.stated
    }


def recall(
    model: type[Settings],
    keys: Collection[str],
    stated: Collection[str],
    remembered: Mapping[str, Any],
    manifest: Path,
) -> dict[str, Any]:
    """The remembered values of these keys by field name, but for those that are `stated` anew."""
    return {
        field.name: _parsed(field, remembered[key], manifest)
        for key, field in fields_of(model).items()
        if key in keys and remembered.get(key) is not None and field.name not in stated
    }


def _parsed(field: Field, value: Any, manifest: Path) -> Any:
    def parse(one: Any) -> Any:
        if field.kind.control == "file":
            refuse_if_outside(one := Path(normpath(manifest.resolve().parent / str(one))))
        return field.kind.parse(one)

    try:
        return list(map(parse, value)) if field.many and isinstance(value, list) else parse(value)
    except BitpressError as error:
        raise BitpressError(
            f"The set {manifest} was made with ",
            Option(field.key),
            ", which must be given again: ",
            error,
        ) from error
