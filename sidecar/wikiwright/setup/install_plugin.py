"""Copying the plugin that this package carries into a vault, and turning it on."""

import json
import re
from pathlib import Path

from msgspec import Struct

from wikiwright import __version__
from wikiwright.errors import UnreadableError, WikiwrightError
from wikiwright.markdown.lines import BOM
from wikiwright.vault.plan import Draft, Proposal
from wikiwright.vault.vault import Vault

PLUGIN_ID = "wikiwright"
PLUGIN_FILES = ("main.js", "manifest.json", "styles.css")
BUNDLE = Path(__file__).with_name("plugin")
NO_BUNDLE = (
    "This copy of Wikiwright carries no built plugin. Install a release's wheel, or install "
    "again with Node 20 or newer on the PATH. In a checkout, run npm run build."
)
_FIRST_GAP = re.compile(r"\[(\s*)")


class Installation(Struct, frozen=True):
    folder: str
    version: str
    enabled: bool
    """False where the vault's list of plugins is damaged, and was left alone."""


def plugin_folder(vault: Vault) -> str:
    return f"{vault.config_folder}/plugins/{PLUGIN_ID}"


def plugin_list(vault: Vault) -> str:
    return f"{vault.config_folder}/community-plugins.json"


def bundled_files() -> dict[str, bytes]:
    """Empty where the package was built without Node."""
    try:
        return {name: (BUNDLE / name).read_bytes() for name in PLUGIN_FILES}
    except FileNotFoundError:
        return {}


def enabled_plugins(text: str) -> list[object] | None:
    """None where the text is no list."""
    try:
        listed = json.loads(text.removeprefix(BOM))
    except (ValueError, RecursionError):
        return None
    return listed if isinstance(listed, list) else None


def plan_installation(vault: Vault) -> Proposal[Installation]:
    """The plugin's own `data.json` stays as it is."""
    draft, folder, files = Draft(vault), plugin_folder(vault), bundled_files()
    if not files and not all(vault.exists(f"{folder}/{name}") for name in PLUGIN_FILES[:2]):
        raise WikiwrightError("no-plugin", NO_BUNDLE)
    for name, data in files.items():
        draft.write(f"{folder}/{name}", data.decode())
    report = Installation(folder, __version__, _enable(draft, plugin_list(vault)))
    return Proposal(plan=draft.plan(f"Install the plugin {__version__}"), report=report)


def _enable(draft: Draft, path: str) -> bool:
    try:
        text = draft.read(path) if draft.exists(path) else "[]"
    except UnreadableError:
        return False
    listed, opening = enabled_plugins(text), _FIRST_GAP.search(text)
    if listed is None or opening is None:
        return False
    if PLUGIN_ID not in listed:
        end = len(text[: text.rindex("]")].rstrip())
        added = f',{opening[1]}"{PLUGIN_ID}"' if listed else f'"{PLUGIN_ID}"'
        draft.write(path, text[:end] + added + text[end:])
    return True
