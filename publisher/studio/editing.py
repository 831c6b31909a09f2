"""Changes to a recipe's text that leave its comments and its order alone."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date
from typing import Any

import tomlkit
from tomlkit.items import AoT, Item

from publisher.settings.model import Field, Settings, fields_of, section_fields
from publisher.settings.recipe import plain_key


def edited(text: str, model: type[Settings], changes: Iterable[Mapping[str, Any]]) -> str:
    """Each change has `at`: a key, or a table's name and index and perhaps a key in it.

    With `value` it sets that key (None removes it), or that table (None removes it, and the index
    after the last adds one). With `to` it moves that table.
    """
    known = section_fields(model) | fields_of(model)
    for change in changes:
        document = tomlkit.parse(text)
        key, *inside = change["at"]
        if not inside:
            _set(document, key, known.get(key), change["value"])
        else:
            inner = fields_of(known[key].table or Settings)
            _change_table(_tables(document, key), inner, inside, change)
        text = tomlkit.dumps(document)
    return text


def with_keys(text: str, model: type[Settings], keys: Mapping[str, Any]) -> str:
    """Sets keys at the top. None removes one."""
    return edited(text, model, ({"at": [key], "value": value} for key, value in keys.items()))


def _change_table(
    tables: AoT, fields: Mapping[str, Field], at: list[Any], change: Mapping[str, Any]
) -> None:
    index, *key = at
    if key:
        _set(tables[index], key[0], fields.get(key[0]), change["value"])
    elif "to" in change:
        tables.insert(change["to"], tables.pop(index))
    elif change["value"] is None:
        del tables[index]
    else:
        table = tomlkit.table()
        for name, value in change["value"].items():
            _set(table, name, fields.get(name), value)
        tables.append(table)


def _tables(document: tomlkit.TOMLDocument, key: str) -> AoT:
    """A lone [table] or an inline list is first rewritten as [[tables]]."""
    written = _as_written(document, key)
    if isinstance(held := document.get(written), AoT):
        return held
    tables = tomlkit.aot()
    for each in [held] if isinstance(held, dict) else held or []:
        tables.append(tomlkit.item(dict(each)))
    document.pop(written, None)
    document[written] = tables
    return tables


def _as_written(table: Mapping[str, Any], key: str) -> str:
    return next((written for written in table if plain_key(written) == key), key)


def _set(table: Any, key: str, field: Field | None, value: Any) -> None:
    written = _as_written(table, key)
    if value in (None, ""):
        table.pop(written, None)
    else:
        table[written] = _typed(value, field)


def _typed(value: Any, field: Field | None) -> Item | Any:
    """A form gives text. What is no number or date stays as typed, and is refused later."""
    if isinstance(value, list):
        return [_typed(each, field) for each in value]
    if not isinstance(value, str) or field is None:
        return value
    if field.kind.control == "date" or field.many:
        with suppress(ValueError):
            if date.fromisoformat(value).isoformat() == value:
                return date.fromisoformat(value)
    if field.kind.control in ("number", "choice") or field.key in ("size", "swapped"):
        with suppress(ValueError):
            return int(value)
    # TOML drops a line break that directly follows the opening quotes.
    value = value.replace("\r\n", "\n")
    return tomlkit.string(value, multiline="\n" in value and value[0] != "\n")
