"""A setting's name as its caller knows it: an option, a key, an argument or a form's label."""

import json
import re
from keyword import iskeyword
from typing import Literal

from publisher.messages import Message, Namer, Option
from publisher.settings.model import Door, Field, Settings, fields_of, section_fields

Caller = Door | Literal["form"]

_OPTION = re.compile(r"(?<![^\s(])(?:--(no-)?([a-z][a-z0-9-]*)|-o\b)(?: ([\w-]+))?")


def name_for(field: Field, caller: Caller) -> str:
    argument = field.name if iskeyword(field.key) else field.key
    names = {"option": field.option, "key": field.key, "argument": argument}
    return names.get(caller, f"“{field.title}”")


def namer(model: type[Settings], caller: Caller) -> Namer:
    """Option("odd", "either") becomes odd="either" for a function's caller."""

    def name(option: Option) -> str | None:
        field = fields_of(model).get(option.key) or section_fields(model).get(option.key)
        if field is None:
            return None
        if caller == "option" or (caller == "key" and "key" not in field.doors):
            return str(option)
        named, value = name_for(field, caller), option.value
        if value is None:
            return named
        if caller == "form":
            return (
                named + {True: "", False: " switched off"}[value]
                if isinstance(value, bool)
                else f"{named} set to {value}"
            )
        if caller == "key":
            return f"{named} = {json.dumps(value, default=str, ensure_ascii=False)}"
        return f"{named}={value}" if isinstance(value, int) else f'{named}="{value}"'

    return name


def reword(message: str, model: type[Settings], caller: Caller) -> str:
    """ "Use --odd either" becomes 'Use odd="either"' for a function's caller."""
    if isinstance(message, Message) and any(message.options()):
        return message.worded(namer(model, caller))

    def reworded(match: re.Match[str]) -> str:
        field, after = _field(match, model), match[3]
        if field is None or caller == "option":
            return match[0]
        name, rest = name_for(field, caller), f" {after}" if after else ""
        on, equals = not match[1], " = " if caller == "key" else "="
        if field.kind.control == "switch" and caller == "form":
            return f"{name}{'' if on else ' switched off'}{rest}"
        if field.kind.control == "switch":
            return f"{name}{equals}{str(on).lower() if caller == 'key' else on}{rest}"
        if after in field.kind.choices() and caller != "form":
            return f'{name}{equals}"{after}"'
        return name + rest

    return _OPTION.sub(reworded, message)


def field_named_in(message: str, model: type[Settings]) -> str | None:
    fields = (_field(match, model) for match in _OPTION.finditer(message))
    return next((field.key for field in fields if field), None)


def _field(match: re.Match[str], model: type[Settings]) -> Field | None:
    key = (match[2] or "output").replace("-", "_")
    return fields_of(model).get(key) or section_fields(model).get(key)
