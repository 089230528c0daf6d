"""What the hooks remember of one agent session. Loaded on every tool call, so it imports little."""

import os
import stat
import sys
import time

from wikiwright.errors import WikiwrightError

SESSION_VARIABLE = "CLAUDE_CODE_SESSION_ID"

TICK = "tick"
LAST_CAPTURE = "last-actualize"
PAUSED = "paused"
DUE = "due"
ASKED = "asked"
FOLDER = "cwd"

_OPEN = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
_LONGEST_ID = 128
_LONGEST_VALUE = 8192


class SessionState:
    """One small file for each fact, in a folder that only the user can enter."""

    def __init__(self, session_id: str) -> None:
        bare = session_id.replace("-", "").replace("_", "").replace(".", "")
        is_plain = bare.isascii() and bare.isalnum() and ".." not in session_id
        if not is_plain or len(session_id) > _LONGEST_ID:
            message = f"{session_id[:40]!r} is not a session id. Use letters, digits, - and _."
            raise WikiwrightError("bad-session", message)
        self.id = session_id
        self.folder = os.path.join(_temporary_folder(), f"vault-{session_id}")
        _claim(self.folder)

    def read(self, name: str) -> str | None:
        try:
            descriptor = self._open(name, os.O_RDONLY)
        except FileNotFoundError:
            return None
        with open(descriptor, "rb") as file:
            return os.fsdecode(file.read(_LONGEST_VALUE))

    def write(self, name: str, value: str = "") -> None:
        with open(self._open(name, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), "wb") as file:
            file.write(os.fsencode(value))

    def has(self, name: str) -> bool:
        return os.path.lexists(os.path.join(self.folder, name))

    def clear(self, name: str) -> None:
        try:
            os.unlink(os.path.join(self.folder, name))
        except FileNotFoundError:
            return

    def number(self, name: str) -> int:
        return _as_count(self.read(name) or "")

    def count_call(self) -> int:
        """Under a lock, since the hooks of parallel tool calls run at the same time."""
        with open(self._open(TICK, os.O_RDWR | os.O_CREAT), "r+b") as file:
            _lock(file.fileno())
            count = _as_count(file.read(32).decode("ascii", "replace")) + 1
            file.seek(0)
            file.write(b"%d\n" % count)
            file.truncate()
        return count

    def seconds_since_capture(self) -> float | None:
        try:
            return time.time() - os.lstat(os.path.join(self.folder, LAST_CAPTURE)).st_mtime
        except FileNotFoundError:
            return None

    def record_capture(self) -> None:
        self.write(LAST_CAPTURE, f"{int(time.time())}\n")
        self.write(TICK, "0\n")
        self.clear(DUE)
        self.clear(ASKED)

    def _open(self, name: str, flags: int) -> int:
        return os.open(os.path.join(self.folder, name), flags | _OPEN, 0o600)


def current_session(given: str | None) -> SessionState | None:
    """None outside an agent's session."""
    session_id = given or os.environ.get(SESSION_VARIABLE)
    return SessionState(session_id) if session_id else None


def _as_count(text: str) -> int:
    return int(text) if text.strip().isdecimal() and len(text) < 32 else 0


def _temporary_folder() -> str:
    """What `tempfile` would choose, which takes longer to import than the whole hook to run."""
    for folder in (*map(os.environ.get, ("TMPDIR", "TEMP", "TMP")), "/tmp"):
        if folder and os.path.isdir(folder):
            return folder
    import tempfile

    return tempfile.gettempdir()


def _claim(folder: str) -> None:
    """The temporary folder is shared, so someone else may have put something under this name."""
    if not os.path.lexists(folder):
        os.makedirs(folder, 0o700, exist_ok=True)
    status = os.lstat(folder)
    is_ours = sys.platform == "win32" or status.st_uid == os.geteuid()
    if not stat.S_ISDIR(status.st_mode) or not is_ours:
        message = f"{folder} is not a folder of your own. Remove it, or set TMPDIR."
        raise WikiwrightError("bad-session", message)
    if sys.platform != "win32" and status.st_mode & 0o077:
        os.chmod(folder, 0o700)


def _lock(descriptor: int) -> None:
    """Closing the file releases it. A count that may be one short is better than a long wait."""
    for _ in range(200):
        try:
            if sys.platform == "win32":
                import msvcrt

                return msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
            import fcntl

            return fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            time.sleep(0.005)
    return None
