"""A setting's name as its caller knows it: an option, a key, an argument or a form's label."""

import json
from keyword import iskeyword
from typing import Literal

from publisher.messages import Message, Namer, Option
from publisher.settings.model import Door, Field, Settings, all_fields

Caller = Door | Literal["form"]


def name_for(field: Field, caller: Caller) -> str:
    argument = field.name if iskeyword(field.key) else field.key
    names = {"option": field.option, "key": field.key, "argument": argument}
    return names.get(caller, f"“{field.title}”")


def namer(model: type[Settings], caller: Caller) -> Namer:
    """Option("odd", "either") becomes odd="either" for a function's caller."""

    def name(option: Option) -> str | None:
        field = all_fields(model).get(option.key)
        if field is None:
            return None
        if caller == "option" or (caller == "key" and "key" not in field.doors):
            return str(option)
        named, value = name_for(field, caller), option.value
        if value is None:
            return named
        if caller == "form" and isinstance(value, bool):
            return named if value else f"{named} switched off"
        if caller == "form":
            return f"{named} set to {value}"
        if caller == "key":
            return f"{named} = {json.dumps(value, default=str, ensure_ascii=False)}"
        return f"{named}={value}" if isinstance(value, int) else f'{named}="{value}"'

    return name


def reword(message: str, model: type[Settings], caller: Caller) -> str:
    return Message(message).worded(namer(model, caller))
