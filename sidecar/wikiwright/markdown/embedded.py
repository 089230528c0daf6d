"""Links inside a YAML or JSON string, with their spans carried back through its escapes."""

import json
import re

from wikiwright.markdown.facts import Link, Quoting

_FOLD = r"[ \t]*\r?\n\s*"
_ONE_CHARACTER = {
    "plain": rf"{_FOLD}|.",
    "single": rf"''|{_FOLD}|.",
    "double": rf"(?:\\(?:x..|u....|U........|.)|{_FOLD}|.)(?:\\\r?\n[ \t]*)*",
    "json": r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.|.",
}


def carry_back(links: list[Link], value: str, raw: str, start: int, quoting: Quoting) -> list[Link]:
    """Move links found in `value` onto `raw`, its source, which begins at `start` in the file."""
    offsets: range | list[int] = range(len(raw) + 1)
    if links and raw != value:
        characters = re.finditer(_ONE_CHARACTER[quoting], raw, re.DOTALL)
        offsets = [*(found.start() for found in characters), len(raw)]
        if len(offsets) != len(value) + 1:
            return []
    return _moved(links, offsets, start, quoting)


def carry_back_block(links: list[Link], value: str, raw: str, start: int) -> list[Link]:
    """The same for a `|` or `>` block, which changes only white space."""
    offsets, at = [], raw.find("\n")
    for character in value:
        at = at if character.isspace() else raw.find(character, at)
        offsets.append(at)
        at += not character.isspace()
    return _moved(links, [*offsets, at], start, "plain")


def _moved(
    links: list[Link], offsets: range | list[int], start: int, quoting: Quoting
) -> list[Link]:
    for link in links:
        link.start, link.end = start + offsets[link.start], start + offsets[link.end]
        link.target_start = start + offsets[link.target_start]
        link.target_end = start + offsets[link.target_end]
        link.quoting = quoting
    return links


def escape(text: str, quoting: Quoting) -> str:
    """Text as it must be written inside such a string."""
    if quoting in ("double", "json"):
        return json.dumps(text, ensure_ascii=False)[1:-1]
    return text.replace("'", "''") if quoting == "single" else text
