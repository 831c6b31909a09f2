"""A job's settings as the fields of a form."""

from publisher.settings.model import REQUIRED, Field, fields_of
from publisher.studio.answers import Json, worded
from publisher.studio.kinds import KINDS


def form_of(kind: str) -> list[Json]:
    return [_field(field, kind) for field in KINDS[kind].fields]


def _field(field: Field, kind: str) -> Json:
    inner = fields_of(field.table).values() if field.table else ()
    defaults = KINDS[kind].model.defaults if field.key == "section" else {}
    return {
        "key": field.key,
        "label": field.title,
        "description": worded(field.description, kind),
        "group": field.group,
        "control": field.kind.control,
        "many": field.many,
        "choices": [str(choice) for choice in field.kind.choices()],
        "open": field.kind.metavar == "SIZE",  # other values than the choices will do
        "usual": field.default_text,
        "automatic": field.default is None,
        "required": field.default is REQUIRED,
        "fields": [
            _field(each._replace(default=defaults.get(each.key, each.default)), kind)
            for each in inner
        ],
    }
