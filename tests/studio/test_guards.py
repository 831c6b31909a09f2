"""Each guard, against a studio that the tests start on loopback."""

import json
import re
from pathlib import Path

import pytest
from studio.running import running

from publisher.reading.files.source import MAX_BYTES
from publisher.studio import server
from publisher.studio.app import create_app

pytestmark = pytest.mark.slow
SECRET = "Xyzzy"


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    outside = tmp_path_factory.mktemp("guards")
    (outside / "secret.toml").write_text(f'title = "{SECRET}"')
    (outside / "secret.md").write_text(SECRET)
    (outside / "secret.css").write_text("p { color: black }")
    (outside / "secret.txt").write_text(".1.0\n..0.\n.0..\n11.0\n")
    (outside / "secret.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    with running(outside / "work") as studio:
        (studio.folder / "link").symlink_to(outside)
        yield studio


def test_the_address_is_on_loopback_and_has_a_token(studio):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=[\w-]{32}", studio.address)
    with server._listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_every_route_needs_the_token(studio):
    for rule in create_app("", 1).url_map.iter_rules():
        path = re.sub("<token>", "wrong", re.sub(r"<(path:)?name>", "main.js", rule.rule))
        for headers in ({}, {"X-Token": "wrong"}):
            body = "{}" if "POST" in rule.methods else None
            assert studio.request(path, body, headers)[0] == 403, path
    assert studio.request(f"/?token={studio.token}")[0] == 200
    assert studio.request(f"/{studio.token}/static/main.js")[0] == 200


@pytest.mark.parametrize(
    "header", [{"Host": "other.test"}, {"Origin": "http://other.test"}, {"Origin": "null"}]
)
def test_another_host_or_origin_is_refused_even_with_the_token(studio, header):
    assert studio.request("/api/start", "", {"X-Token": studio.token})[0] == 200
    assert studio.request("/api/start", "", {"X-Token": studio.token} | header)[0] == 403


@pytest.mark.parametrize("prefix", ["../", "link/", "{outside}/"])
def test_no_path_in_a_request_leads_out(studio, prefix):
    prefix = prefix.format(outside=studio.folder.parent)
    assert studio.post("download", paths=[f"{prefix}secret.toml"])[0] == 403
    work = {"files": [f"{prefix}secret.txt"]}
    (studio.folder / "w.toml").write_text("seed = 1")
    reprint = {"options": {"reprint": f"{prefix}secret.txt"}, "pupils": [], "week": 1}
    for answer in (
        studio.call("recipe/open", kind="book", name=f"{prefix}secret.toml"),
        studio.call(
            "recipe/change", kind="book", name=f"{prefix}secret.toml", version="", changes=[]
        ),
        studio.call("book/plan", name=f"{prefix}secret.toml"),
        studio.call("worksheet/plan", name="w.toml", **reprint),
        studio.finish(studio.call("check/list", work=work)),
    ):
        assert "outside the studio's folder" in answer["mistakes"][0]["text"]
    assert SECRET not in json.dumps(studio.call("start"))


def test_no_path_leads_out_of_the_studios_own_files(studio):
    assert studio.request(f"/{studio.token}/static/..%2fapp.py")[0] == 404


@pytest.mark.parametrize(
    "line",
    [
        'extends = "../secret.toml"',
        'from = "link/secret.txt"',
        'logo = "../secret.svg"',
        'layout = ".."',
        'against = ["../secret.txt"]',
        'against = ["folder"]',
        'layout = "own"',
        '[[page]]\nfile = "../secret.md"',
        'introduction = "![](../secret.svg)"',
    ],
)
def test_no_path_in_a_recipe_leads_out(studio, line):
    for name, target in (("folder/old.txt", "secret.txt"), ("own/base.css", "secret.css")):
        if not (link := studio.folder / name).is_symlink():
            link.parent.mkdir()
            link.symlink_to(studio.folder.parent / target)
    (studio.folder / "r.toml").write_text(f"size = 4\ncount = 1\n{line}")
    (mistake,) = studio.call("book/plan", name="r.toml")["mistakes"]
    assert re.search("outside|only files in", mistake["text"])


def test_nothing_is_written_outside(studio):
    (studio.folder / "s.toml").write_text('start = 2027-01-04\nledger = "../l.sqlite"')
    assert studio.call("series/publish", name="s.toml", day="2027-01-04")["mistakes"]
    assert studio.upload("upload", "..%2F..%2Fa.txt", b"a")["path"] == "files/a.txt"
    assert studio.upload("upload", "a.txt", b"b")["path"] == "files/a-2.txt"
    (studio.folder / "output").symlink_to(studio.folder.parent)
    (studio.folder / "b.toml").write_text("size = 4\ncount = 1")
    assert studio.finish(studio.call("book/make", name="b.toml"))["mistakes"]
    (studio.folder / "output").unlink()
    outside = {path.name for path in studio.folder.parent.iterdir() if path.stem != "secret"}
    assert outside == {"work", "temporary", "studio.log"}


def test_an_upload_has_the_usual_limit(studio):
    headers = {"X-Token": studio.token, "Content-Length": str(MAX_BYTES + 1)}
    assert studio.request("/api/upload", "", headers)[0] == 413


def test_pupils_names_are_in_no_file_but_the_pdf(studio):
    name = studio.call("start/new", id="worksheets")["name"]
    padding = "x" * 400  # past the size at which servers like to use a temporary file
    listed = "Name,Notes\n" + f"Quentin Zabriskie,{padding}\n" + f",{padding}\n" * 2000
    studio.upload("worksheet/list", "class.csv", listed.encode())
    pupils = studio.call("worksheet/read", pasted=None, answers={})["pupils"]
    assert [pupil["name"] for pupil in pupils] == ["Quentin Zabriskie"]
    studio.call("worksheet/remember", screen={"pupils": pupils})
    made = studio.finish(studio.call("worksheet/make", name=name, options={}, pupils=pupils))
    assert made["files"] == ["output/worksheet.pdf"]
    studio.post("worksheet/make", name=name, options={}, pupils=[{"Zabriskie": 1}])  # it fails
    files = [path for path in studio.folder.parent.rglob("*") if path.is_file()]
    assert Path(studio.folder, "output/worksheet.manifest.json") in files
    assert [p for p in files if p.suffix != ".pdf" and b"Zabriskie" in p.read_bytes()] == []
