"""This device's own folders. Vaults are synced and copied; nothing here travels with them.

A Flatpak points the XDG variables into its sandbox. The host's folders are used all the same, so
that the plugin and the command line share one lock, one history and one config file.
"""

import hashlib
import os
from pathlib import Path

import platformdirs

_DIRS = platformdirs.PlatformDirs("wikiwright", appauthor=False)
_SANDBOX = "~/.var/app/md.obsidian.Obsidian"


def config_file() -> Path:
    file = _shared(_DIRS.user_config_path, "CONFIG", ".config") / "config.toml"
    if os.path.isfile(old := os.path.expanduser(f"{_SANDBOX}/config/wikiwright/config.toml")):
        from wikiwright.flatpak import move_config

        return move_config(Path(old), file)
    return file


def cache_folder(vault_root: Path) -> Path:
    """Where anything that can be rebuilt from the vault goes."""
    return _shared(_DIRS.user_cache_path, "CACHE", ".cache") / _vault_key(vault_root)


def state_folder(vault_root: Path, *, former: bool = False) -> Path:
    """Where the vault's journal is. A `former` root may be a link by now."""
    vault = f"vaults/{_vault_key(vault_root, follow=not former)}"
    folder = _shared(_DIRS.user_state_path, "STATE", ".local/state") / vault
    old = os.path.expanduser(f"{_SANDBOX}/.local/state/wikiwright/{vault}/journal")
    if os.path.isdir(old):
        from wikiwright.flatpak import move_journal

        move_journal(Path(old), folder / "journal")
    return folder


def lock_file(vault_root: Path) -> Path:
    """The file that a process locks while it writes to the vault. Its folder is created."""
    return make_private(state_folder(vault_root)) / "lock"


def make_private(folder: Path) -> Path:
    """Create a folder that only the user can enter: it will hold text from their notes."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def _shared(own: Path, kind: str, usual: str) -> Path:
    """The host's folder in place of `own`, inside a Flatpak."""
    if "FLATPAK_ID" not in os.environ:
        return own
    return Path(os.environ.get(f"HOST_XDG_{kind}_HOME") or Path.home() / usual, own.name)


def _vault_key(vault_root: Path, *, follow: bool = True) -> str:
    real = os.path.normcase(os.path.realpath(vault_root) if follow else vault_root)
    return hashlib.sha256(os.fsencode(real)).hexdigest()[:20]
