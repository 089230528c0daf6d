"""A language client over real pipes. It shares no code with the server, and no wait is endless."""

import json
import queue
import subprocess
import threading
import time
from contextlib import suppress

from tests.support.vaults import COMMAND

DEADLINE_SECONDS = 60


class RequestError(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.message, self.number = error["message"], error["code"]
        self.code = (error.get("data") or {}).get("code")


class LspClient:
    def __init__(self, root, capabilities=None, options=None):
        self.root, self.notifications, self.versions = root, [], {}
        self._inbox, self._last_id, self._latest = queue.Queue(), 0, {}
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([*COMMAND, "lsp"], stdin=pipe, stdout=pipe)
        threading.Thread(target=self._read, daemon=True).start()
        params = {"processId": None, "rootUri": root.as_uri(), "capabilities": capabilities or {}}
        self.initialized = self.request("initialize", params | {"initializationOptions": options})
        self.notify("initialized", {})

    def _read(self):
        length = 0
        with self.process.stdout as stream:
            while line := stream.readline():
                if line.lower().startswith(b"content-length:"):
                    length = int(line[15:])
                elif not line.strip():
                    self._inbox.put(json.loads(stream.read(length)))

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def notify(self, method, params):
        self.send(method=method, params=params)

    def wait(self, wanted):
        deadline = time.monotonic() + DEADLINE_SECONDS
        while True:
            message = self._inbox.get(timeout=max(deadline - time.monotonic(), 0))
            if "method" in message and "id" in message:
                self.send(id=message["id"], result=None)
            elif "method" in message:
                self.notifications.append(message)
            if message.get("method") == "textDocument/publishDiagnostics":
                self._latest[message["params"]["uri"]] = message["params"]
            if wanted(message):
                return message

    def request(self, method, params=None):
        self._last_id += 1
        self.send(id=self._last_id, method=method, **({} if params is None else {"params": params}))
        reply = self.wait(lambda m: m.get("id") == self._last_id and "method" not in m)
        if "error" in reply:
            raise RequestError(reply["error"])
        return reply["result"]

    def call(self, operation, /, **params):
        return self.request(f"wikiwright/{operation}", params)

    def uri(self, path):
        return (self.root / path).as_uri()

    def open(self, path, text=None):
        text = (self.root / path).read_bytes().decode() if text is None else text
        self.versions[path] = 1
        document = {"uri": self.uri(path), "languageId": "markdown", "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})

    def change(self, path, text):
        self.versions[path] += 1
        document = {"uri": self.uri(path), "version": self.versions[path]}
        params = {"textDocument": document, "contentChanges": [{"text": text}]}
        self.notify("textDocument/didChange", params)

    def diagnostics(self, path, until=lambda found: True):
        """The note's diagnostics for its current version, once they satisfy `until`."""

        def is_there(_=None):
            latest = self._latest.get(self.uri(path))
            is_current = latest and latest.get("version") == self.versions.get(path)
            return is_current and until(latest["diagnostics"])

        if not is_there():
            self.wait(is_there)
        return self._latest[self.uri(path)]["diagnostics"]

    def at(self, method, path, line, character, **params):
        position = {"line": line, "character": character}
        params |= {"textDocument": {"uri": self.uri(path)}, "position": position}
        return self.request(f"textDocument/{method}", params)

    def close(self):
        with suppress(OSError):
            self.process.stdin.close()
        try:
            self.process.wait(DEADLINE_SECONDS)
        finally:
            self.process.kill()
