"""A studio in a process of its own, and a client for it."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit


class Studio:
    def __init__(self, folder, address):
        self.folder, self.address = folder, address
        self.port, self.token = urlsplit(address).port, address.partition("token=")[2]

    def request(self, path, body=None, headers=None):
        """Returns the status and the content. Without a body it is a GET."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        connection.request("GET" if body is None else "POST", path, body, headers or {})
        with connection.getresponse() as response:
            return response.status, response.read()

    def post(self, path, **values):
        headers = {"X-Token": self.token, "Content-Type": "application/json"}
        return self.request(f"/api/{path}", json.dumps(values), headers)

    def call(self, path, **values):
        return json.loads(self.post(path, **values)[1])

    def upload(self, path, name, content):
        headers = {"X-Token": self.token, "X-Name": name}
        return json.loads(self.request(f"/api/{path}", content, headers)[1])

    def finish(self, started):
        answer = started
        while not (answer.get("mistakes") or answer.get("ended")):
            answer = self.call("task", task=started["task"])
        return answer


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
            yield Studio(folder, process.stdout.readline().strip())
        finally:
            process.terminate()
