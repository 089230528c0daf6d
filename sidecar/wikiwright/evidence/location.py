"""Which vault is meant, by the configuration protocol of obsidian-wiki."""

import json
import os
import re

VARIABLE = "OBSIDIAN_VAULT_PATH"
_SETTING = rf"""(?mx)^[ \t]*(?:export[ \t]+)?{VARIABLE}[ \t]*=[ \t]*
    (?:"([^"\n]*)"|'([^'\n]*)'|((?:[^\n\#]|(?<=\S)\#)*))"""


def find_vault(given: str | os.PathLike[str] | None = None) -> str:
    """A real path, which need not exist."""
    chosen = given or os.environ.get(VARIABLE) or _from_files() or _nearest_vault()
    return os.path.realpath(os.path.expanduser(chosen))


def _from_files() -> str | None:
    folder, below = os.getcwd(), ""
    while folder != below:
        if found := _setting_in(os.path.join(folder, ".env")):
            return found
        folder, below = os.path.dirname(folder), folder
    return _setting_in(os.path.expanduser(os.path.join("~", ".obsidian-wiki", "config")))


def _setting_in(file: str) -> str | None:
    """The last value that the file gives, taken from the file's own folder."""
    # `.env` is also a common name for a virtual environment.
    if not os.path.isfile(file) or not os.access(file, os.R_OK):
        return None
    with open(file, "rb") as opened:
        data = opened.read()
    text = data.decode(json.detect_encoding(data), "replace").replace("\r", "\n")
    double, single, bare = (re.findall(_SETTING, text) or [("", "", "")])[-1]
    value = single or os.path.expandvars(double or bare.strip())
    return os.path.join(os.path.dirname(file), os.path.expanduser(value)) if value else None


def _nearest_vault() -> str:
    from pathlib import Path

    from wikiwright.vault.paths import find_root

    return str(find_root(Path.cwd()))
