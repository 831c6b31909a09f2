"""A job's settings as the fields of a form."""

from publisher.settings.model import REQUIRED, Door, Field, Settings, fields_of, offered
from publisher.settings.names import reword
from publisher.studio.answers import Json


def form_of(model: type[Settings], door: Door = "key") -> list[Json]:
    fields = offered(model, door)
    return [_field(f, model) for f in fields if f.key != "version" and not f.positional]


def _field(field: Field, model: type[Settings]) -> Json:
    inner = fields_of(field.table).values() if field.table else ()
    defaults = model.defaults if field.key == "section" else {}
    return {
        "key": field.key,
        "label": field.title,
        "description": reword(field.description, model, "form"),
        "group": field.group,
        "control": field.kind.control,
        "many": field.many,
        "choices": [str(choice) for choice in field.kind.choices()],
        "open": field.kind.metavar == "SIZE",  # other values than the choices will do
        "usual": field.default_text,
        "required": field.default is REQUIRED,
        "fields": [
            _field(each._replace(default=defaults.get(each.key, each.default)), model)
            for each in inner
        ],
    }
