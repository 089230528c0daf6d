"""Changes `.wikiwright.toml`, keeping its comments and layout."""

from wikiwright.markdown.lines import BOM, newline_at, with_newline
from wikiwright.vault.config import CONFIG_VERSION, parse_config
from wikiwright.vault.patterns import escape_pattern


def with_ignored_target(text: str | None, target: str) -> str:
    """The file's text with one more pattern in `ignore-targets`; `text` is None for no file."""
    import tomlkit

    text = f"version = {CONFIG_VERSION}\n" if text is None else text
    parse_config(text)
    document = tomlkit.parse(text.removeprefix(BOM))
    pattern = escape_pattern(target)
    if "ignore-targets" in document:
        document["ignore-targets"].append(pattern)
    else:
        document["ignore-targets"] = [pattern]
    edited = tomlkit.dumps(document)
    edited = with_newline(edited, "\r\n") if newline_at(text) == "\r\n" else edited
    return (BOM if text.startswith(BOM) else "") + edited
