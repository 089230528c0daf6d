"""Copying the plugin that this package carries into a vault, and turning it on."""

import json
from pathlib import Path

from msgspec import Struct

from wikiwright import __version__
from wikiwright.errors import UnreadableError, WikiwrightError
from wikiwright.markdown.lines import BOM
from wikiwright.setup.json_edit import add_member
from wikiwright.vault.plan import Draft, Proposal
from wikiwright.vault.vault import Vault

PLUGIN_ID = "wikiwright"
PLUGIN_FILES = ("main.js", "manifest.json", "styles.css")
BUNDLE = Path(__file__).with_name("plugin")
NO_BUNDLE = (
    "This copy of Wikiwright carries no built plugin. Install a release's wheel, or install "
    "again with Node 20 or newer on the PATH. In a checkout, run npm run build."
)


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


def enabled_plugins(vault: Vault) -> list[object] | None:
    """None where the vault's list is damaged."""
    path = plugin_list(vault)
    try:
        listed = json.loads(vault.read(path).removeprefix(BOM)) if vault.exists(path) else []
    except (UnreadableError, ValueError, RecursionError):
        return None
    return listed if isinstance(listed, list) else None


def plan_installation(vault: Vault) -> Proposal[Installation]:
    """The plugin's own `data.json` stays as it is."""
    draft, folder, files = Draft(vault), plugin_folder(vault), bundled_files()
    if not files and not all(vault.exists(f"{folder}/{name}") for name in PLUGIN_FILES[:2]):
        raise WikiwrightError("no-plugin", NO_BUNDLE)
    for name, data in files.items():
        draft.write(f"{folder}/{name}", data.decode())
    listed, path = enabled_plugins(vault), plugin_list(vault)
    if listed is not None and PLUGIN_ID not in listed:
        text = draft.read(path) if draft.exists(path) else "[]"
        draft.write(path, add_member(text, (), None, PLUGIN_ID))
    report = Installation(folder, __version__, listed is not None)
    return Proposal(plan=draft.plan(f"Install the plugin {__version__}"), report=report)
