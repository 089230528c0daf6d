"""Changes `.wikiwright.toml`, keeping its comments and layout."""

from collections.abc import Callable, Mapping
from typing import Any

from wikiwright.markdown.lines import BOM, newline_at, with_newline
from wikiwright.vault.config import CONFIG_VERSION, parse_config
from wikiwright.vault.patterns import escape_pattern


def with_ignored_target(text: str | None, target: str) -> str:
    """The file's text with one more pattern in `ignore-targets`; `text` is None for no file."""
    pattern = escape_pattern(target)
    return _edited(text, lambda table: table.setdefault("ignore-targets", []).append(pattern))


def with_knowledge_base(text: str | None, places: Mapping[str, str | bool]) -> str:
    return _edited(text, lambda table: table.setdefault("knowledge-base", {}).update(places))


def _edited(text: str | None, change: Callable[[Any], None]) -> str:
    import tomlkit

    text = f"version = {CONFIG_VERSION}\n" if text is None else text
    parse_config(text)
    document = tomlkit.parse(text.removeprefix(BOM))
    change(document)
    edited = tomlkit.dumps(document)
    edited = with_newline(edited, "\r\n") if newline_at(text) == "\r\n" else edited
    return (BOM if text.startswith(BOM) else "") + edited
