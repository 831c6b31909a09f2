"""How a job's settings are described. Options, keys, arguments, forms and docs follow from it."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    TypeVar,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
)

from publisher.settings.kinds import SWITCH, Kind, one_of

T = TypeVar("T")
Door = Literal["key", "option", "argument"]  # in a recipe, of a command, of a function

ANYWHERE: tuple[Door, ...] = ("key", "option", "argument")
PER_RUN: tuple[Door, ...] = ("option", "argument")
COMMAND_ONLY: tuple[Door, ...] = ("option",)
REQUIRED: Any = dataclasses.MISSING


def setting(default: T, description: str, **more: Any) -> T:
    """Declares a field. `more` are those of `Field` that have a default."""
    about = {"default": default, "description": description, **more}
    if isinstance(default, list):
        return dataclasses.field(default_factory=default.copy, metadata=about)  # type: ignore[return-value]
    return dataclasses.field(default=default, metadata=about)


@dataclass_transform(kw_only_default=True, frozen_default=True)
class _Frozen:
    group: ClassVar[str]

    def __init_subclass__(cls, group: str = "General") -> None:
        """`group` heads the fields that this class declares, in `--help` and in forms."""
        cls.group = group
        dataclasses.dataclass(frozen=True, kw_only=True, repr=False, eq=False)(cls)


class Settings(_Frozen):
    # This job's own defaults for the size, level and count of the puzzles that it generates.
    defaults: ClassVar[dict[str, Any]] = {}
    # Keys that this job inherits or once took, and has no use for. They draw a warning.
    ignores: ClassVar[tuple[str, ...]] = ()

    stated: frozenset[str] = frozenset()  # the fields that the user set in any way
    overridden: frozenset[str] = frozenset()  # those set by an option or an argument

    @classmethod
    def without_recipe(cls, options: Mapping[str, Any]) -> Mapping[str, Any]:
        """The options to go by when they are all that there is."""
        return options

    def check(self) -> None:
        """Raise BitpressError if the values do not go together. Every base's check is run."""

    def unused(self) -> Iterator[tuple[str, str]]:
        """The fields that have no effect, given the others, each with the reason."""
        return iter(())


class Field(NamedTuple):
    """One setting. A list has `many` values of its kind, or of its `table`."""

    name: str
    key: str
    kind: Kind
    many: bool
    table: type[Settings] | None
    group: str
    default: Any
    description: str
    usual: str = ""  # the default in words, where it is not simply a value
    label: str = ""  # in a form, where the key will not do
    aliases: tuple[str, ...] = ()  # of the option
    doors: tuple[Door, ...] = ANYWHERE
    positional: bool = False

    @property
    def option(self) -> str:
        return "--" + self.key.replace("_", "-")

    @property
    def title(self) -> str:
        return self.label or self.key.replace("_", " ").capitalize()

    @property
    def default_text(self) -> str:
        if self.usual or self.default in (None, REQUIRED, "", [], False):
            return self.usual
        if self.default is True:
            return "on"
        return ",".join(map(str, self.default)) if self.many else str(self.default)


def fields_of(model: type) -> dict[str, Field]:
    """By key, the job's own before those that it inherits."""
    return _fields_of(model)  # mypy does not let callers pass a class straight to a `cache`


@cache
def _fields_of(model: type) -> dict[str, Field]:
    declared: dict[str, dataclasses.Field[Any]] = vars(model)["__dataclass_fields__"]
    fields: dict[str, Field] = {}
    for owner in model.__mro__:
        for name in getattr(owner, "__annotations__", ()):
            if name in declared and (about := declared[name].metadata):
                key = about.get("key", name)
                found = partial(Field, name, key, *_describe(declared[name].type))
                more = {k: v for k, v in about.items() if k != "key"}
                fields.setdefault(key, found(getattr(owner, "group", ""), **more))
    return fields


def section_fields(model: type[Settings]) -> dict[str, Field]:
    """The keys of a section that may stand at the top too, where they hold for every section."""
    sections = fields_of(model).get("section")
    if not (sections and sections.table):
        return {}
    fields = fields_of(sections.table)
    return {key: f for key, f in fields.items() if key != "heading" and "option" in f.doors}


def all_fields(model: type[Settings]) -> dict[str, Field]:
    """The job's own, and then those of its sections that may stand at the top."""
    own = fields_of(model)
    return own | {key: field for key, field in section_fields(model).items() if key not in own}


def offered(model: type[Settings], door: Door) -> list[Field]:
    """All that a job takes through one door."""
    return [
        field._replace(default=model.defaults.get(key, field.default))
        for key, field in all_fields(model).items()
        if door in field.doors and key not in model.ignores
    ]


def each_base(settings: Settings, method: str) -> Iterator[Any]:
    """Calls the method of each class that defines it, so that none can hide another's."""
    return (vars(base)[method](settings) for base in type(settings).__mro__ if method in vars(base))


def files_named(settings: Settings) -> Iterator[Path]:
    """Every path in the settings and their tables, but for where the result goes."""
    for field in fields_of(type(settings)).values():
        held = getattr(settings, field.name)
        for value in (held or []) if field.many else [held]:
            if isinstance(value, Settings):
                yield from files_named(value)
            elif isinstance(value, Path) and field.key != "output":
                yield value


def _describe(annotation: Any) -> tuple[Kind, bool, type[Settings] | None]:
    origin = get_origin(annotation)
    parts: Sequence[Any] = get_args(annotation)
    if origin in (Union, UnionType):
        return _describe(next(part for part in parts if part is not NoneType))
    if origin is list and isinstance(parts[0], type) and issubclass(parts[0], Settings):
        return Kind(list, control="table"), True, parts[0]
    if origin is list:
        return _describe(parts[0])[0], True, None
    if origin is Annotated:
        return parts[-1], False, None
    if origin is Literal:
        return one_of(parts), False, None
    if annotation is not bool:
        raise TypeError(f"{annotation} has no kind. Use a type from settings/kinds.py.")
    return SWITCH, False, None


def chosen_values(settings: Settings) -> dict[str, Any]:
    """The keys that differ from their defaults, as JSON. No path: it may hold a name."""

    def plain(value: Any) -> Any:
        if isinstance(value, Settings):
            return chosen_values(value)
        if isinstance(value, list | tuple):
            return list(map(plain, value))
        return value if isinstance(value, str | int | float | None) else str(value)

    return {
        key: plain(value)
        for key, field in fields_of(type(settings)).items()
        if "key" in field.doors and key != "jobs" and field.kind.control != "file"
        if (value := getattr(settings, field.name)) != field.default
    }
