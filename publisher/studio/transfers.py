"""Files into and out of the studio's folder."""

import re
import secrets
from collections.abc import Mapping
from io import BytesIO
from itertools import count
from pathlib import Path
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZipFile

from flask import Response, abort, request

from publisher.errors import BitpressError
from publisher.files import write_files
from publisher.jobs.publication import file_name
from publisher.paths import read_file
from publisher.reading.files.source import refuse_too_large
from publisher.studio.answers import Json, action, api
from publisher.studio.made import made_in_brief
from publisher.studio.work import WRITING, StudioWork, work_action

UPLOADS = Path("files")

_waiting: dict[str, bytes] = {}  # downloads that the page is about to fetch


def uploaded() -> tuple[bytes, str]:
    """The request's file and its name, which comes in a header so that no address holds it."""
    name = re.split(r"[/\\]", unquote(request.headers.get("X-Name", "")))[-1]
    refuse_too_large(content := request.get_data(), name)
    return content, name


def keep_file(name: str, content: bytes) -> Path:
    """Saves it in files/, never over another. The same file is kept only once."""
    ending = re.search(r"(\.manifest|\.ledger)?\.[a-z0-9]{1,8}$|$", name.lower())
    assert ending
    stem = file_name(name[: ending.start()], "file")
    with WRITING:
        paths = (UPLOADS / f"{stem}{f'-{n}' if n > 1 else ''}{ending[0]}" for n in count(1))
        path = next(path for path in paths if not path.exists() or _holds(path, content))
        if not path.exists():
            write_files({path: content})
    return path


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(content) and read_file(path) == content


def download(files: Mapping[str, bytes], zip_stem: str) -> Json:
    """An answer that makes the page save one file as it is, or several in a zip."""
    name, content = next(iter(files.items()))
    if len(files) > 1:
        with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED) as archive:
            for each in files.items():
                archive.writestr(*each)
        name, content = f"{zip_stem}.zip", buffer.getvalue()
    _waiting[id := secrets.token_hex(8)] = content
    return {"download": {"id": id, "name": Path(name).name}}


@action("/upload")
def upload() -> Json:
    content, name = uploaded()
    return {"path": keep_file(name, content).as_posix()}


@work_action("/work/download")
def download_made(work: StudioWork, key: str, paths: list[str], stale: bool) -> Json:
    """`stale` is what the page has told the user of these files."""
    entry = made_in_brief(work).get(key)
    names = entry["files"] | entry["earlier"] if entry else {}
    if not (entry and paths and names.keys() >= set(paths)):
        raise BitpressError("That file is no longer in the folder. Make it again.")
    if entry["stale"] and not stale:
        raise BitpressError(
            "That file is out of date: something that it was made from has changed."
        )
    files = {names[path]: read_file(Path(path)) for path in paths}
    return download(files, file_name(f"{work.title} {entry['label'] or ''}", work.kind))


@api.post("/fetch")
def fetch() -> Response:
    if (content := _waiting.pop(request.get_json()["id"], None)) is None:
        abort(404, "That download has gone. Ask for it again.")
    return Response(content, mimetype="application/octet-stream")
