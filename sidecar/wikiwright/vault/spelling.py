"""A path as the disk spells it, which is how the index knows it.

Windows and macOS ignore letter case, and Obsidian reports a name with its accents composed and its
non-breaking spaces made plain, whatever is on the disk.
"""

import os
from pathlib import Path

from wikiwright.text.names import fold, normalise


def as_on_disk(root: Path, path: str) -> str:
    """A name that matches no file stays as it is given."""
    folder, names = str(root), []
    for name in path.split("/"):
        names.append(_listed_name(folder, name) if name.strip(".") else name)
        folder = os.path.join(folder, names[-1])
    return "/".join(names)


def twin_key(path: str) -> str:
    """Equal for paths that are one file on any of the devices that a vault may sync to."""
    return fold(path).casefold()


def is_same_name(one: str, other: str) -> bool:
    return twin_key(one) == twin_key(other)


def _listed_name(folder: str, name: str) -> str:
    exists = os.path.lexists(os.path.join(folder, name))
    if exists and name.isascii() and not os.path.lexists(os.path.join(folder, name.swapcase())):
        return name
    try:
        listed = os.listdir(folder)
    except (OSError, ValueError):
        return name
    # Letter case is given up only where the disk itself has just ignored it.
    key = fold if exists else normalise
    wanted = key(name)
    return name if name in listed else min((n for n in listed if key(n) == wanted), default=name)
