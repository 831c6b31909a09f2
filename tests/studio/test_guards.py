"""Each guard, against a studio that the tests start on loopback."""

import json
import re
import shutil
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
        path = re.sub("<token>|<secret>", "wrong", re.sub(r"<(path:)?name>", "main.js", rule.rule))
        for headers in ({}, {"X-Token": "wrong"}):
            body = "{}" if "POST" in rule.methods else None
            assert studio.request(path, body, headers)[0] == 403, path
    assert studio.request(f"/?token={studio.token}")[0] == 200
    assert studio.request(f"/{studio.token}/static/main.js")[0] == 200


@pytest.mark.parametrize(
    "header", [{"Host": "other.test"}, {"Origin": "http://other.test"}, {"Origin": "null"}]
)
def test_another_host_or_origin_is_refused_even_with_the_token(studio, header):
    assert studio.request("/api/shelf", "", {"X-Token": studio.token})[0] == 200
    assert studio.request("/api/shelf", "", {"X-Token": studio.token} | header)[0] == 403


@pytest.mark.parametrize("prefix", ["../", "link/", "{outside}/"])
def test_no_path_in_a_request_leads_out(studio, prefix):
    prefix = prefix.format(outside=studio.folder.parent)
    assert "outside the studio's folder" in str(studio.open(f"{prefix}secret.toml"))
    (studio.folder / "b.toml").write_text("size = 4")
    typed = studio.new("typed", "Mine")
    studio.edit(typed, files=[f"{prefix}secret.txt"])
    assert "outside the studio's folder" in str(studio.on(typed, "manuscript/list"))
    asked = {"key": "all", "paths": [f"{prefix}secret.toml"], "stale": True}
    assert studio.on("b.toml", "work/download", **asked)["mistakes"]
    record = {"when": "", "source": None, "files": {f"{prefix}secret.toml": None}}
    record = {"version": 1, "kind": "book", "data": {}, "made": {"all": record}}
    (studio.folder / "records/b.json").write_text(json.dumps(record))
    assert "outside the studio's folder" in str(studio.on("b.toml", "work/download", **asked))
    (studio.folder / "records/b.json").unlink()
    assert SECRET not in json.dumps(studio.call("shelf"))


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
    for name, target in (("folder/old.jsonl", "secret.txt"), ("own/base.css", "secret.css")):
        if not (link := studio.folder / name).is_symlink():
            link.parent.mkdir()
            link.symlink_to(studio.folder.parent / target)
    (studio.folder / "r.toml").write_text(f"size = 4\ncount = 1\n{line}")
    (mistake,) = studio.on("r.toml", "book/preview")["mistakes"]
    assert re.search("outside|only files in", mistake["text"])


def test_nothing_is_written_outside(studio):
    (studio.folder / "s.toml").write_text('start = 2027-01-04\nledger = "../l.sqlite"')
    assert "outside" in str(
        studio.on("s.toml", "series/publish", first="2027-01-04", last="2027-01-04", force=False)
    )
    assert studio.upload("upload", "..%2F..%2Fa.txt", b"a")["path"] == "files/a.txt"
    assert studio.upload("upload", "a.txt", b"b")["path"] == "files/a-2.txt"
    (studio.folder / "output").symlink_to(studio.folder.parent)
    (studio.folder / "b.toml").write_text("size = 4\ncount = 1")
    assert "outside" in str(studio.on("b.toml", "book/make"))
    (studio.folder / "output").unlink()
    outside = {path.name for path in studio.folder.parent.iterdir() if path.stem != "secret"}
    assert outside == {"work", "temporary", "studio.log"}


def test_an_upload_has_the_usual_limit(studio):
    headers = {"X-Token": studio.token, "Content-Length": str(MAX_BYTES + 1)}
    assert studio.request("/api/upload", "", headers)[0] == 413


def test_pupils_names_are_in_no_file_but_the_pdf(studio):
    name = studio.new("class", "7B")
    padding = "x" * 400  # past the size at which servers like to use a temporary file
    listed = "Name,Notes\n" + f"Quentin Zabriskie,{padding}\n" + f",{padding}\n" * 2000
    (pupil,) = studio.upload("class/read", "class.csv", listed.encode())["pupils"]
    assert pupil["name"] == "Quentin Zabriskie"
    studio.edit(name, "listed", pupils={"a": pupil})
    made = studio.on(name, "class/make", key="set-1", again=False)
    assert made["files"] == ["output/7b/7b-set-1.pdf"]
    assert "failed" in str(studio.on(name, "class/set", key="Zabriskie", view="", week=1))
    files = [path for path in studio.folder.parent.rglob("*") if path.is_file()]
    assert Path(studio.folder, "records/7b.undo.json") in files
    assert [p for p in files if p.suffix != ".pdf" and b"Zabriskie" in p.read_bytes()] == []


def test_the_folder_can_be_changed_and_the_studio_quit(tmp_path):
    with running(tmp_path / "one") as studio:
        name = studio.new("class", "7B")
        revision = studio.open(name)["revision"]
        (tmp_path / "two").mkdir()
        shutil.copy(studio.folder / name, tmp_path / "two")
        shutil.copytree(studio.folder / "records", tmp_path / "two/records")
        assert "two" in studio.call("folder/browse", path=str(tmp_path))["folders"]
        assert studio.call("folder/change", path="two")["mistakes"]
        assert studio.call("folder/change", path=str(tmp_path / "studio.log/below"))["mistakes"]
        assert not studio.call("folder/change", path=str(tmp_path / "two"))["mistakes"]
        assert studio.call("shelf")["folder"] == str(tmp_path / "two")
        assert studio.call("work/change", name=name, revision=revision, steps=[])["conflict"]
        studio.call("quit")
        assert studio.process.wait(30) == 0
