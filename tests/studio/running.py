"""A studio in a process of its own or in this one, and a client for it."""

import json
import logging
import multiprocessing
import os
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from publisher.studio.app import create_app
from publisher.studio.server import Studio


class Client:
    def __init__(self, folder, address, process=None):
        self.folder, self.address, self.process = folder, address, process
        self.port, self.token = urlsplit(address).port, address.partition("token=")[2]

    def request(self, path, body=None, headers=None):
        """Returns the status and the content. Without a body it is a GET."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        connection.request("GET" if body is None else "POST", path, body, headers or {})
        with connection.getresponse() as response:
            return response.status, response.read()

    def post(self, route, /, **values):
        headers = {"X-Token": self.token, "Content-Type": "application/json"}
        return self.request(f"/api/{route}", json.dumps(values), headers)

    def call(self, route, /, **values):
        return json.loads(self.post(route, **values)[1])

    def upload(self, route, name, content):
        headers = {"X-Token": self.token, "X-Name": name}
        return json.loads(self.request(f"/api/{route}", content, headers)[1])

    def finish(self, started):
        """The end of a long job. `content` is its download."""
        answer = started
        while "task" in started and not (answer.get("mistakes") or answer.get("ended")):
            answer = self.call("task", task=started["task"])
        if "download" in answer:
            answer["content"] = self.post("fetch", id=answer["download"]["id"])[1]
        return answer

    def new(self, id, title):
        return self.call("shelf/new", id=id, title=title)["name"]

    def open(self, name):
        return self.call("work/open", name=name)

    def on(self, name, route, /, **values):
        """An action on a piece of work as it is now."""
        revision = self.open(name)["revision"]
        return self.finish(self.call(route, name=name, revision=revision, **values))

    def edit(self, name, part=None, **keys):
        changes = [
            {"at": [k], "value": v} | ({"part": part} if part else {}) for k, v in keys.items()
        ]
        return self.on(name, "work/change", steps=[{"label": "it", "changes": changes}])


class InProcess(Client):
    def __init__(self, folder):
        super().__init__(folder, "http://127.0.0.1:1/?token=secret")
        self.app = create_app(self.token, self.port)

    def request(self, path, body=None, headers=None):
        response = self.app.test_client().open(
            path,
            base_url="http://127.0.0.1:1",
            method="GET" if body is None else "POST",
            data=body,
            headers=headers,
        )
        return response.status_code, response.data


@contextmanager
def running(folder, **environment):
    """Its log and its temporary files go beside the folder."""
    (temporary := folder.parent / "temporary").mkdir(exist_ok=True)
    command = [sys.executable, "-m", "publisher", "studio", folder, "--port", "0", "--no-browser"]
    with (
        (folder.parent / "studio.log").open("a") as log,
        subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
            env=os.environ | {"TMPDIR": str(temporary)} | environment,
        ) as process,
    ):
        try:
            yield Client(folder, process.stdout.readline().strip(), process)
        finally:
            process.terminate()


@contextmanager
def forked(folder):
    """Like `running`, but the new process has its imports done, which saves seconds each time."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["publisher.studio.server", "weasyprint"])
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(folder, theirs))
    process.start()
    theirs.close()
    try:
        yield Client(folder, ours.recv(), process)
    finally:
        process.terminate()
        process.join()


def _serve(folder, pipe):
    logging.basicConfig(filename=folder.parent / "studio.log")
    studio = Studio(folder, 0)
    pipe.send(studio.address)
    studio.run()
