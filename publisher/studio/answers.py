"""How the studio answers: confined to its folder, with errors and warnings in a form's words."""

import logging
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, jsonify, request

from publisher.errors import BitpressError, warnings_to
from publisher.messages import Advice, Message, Option
from publisher.paths import confined_to
from publisher.settings.load import MISSING, BadSettings, Mistake
from publisher.settings.names import namer
from publisher.studio.kinds import KINDS

Json = dict[str, Any]

api = Blueprint("api", __name__, url_prefix="/api")


class Cancelled(BaseException):
    """Like Ctrl-C, it passes every handler of errors, and no file is left half written."""


class ChangedElsewhere(Exception):
    """The page shows another revision of the work than the folder holds."""


def action(path: str) -> Callable[[Callable[..., Json]], Callable[[], Response]]:
    """A POST whose JSON holds the function's arguments. An upload reads `request` itself.

    Under /book/, messages name the controls of a book's screen, and so for each kind of work.
    """
    kind = next((kind for kind in KINDS if path.startswith(f"/{kind}/")), None)

    def decorate(function: Callable[..., Json]) -> Callable[[], Response]:
        @api.post(path, endpoint=path)
        def view() -> Response:
            arguments = request.get_json() if request.is_json else {}
            with answering(kind) as answer:
                answer |= function(**arguments)
            return jsonify(answer)

        return view

    return decorate


@contextmanager
def answering(kind: str | None) -> Iterator[Json]:
    """An answer to add to. It gets the block's `warnings`, and `mistakes` if the block fails."""
    warnings: list[Json] = []
    answer: Json = {"warnings": warnings, "mistakes": []}

    def note(message: Message) -> None:
        key = next((option.key for option in message.options()), None)
        warnings.append(_placed(key, worded(message, kind)))

    try:
        with confined_to(Path.cwd()), warnings_to(note):
            yield answer
    except Cancelled:
        answer["cancelled"] = True
    except ChangedElsewhere:
        answer["conflict"] = True
    except BadSettings as error:
        answer["mistakes"] = [_in_form(each, error.recipe, kind) for each in error.mistakes]
    except BitpressError as error:
        answer["mistakes"] = [_placed(error.field, worded(error.message, kind))]
    except OSError as error:
        answer["mistakes"] = [_placed(None, f"{error.filename}: {error.strerror}.")]
    except Exception as error:
        answer["mistakes"] = [_placed(None, failure(error))]


def failure(error: Exception) -> str:
    """Logs a fault of our own, without its text, which may quote a pupil's name."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger("publisher.studio").error("%s%s", frames, type(error).__name__)
    return f"Bitpress failed: {error!r}. Please report this."


def worded(message: str, kind: str | None) -> str:
    """With each setting under the name of its control on that kind's screen."""

    def name(option: Option) -> str | None:
        if kind is None:
            return None
        if any(field.key == option.key for field in KINDS[kind].fields):
            return namer(KINDS[kind].model, "form")(option)
        return KINDS[kind].controls.get(option.key)

    message = message if isinstance(message, Message) else Message(message)
    return _for_screen(message).worded(name).strip()


def _for_screen(message: Message) -> Message:
    """Without the parts that only a terminal could act on: a command, or a list of encodings."""

    def is_for_terminal(part: object) -> bool:
        if not isinstance(part, Message):
            return False
        encodings = (p for p in part.parts if isinstance(p, Option) and p.key == "encoding")
        return any(p.value for p in encodings) or (isinstance(part, Advice) and "bitpress " in part)

    parts = (part for part in message.parts if not is_for_terminal(part))
    kept = [_for_screen(part) if isinstance(part, Message) else part for part in parts]
    return Advice(*kept) if isinstance(message, Advice) else Message(*kept)


def _placed(key: str | None, text: str) -> Json:
    return {"at": [key] if key else [], "text": text}


def _in_form(mistake: Mistake, recipe: Path | None, kind: str | None) -> Json:
    if mistake.file not in (None, recipe):
        return _placed("extends", worded(mistake.message, kind))
    text = "Fill this in." if mistake.text == MISSING else worded(mistake.text, kind)
    return {"at": mistake.at, "text": text.replace("[] will not do. Name", "Choose")}
