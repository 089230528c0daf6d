"""An export to Clew as tests look at it, and a stand-in for Clew's import on loopback."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import NamedTuple

from tests.support.vaults import REPOSITORY

SCHEMA = json.loads((REPOSITORY / "shared-schema" / "clew-package.json").read_bytes())
PROSE = "This subject is explained here in a whole sentence.\n\n"


def notes(**bodies):
    """Notes that are no stubs. Each body starts on line 3."""
    return {f"{name}.md": PROSE + body for name, body in bodies.items()}


COURSE = notes(Algebra="", Calculus="[[Algebra]]::requires [[Limits]]", Limits="")


class Exported(NamedTuple):
    status: int
    report: dict
    package: dict | None

    @property
    def topics(self):
        return {topic["title"]: topic for topic in self.package["graph"]["topics"]}

    @property
    def edges(self):
        title = {topic["id"]: name for name, topic in self.topics.items()}
        return sorted(
            f"{title[edge['source_topic_id']]} {edge['relation']} {title[edge['target_topic_id']]}"
            for edge in self.package["graph"]["edges"]
        )

    @property
    def errors(self):
        return [(error["code"], error["path"], error["line"]) for error in self.report["errors"]]

    @property
    def questions(self):
        return [question["id"] for question in self.report["questions"]]

    def warned(self, code):
        groups = [warning for warning in self.report["warnings"] if warning["code"] == code]
        assert len(groups) <= 1
        return [(p["path"], p["line"], p["target"]) for group in groups for p in group["places"]]


@contextmanager
def stand_in(status, reply):
    """Yields its address and the requests that it received."""
    received = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            received.append((self.path, json.loads(body)))
            if status is None:
                return
            data = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
            self.send_response(status)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", received
        finally:
            server.shutdown()
