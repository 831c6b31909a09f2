"""A recipe and the options that override it, into settings. All mistakes are reported at once."""

import os
from collections.abc import Iterable, Mapping
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from publisher.errors import BitpressError, warn
from publisher.messages import Option
from publisher.paths import refuse_if_outside
from publisher.settings.kinds import refused
from publisher.settings.model import (
    REQUIRED,
    Door,
    Field,
    Settings,
    all_fields,
    each_base,
    fields_of,
    section_fields,
)
from publisher.settings.names import name_for, reword

if TYPE_CHECKING:
    from publisher.settings.recipe import KeyPath, Recipe

S = TypeVar("S", bound=Settings)
MISSING = "This key is needed. Add it."


class Given(NamedTuple):
    """A value as the user gave it, and where: in a recipe, or else as an option."""

    value: Any
    at: "KeyPath"
    recipe: "Recipe | None" = None


class Mistake(NamedTuple):
    """`message` is `text` in the caller's words, after the option or the recipe's line and key."""

    at: "KeyPath"
    text: str
    message: str
    file: Path | None
    line: int


class BadSettings(BitpressError):
    def __init__(self, mistakes: Iterable[Mistake], recipe: Path | None) -> None:
        self.recipe = recipe
        self.mistakes = sorted(set(mistakes), key=lambda each: (each.line, each.message))
        told = [each.message for each in self.mistakes]
        if len(told) > 1:
            told.insert(0, f"There are {len(told)} things to mend:")
        keys = [key for key in self.mistakes[0].at if isinstance(key, str)]
        super().__init__("\n  ".join(told), field=keys[-1] if keys else None)

    def __reduce__(self) -> tuple[Any, ...]:
        return BadSettings, (self.mistakes, self.recipe)


def read_settings(
    model: type[S], recipe: Path | None, options: Mapping[str, Any], door: Door = "option"
) -> S:
    """An option beats a section's key, which beats the same key at the top of the recipe.

    Options that are None count as not given.
    """
    if recipe is None:
        return settings_from(model, None, options, door)
    from publisher.settings.recipe import read_recipe

    return settings_from(model, read_recipe(recipe, _encoding(options)), options, door)


def settings_from(
    model: type[S], recipe: "Recipe | None", options: Mapping[str, Any], door: Door = "option"
) -> S:
    known = all_fields(model)
    keys = {field.name: key for key, field in known.items()}
    options = {keys.get(name, name): value for name, value in options.items() if value is not None}
    asked = _given(options if recipe else model.without_recipe(options), (), None)
    for key in model.ignores:
        if asked.pop(key, None):
            warn(Option(key) if key in known else key, " has no effect on this job. Leave it out.")
    builder = _Builder(model, recipe, door, _encoding(options))
    given = _given(recipe.values, (), recipe) if recipe else {}
    settings = builder.job(given, asked)
    if settings is None or builder.mistakes:
        raise BadSettings(builder.mistakes, recipe.path if recipe else None)
    for key, reason in chain.from_iterable(each_base(settings, "unused")):
        if key in asked:
            warn(Option(key), " has no effect ", reason, ". Leave it out.")
    return settings  # type: ignore[return-value]


def _encoding(options: Mapping[str, Any]) -> str | None:
    return str(options.get("encoding") or "") or None


def _given(values: Mapping[str, Any], at: "KeyPath", recipe: "Recipe | None") -> dict[str, Given]:
    return {key: Given(value, (*at, key), recipe) for key, value in values.items()}


class _Builder:
    def __init__(
        self, model: type[Settings], recipe: "Recipe | None", door: Door, encoding: str | None
    ) -> None:
        self._model, self._recipe, self._door, self._encoding = model, recipe, door, encoding
        self._own, self._shared = fields_of(model), section_fields(model)
        self._inherited: dict[str, Given] = {}
        self._forced: dict[str, Given] = {}
        self.mistakes: list[Mistake] = []

    def job(self, written: dict[str, Given], asked: dict[str, Given]) -> Settings | None:
        written = self._extended(self._model, (written | asked).get("extends")) | written
        if "from" in asked:  # its puzzles replace the recipe's
            replaced = ("section", "size", "level", "count")
            written = {key: given for key, given in written.items() if key not in replaced}
        self._inherited = {key: given for key, given in written.items() if key in self._shared}
        self._forced = {key: given for key, given in asked.items() if key in self._shared}
        top = {
            k: v for k, v in (written | asked).items() if k in self._own or k not in self._shared
        }
        if self._shared and not ("section" in top and top["section"].value):
            top["section"] = Given([{}], ("section",), self._recipe)
        values = {key: value for key, value in self._model.defaults.items() if key in self._own}
        if self._recipe:
            values["recipe"] = self._recipe.path
        return self._build(self._model, top, Given(None, (), self._recipe), values)

    def _extended(self, model: type[Settings], link: Given | None) -> dict[str, Given]:
        """The keys of the file that `link` names, and of those that it extends in turn."""
        taken = {key for key, field in all_fields(model).items() if "key" in field.doors}
        found: dict[str, Given] = {}
        seen = [self._recipe.path.resolve()] if self._recipe else []
        while link and "extends" in taken:
            from publisher.settings.jobs import keys_of_all_jobs
            from publisher.settings.recipe import read_recipe

            try:
                path = self._parse(fields_of(model)["extends"], link.value, link.recipe)
                if path.resolve() in seen:
                    raise BitpressError(f"{path} extends itself, in the end. Take one out.")
                base = read_recipe(path, self._encoding)
            except BitpressError as error:
                self._note(link, error.message)
                break
            seen.append(path.resolve())
            keys = _given(base.values, (), base)
            link = keys.pop("extends", None)
            # A shared file may hold keys for other jobs. One that no job has is a mistake.
            others = keys_of_all_jobs() - (taken - set(model.ignores))
            found = {key: each for key, each in keys.items() if key not in others} | found
        return found

    def _build(
        self, model: type[Settings], given: dict[str, Given], whole: Given, values: dict[str, Any]
    ) -> Settings | None:
        """`whole` stands for the table or the job, and `values` are set already."""
        fields, before = fields_of(model), len(self.mistakes)
        stated = {fields[key].name: each for key, each in given.items() if key in fields}
        for key, each in given.items():
            field = fields.get(key)
            if field is None or (self._door_of(each) not in field.doors and len(each.at) == 1):
                self._note(each, self._unknown(key, model, each))
            else:
                try:
                    values[field.name] = self._value(field, each)
                except BitpressError as error:
                    self._note(each, error.message)
        for key, field in fields.items():
            if field.default is REQUIRED and key not in given:
                self._note(whole._replace(at=(*whole.at, key)), MISSING)
        if len(self.mistakes) > before:
            return None
        overridden = frozenset(name for name, each in stated.items() if each.recipe is None)
        settings = model(**values, stated=frozenset(stated), overridden=overridden)
        try:
            list(each_base(settings, "check"))
        except BitpressError as error:
            self._note(given.get(error.field or "", whole), error.message)
        return settings

    def _value(self, field: Field, given: Given) -> Any:
        value = given.value
        if field.table:
            return list(self._tables(field, field.table, given))
        if not field.many:
            return self._parse(field, value, given.recipe)
        single = isinstance(value, str | os.PathLike | Mapping) or not isinstance(value, Iterable)
        items = [value] if single else list(value)
        if field.kind.control != "file":  # a file's name may hold a comma
            parts = (item.split(",") if isinstance(item, str) else [item] for item in items)
            items = [part for each in parts for part in each if str(part).strip()]
        if not items and field.default != []:
            raise refused(value, "Name at least one")
        return [self._parse(field, item, given.recipe) for item in items]

    def _parse(self, field: Field, value: Any, recipe: "Recipe | None") -> Any:
        if field.kind.control == "file" and isinstance(value, str | os.PathLike) and value:
            # As text, since a Path drops the trailing slash, which marks a folder.
            value = os.path.join(recipe.path.parent, value) if recipe else value  # noqa: PTH118
            refuse_if_outside(Path(value))
        return field.kind.parse(value)

    def _tables(self, field: Field, model: type[Settings], given: Given) -> Iterable[Any]:
        tables = given.value if isinstance(given.value, list | tuple) else [given.value]
        for index, table in enumerate(tables):
            if not isinstance(table, Mapping):
                raise refused(table, f"Give a table under [[{field.key}]]")
            whole = Given(None, (field.key, index), given.recipe)
            keys, defaults = _given(table, whole.at, given.recipe), {}
            keys = self._extended(model, keys.get("extends")) | keys
            if field.key == "section":
                keys = self._inherited | keys | self._forced
                defaults = {} if "from" in keys else dict(self._model.defaults)
            yield self._build(model, keys, whole, defaults)

    def _door_of(self, given: Given) -> Door:
        return "key" if given.recipe else self._door

    def _unknown(self, key: str, model: type[Settings], given: Given) -> str:
        from difflib import get_close_matches

        door = self._door_of(given)
        if model is not self._model and key in all_fields(self._model):
            return f"This key belongs at the top. Move it above the first [[{given.at[0]}]]."
        if key in self._own and door == "key":
            return f"This is not for a recipe. Give it as {self._own[key].option}."
        fields = all_fields(model).values()
        names = [name_for(field, door) for field in fields if door in field.doors]
        nearest = get_close_matches(key, names, 1, cutoff=0.7)
        return f"There is no such {door}." + "".join(f" The nearest is {n}." for n in nearest)

    def _note(self, given: Given, text: str) -> None:
        at, recipe = given.at, given.recipe
        door = self._door_of(given) if at else self._door
        name = f"{at[0]} {int(at[1]) + 1}" if len(at) == 2 else str(at[-1]) if at else ""
        line = recipe.line_of(at) if recipe and at else 0
        if len(at) == 2 and not line:  # the one section of a job that names none
            name = ""
        if recipe is None and (field := all_fields(self._model).get(name)):
            name = "" if field.positional else name_for(field, door)
        path = recipe.path if recipe else None
        file = f"{path}, line {line}" if line else path if at else None
        worded = reword(text, self._model, door)
        name = "" if worded.startswith(f"{name} is ") else name
        message = "".join(f"{part}: " for part in (file, name) if part) + worded
        self.mistakes.append(Mistake(at, text, message, path, line))
