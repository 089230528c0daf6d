"""What `doctor` says about one vault. It reads, and settles nothing."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from wikiwright import __version__
from wikiwright.errors import UnreadableError
from wikiwright.setup import install_plugin
from wikiwright.setup.checkup import Checkup
from wikiwright.setup.device_checkups import is_writable
from wikiwright.vault.config import CONFIG_FILE, load_config
from wikiwright.vault.journal import Journal, read_header
from wikiwright.vault.layout_detection import detect_layout
from wikiwright.vault.paths import is_note
from wikiwright.vault.vault import Vault
from wikiwright.vault.walk import IN_LINKED_FOLDER, LINKED_FOLDER, walk
from wikiwright.wiki.layout_choice import describe_layout

_INSTALL = "Run wikiwright install-plugin."


class _Manifest(Struct):
    version: str


def check_files(vault: Vault) -> Checkup:
    listing = walk(str(vault.root))
    linked = (LINKED_FOLDER, IN_LINKED_FOLDER)
    if refused := sorted(pair for pair in listing.refused.items() if pair[1] not in linked):
        path, reason = refused[0]
        more = f" So it is with {len(refused) - 1} more." * (len(refused) > 1)
        return Checkup("vault", "problem", f"{path}: {reason}{more}")
    message = f"{vault.root}, notes: {sum(map(is_note, listing.files)):,}"
    if not is_writable(vault.root):
        return Checkup("vault", "note", f"{message}. It is read-only, so nothing can be fixed.")
    return Checkup("vault", "ok", message)


def check_config(root: Path) -> Checkup:
    config, notices = load_config(root)
    detect_layout(root, config.knowledge_base)
    if notices:
        return Checkup("config", "problem", " ".join([*notices, "Correct or remove it."]))
    state = "is valid" if (root / CONFIG_FILE).exists() else "is absent, so the defaults apply"
    return Checkup("config", "ok", f"{CONFIG_FILE} {state}.")


def check_layout(vault: Vault) -> Checkup:
    lines = describe_layout(vault).lines
    return Checkup("layout", "ok" if vault.layout else "note", "\n".join(lines))


def check_journal(root: Path) -> Checkup:
    journal = Journal(root)
    if unfinished := journal.files(".pending"):
        message = (
            f"The change '{read_header(unfinished[0]).title}' is unfinished: it is being written, "
            "or was interrupted. Run wikiwright check, which first takes it back."
        )
        return Checkup("journal", "problem", message)
    done = [read_header(file) for file in journal.files(".done")]
    return Checkup("journal", "ok", f"Nothing is unfinished. Changes in the history: {len(done)}")


def check_plugin(vault: Vault) -> Checkup:
    folder, bundled = install_plugin.plugin_folder(vault), install_plugin.bundled_files()
    remedy = _INSTALL if bundled else install_plugin.NO_BUNDLE
    if not vault.exists(f"{folder}/main.js"):
        if vault.locate(vault.config_folder).is_dir():
            return Checkup("plugin", "problem", f"It is not installed in this vault. {remedy}")
        return Checkup("plugin", "note", f"Obsidian has not opened this folder yet. {remedy}")
    version = _installed_version(vault, folder)
    if version != __version__:
        fault = f"is {version}, but the sidecar is {__version__}" if version else "has no manifest"
        return Checkup("plugin", "problem", f"The plugin in {folder} {fault}. {remedy}")
    for name, data in bundled.items():
        path = f"{folder}/{name}"
        if not vault.exists(path) or vault.read_bytes(path) != data:
            return Checkup("plugin", "problem", f"{path} is not this build's. {remedy}")
    if install_plugin.PLUGIN_ID not in (install_plugin.enabled_plugins(vault) or ()):
        message = "It is installed but turned off. Turn it on in Settings > Community plugins."
        return Checkup("plugin", "problem", message)
    return Checkup("plugin", "ok", f"{version} is installed and turned on.")


def _installed_version(vault: Vault, folder: str) -> str:
    with suppress(UnreadableError, ValueError):
        return msgspec.json.decode(vault.read(f"{folder}/manifest.json"), type=_Manifest).version
    return ""
