"""Whether a file has changed, told without reading it."""

import os
import time

Stamp = tuple[int, int, int]
UNTRUSTED: Stamp = (0, 0, -1)
"""The stamp of a file that is missing, or that could change without its stamp changing."""

_SECOND = 1_000_000_000


def stamp_of(file: str) -> Stamp:
    """Take it before reading. The change time catches tools that keep the modification time."""
    try:
        status = os.stat(file)
    except OSError:
        return UNTRUSTED
    modified, changed = status.st_mtime_ns, status.st_ctime_ns
    # A file written within one tick of the clock could be written again with the same times.
    tick = _SECOND // 50 if modified % (_SECOND // 100) else 2 * _SECOND
    is_too_new = abs(time.time_ns() - max(modified, changed)) < tick
    return UNTRUSTED if is_too_new else (modified, changed, status.st_size)


def is_fresh(stored: Stamp | None, now: Stamp) -> bool:
    """Whether what was read from a file under the `stored` stamp still holds."""
    return stored == now != UNTRUSTED
