"""Lists the files that Obsidian sees: none in a dot-folder, and none outside the root."""

import os
from typing import NamedTuple

from wikiwright.vault.paths import is_hidden

_OUTSIDE = "it is a symbolic link that leads outside the vault, so it is not read."


class Listing(NamedTuple):
    files: list[str]
    refused: dict[str, str]
    """Files and folders that will not be read, each with the reason."""


def walk(root: str, below: str = "") -> Listing:
    """List the whole vault, or the one file or folder `below`. `root` must be a real path."""
    listing = Listing([], {})
    folders = _start(root, below, listing)
    while folders:
        folder = folders.pop()
        try:
            with os.scandir(f"{root}/{folder}") as entries:
                for entry in entries:
                    if entry.name[0] == ".":
                        continue
                    if entry.is_file(follow_symlinks=False):
                        listing.files.append(folder + entry.name)
                    elif entry.is_symlink() or _is_junction(entry.path):
                        _add_link(root, folder + entry.name, listing)
                    elif entry.is_dir():
                        folders.append(f"{folder}{entry.name}/")
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as error:
            reason = f"the folder cannot be listed ({error.strerror}). Check its permissions."
            listing.refused[folder.rstrip("/") or "."] = reason
    return listing


def _start(root: str, below: str, listing: Listing) -> list[str]:
    if not below:
        return [""]
    file = os.path.normpath(f"{root}/{below}")
    parent, name = os.path.split(file)
    if is_hidden(below) or not os.path.lexists(file) or os.path.realpath(parent) != parent:
        return []
    if _is_other_spelling(parent, name):
        return []
    if os.path.islink(file) or _is_junction(file):
        _add_link(root, below, listing)
    elif os.path.isdir(file):
        return [below + "/"]
    elif os.path.isfile(file):
        listing.files.append(below)
    return []


def _is_other_spelling(parent: str, name: str) -> bool:
    """Where letter case is ignored, `note.md` still seems to exist once renamed to `Note.md`."""
    try:
        return os.path.lexists(f"{parent}/{name.swapcase()}") and name not in os.listdir(parent)
    except OSError:
        return False


def _is_junction(file: str) -> bool:
    return os.name == "nt" and os.path.realpath(file) != os.path.normpath(file)


def _add_link(root: str, path: str, listing: Listing) -> None:
    real = os.path.realpath(f"{root}/{path}")
    if not (real + os.sep).startswith(root.rstrip(os.sep) + os.sep):
        listing.refused[path] = _OUTSIDE
    # A linked folder inside the vault is listed under its real name, which also rules out loops.
    if not os.path.isdir(real):
        listing.files.append(path)
