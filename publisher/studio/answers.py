"""How the studio answers: confined to its folder, with errors and warnings in a form's words."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, jsonify, request

from publisher.errors import BitpressError, warnings_to
from publisher.paths import confined_to
from publisher.settings.load import MISSING, BadSettings, Mistake
from publisher.settings.model import Settings
from publisher.settings.names import field_named_in, reword

Json = dict[str, Any]


def action(
    routes: Blueprint, path: str, model: type[Settings] = Settings
) -> Callable[[Callable[..., Json]], Callable[[], Response]]:
    """A POST whose JSON holds the function's arguments. An upload reads `request` itself."""

    def decorate(function: Callable[..., Json]) -> Callable[[], Response]:
        @routes.post(path)
        @wraps(function)
        def view() -> Response:
            arguments = request.get_json() if request.is_json else {}
            with answering(model) as answer:
                answer |= function(**arguments)
            return jsonify(answer)

        return view

    return decorate


@contextmanager
def answering(model: type[Settings]) -> Iterator[Json]:
    """An answer to add to. It gets the block's `warnings`, and `mistakes` if the block fails."""
    warnings: list[str] = []
    answer: Json = {"warnings": warnings, "mistakes": []}

    def note(text: str) -> None:
        if (text := reword(text, model, "form")) not in warnings:
            warnings.append(text)

    try:
        with confined_to(Path.cwd()), warnings_to(note):
            yield answer
    except BadSettings as error:
        answer["mistakes"] = [_in_form(each, error.recipe, model) for each in error.mistakes]
    except BitpressError as error:
        field = error.field or field_named_in(str(error), model)
        text = reword(error.message, model, "form")
        answer["mistakes"] = [{"at": [field] if field else [], "text": text}]
    except OSError as error:
        answer["mistakes"] = [{"at": [], "text": f"{error.filename}: {error.strerror}."}]


def _in_form(mistake: Mistake, recipe: Path | None, model: type[Settings]) -> Json:
    if mistake.file not in (None, recipe):
        return {"at": ["extends"], "text": mistake.message}
    # `message` is for a key that the form has no field for.
    text = "Fill this in." if mistake.text == MISSING else reword(mistake.text, model, "form")
    return {"at": mistake.at, "text": text, "message": mistake.message}
