"""A job's settings as the fields of a form."""

from publisher.settings.model import REQUIRED, Field, fields_of
from publisher.studio.answers import Json, worded
from publisher.studio.kinds import KINDS

# Where a setting has another part to play in the studio than in its command.
_REWORDED: dict[tuple[str, str], Json] = {
    ("class", "class"): {"description": "It is printed on the sheets."},
    ("class", "weeks"): {"usual": "none: one set"},
    ("class", "against"): {"description": "Other files whose puzzles must not come again."},
    ("book", "reprint"): {"description": "The manifest of the book whose puzzles it prints."},
    ("export", "file"): {"description": "Puzzles in Word, Excel, PDF, text or a photo."},
    ("manuscript", "to_level"): {"usual": "as each is on the screen"},
}


def form_of(kind: str) -> list[Json]:
    return [_field(f, kind) | _REWORDED.get((kind, f.key), {}) for f in KINDS[kind].fields]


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
