"""`.wikiwright.toml`. It travels with the vault, so it can name no program, endpoint or key."""

import os
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from wikiwright.errors import WikiwrightError
from wikiwright.vault.paths import locate
from wikiwright.vault.reading import decode, read_bytes

CONFIG_FILE = ".wikiwright.toml"
CONFIG_VERSION = 1

Severity = Literal["error", "warning", "information"]


class KnowledgeBaseFolders(Struct, frozen=True, rename="kebab"):
    """Overrides of what is detected. All but `root` are relative to the knowledge base."""

    root: str | None = None
    raw: str | None = None
    wiki: str | None = None
    sources: str | None = None
    index: str | None = None
    source_index: str | None = None
    log: str | None = None
    enabled: bool | None = None
    """False says that the vault is no wiki, whatever it looks like."""


class Config(Struct, frozen=True, rename="kebab"):
    version: int = CONFIG_VERSION
    ignore: tuple[str, ...] = ()
    """Notes that are not reported on. They are still link targets."""
    ignore_targets: tuple[str, ...] = ()
    """Link targets that may be missing."""
    severity: dict[str, Severity | Literal["info", "off"]] = {}
    knowledge_base: KnowledgeBaseFolders = KnowledgeBaseFolders()


def load_config(root: Path) -> tuple[Config, list[str]]:
    """The settings, and a notice for each key that means nothing."""
    if not os.path.lexists(root / CONFIG_FILE):
        return Config(), []
    return parse_config(decode(read_bytes(locate(root, CONFIG_FILE), CONFIG_FILE), CONFIG_FILE))


def parse_config(text: str) -> tuple[Config, list[str]]:
    import tomllib

    try:
        table = tomllib.loads(text.removeprefix("\ufeff"))
        if isinstance(version := table.get("version"), int) and version > CONFIG_VERSION:
            message = f"{CONFIG_FILE} is version {version}, which is newer. Upgrade Wikiwright."
            raise WikiwrightError("bad-config", message)
        config = msgspec.convert(table, Config)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, RecursionError) as error:
        cause = str(error).replace("`$.", "`")
        advice = "Use error, warning, information or off" if "enum" in cause else "Correct the file"
        raise WikiwrightError("bad-config", f"{CONFIG_FILE}: {cause}. {advice}.") from None
    unknown = [key for key in table if key not in Config.__struct_encode_fields__]
    known_folders = KnowledgeBaseFolders.__struct_encode_fields__
    unknown += [key for key in table.get("knowledge-base", {}) if key not in known_folders]
    return config, [f"{CONFIG_FILE}: `{key}` is not a setting and is ignored." for key in unknown]
