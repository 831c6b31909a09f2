"""Reading a class list. The file stays in the browser, which sends it again with each answer."""

import json
from urllib.parse import unquote

from flask import request

from publisher.reading.files.encoding import UnsureEncoding
from publisher.reading.rosters.pupils import Pupil, RosterQuestion
from publisher.reading.rosters.roster import read_roster
from publisher.settings.load import read_settings
from publisher.settings.worksheet import WorksheetSettings
from publisher.studio.answers import Json, action
from publisher.studio.transfers import uploaded


@action("/class/read")
def read() -> Json:
    """The pupils, or else a `question`. Pasted text comes without a file's name."""
    content, name = uploaded()
    answers = json.loads(unquote(request.headers.get("X-Answers", "{}")))
    options = read_settings(WorksheetSettings, None, answers, "argument").roster_options
    try:
        roster = read_roster(content if name else content.decode(), name or "The list", options)
    except UnsureEncoding as unsure:
        readings = {each.encoding: each.words for each in unsure.readings}
        text = "This file does not say how its letters are stored. Which spelling is right?"
        return {"question": {"key": "encoding", "text": text, "readings": readings}}
    except RosterQuestion as question:
        asked = {
            "key": question.field,
            "text": question.fault.removeprefix(f"{name or 'The list'}: "),
            "choices": question.choices,
        }
        return {"question": asked, "columns": [column._asdict() for column in question.columns]}
    classes = list(dict.fromkeys(pupil.class_name for pupil in roster.pupils))
    if len(classes) > 1 and all(classes):
        text = "This list holds several classes. Which is this one?"
        return {"question": {"key": "class", "text": text, "choices": classes}}
    left_out = [f"{each.name} ({each.why})" for each in roster.left_out]
    left_out += [f"“{text}”" for _, text in roster.skipped]
    left_out += [f"{roster.hidden} hidden in the file"] if roster.hidden else []
    return {
        "pupils": list(map(_row, roster.pupils)),
        "columns": [column._asdict() for column in roster.columns],
        "used": [column.letter for column in roster.name_columns],
        "leftOut": left_out,
    }


def _row(pupil: Pupil) -> Json:
    size = pupil.size and f"{pupil.size[0]}x{pupil.size[1]}"
    return {"name": pupil.name, "level": pupil.level or "", "size": size or ""}
