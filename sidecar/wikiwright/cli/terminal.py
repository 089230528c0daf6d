"""Output for people and for scripts. Text from a note is never allowed to steer the terminal."""

import io
import os
import re
import sys
from typing import TextIO

import msgspec

from wikiwright.errors import WikiwrightError
from wikiwright.progress import Progress

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_STYLES = {"bold": "1", "dim": "2", "red": "31", "green": "32", "yellow": "33", "cyan": "36"}


def printable(text: str) -> str:
    """Control characters become their visible escapes."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


class Terminal(Progress):
    def __init__(self, *, as_json: bool = False) -> None:
        super().__init__()
        self.as_json = as_json
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                # A pipe gets the same bytes on every system; a console keeps its own ways.
                if stream.isatty():
                    stream.reconfigure(errors="backslashreplace")
                else:
                    stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
        self.stream: TextIO = sys.stderr if as_json else sys.stdout
        """Where words for a person go: with --json, stdout holds the one object alone."""
        self.can_ask = sys.stdin is not None and sys.stdin.isatty() and self.stream.isatty()
        has_escapes = os.environ.get("TERM") != "dumb" and (
            os.name != "nt" or "WT_SESSION" in os.environ
        )
        self._has_colour = has_escapes and self.stream.isatty() and "NO_COLOR" not in os.environ
        self._progress_width = 0

    def styled(self, text: str, style: str = "") -> str:
        text = printable(text)
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if style and self._has_colour else text

    def say(self, text: str = "", style: str = "") -> None:
        self.write(self.styled(text, style) + "\n")

    def write(self, styled: str) -> None:
        """For text that has been through `styled`."""
        self._clear_progress()
        self.stream.write(styled)

    def warn(self, *lines: str) -> None:
        for line in lines:
            self._clear_progress()
            print(printable(line), file=sys.stderr)

    def json(self, value: object) -> None:
        self._clear_progress()
        try:
            data = msgspec.json.encode(value)
        except UnicodeEncodeError:  # A file name that is not Unicode.
            import json

            data = json.dumps(msgspec.to_builtins(value)).encode()
        sys.stdout.flush()
        sys.stdout.buffer.write(data + b"\n")

    def fail(self, error: WikiwrightError) -> int:
        if self.as_json:
            self.json({"error": {"code": error.code, "message": error.message}})
        else:
            self.warn(error.message)
        return error.exit_status

    def show(self, message: str, done: int, total: int) -> None:
        if sys.stderr.isatty():
            line = printable(f"{message} {done:,}/{total:,}" if total else message)
            sys.stderr.write("\r" + line.ljust(self._progress_width))
            sys.stderr.flush()
            self._progress_width = len(line)

    def _clear_progress(self) -> None:
        if self._progress_width:
            sys.stderr.write("\r" + " " * self._progress_width + "\r")
            self._progress_width = 0
