"""Files into and out of the studio's folder."""

import re
from io import BytesIO
from itertools import count
from pathlib import Path
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZipFile

from flask import Blueprint, Response, abort, request

from publisher.errors import BitpressError
from publisher.files import write_files
from publisher.jobs.publication import file_name
from publisher.paths import confined_to, refuse_if_outside
from publisher.reading.files.source import refuse_too_large
from publisher.studio.answers import Json, action

UPLOADS = Path("files")

routes = Blueprint("folder", __name__)


def uploaded() -> tuple[bytes, str]:
    """The request's file and its name, which comes in a header so that no address holds it."""
    name = re.split(r"[/\\]", unquote(request.headers.get("X-Name", "")))[-1]
    refuse_too_large(content := request.get_data(), name)
    return content, name


def free_name(folder: Path, stem: str, ending: str, content: bytes | None = None) -> Path:
    """One that no file has, or only a file with this very content."""
    paths = (folder / f"{stem}{'' if n == 1 else f'-{n}'}{ending}" for n in count(1))
    for path in paths:
        refuse_if_outside(path)
        if not path.exists() or (path.is_file() and path.read_bytes() == content):
            break
    return path


@action(routes, "/upload")
def upload() -> Json:
    content, name = uploaded()
    ending = re.search(r"(\.manifest|\.ledger)?\.[a-z0-9]{1,8}$|$", name.lower())
    assert ending
    path = free_name(UPLOADS, file_name(name[: ending.start()], "file"), ending[0], content)
    write_files({path: content})
    return {"path": path.as_posix()}


@routes.post("/download")
def download() -> Response:
    """One file as it is, or several in a zip."""
    paths = [Path(name) for name in request.get_json()["paths"]]
    try:
        with confined_to(Path.cwd()):
            for path in paths:
                refuse_if_outside(path)
    except BitpressError as error:
        abort(403, str(error))
    if not paths or not all(path.is_file() for path in paths):
        abort(404, "That file is no longer in the folder. Make it again.")
    content = paths[0].read_bytes() if len(paths) == 1 else _zipped(paths)
    return Response(content, mimetype="application/octet-stream")


def _zipped(paths: list[Path]) -> bytes:
    shared = next(p for p in paths[0].parents if all(each.is_relative_to(p) for each in paths))
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for path in paths:
            archive.write(path, path.relative_to(shared))
    return file.getvalue()
