"""This device's own folders. Vaults are synced and copied; nothing here travels with them."""

import hashlib
import os
from pathlib import Path

import platformdirs

_DIRS = platformdirs.PlatformDirs("wikiwright", appauthor=False)


def config_file() -> Path:
    return _DIRS.user_config_path / "config.toml"


def cache_folder(vault_root: Path) -> Path:
    """Where anything that can be rebuilt from the vault goes."""
    return _DIRS.user_cache_path / _vault_key(vault_root)


def state_folder(vault_root: Path, *, former: bool = False) -> Path:
    """Where the vault's lock and journal are. A `former` root may be a link by now."""
    return _DIRS.user_state_path / "vaults" / _vault_key(vault_root, follow=not former)


def make_private(folder: Path) -> Path:
    """Create a folder that only the user can enter: it will hold text from their notes."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def _vault_key(vault_root: Path, *, follow: bool = True) -> str:
    real = os.path.normcase(os.path.realpath(vault_root) if follow else vault_root)
    return hashlib.sha256(os.fsencode(real)).hexdigest()[:20]
