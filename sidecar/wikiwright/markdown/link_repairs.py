"""The mechanical repairs of a link that Obsidian does not read as one."""

import json
import re

from wikiwright.markdown.embedded import escape
from wikiwright.markdown.facts import Link
from wikiwright.markdown.lines import line_end, line_start
from wikiwright.markdown.link_syntax import BARE_PIPE
from wikiwright.markdown.splice import Splice

_WIKILINK = re.compile(r"\[\[[^\[\]\r\n]++\]\]")
_BARE_RUN = re.compile(
    rf"(?::|^[ \t]*-)[ \t]+({_WIKILINK.pattern}(?:[, \t]++{_WIKILINK.pattern})++)[ \t]*(?:#.*)?$"
)


def repair(text: str, link: Link) -> tuple[str, tuple[Splice, ...]]:
    """What to call the repair, and its edits."""
    if link.fault == "bare-pipe":
        pipes = (pipe.start() for pipe in BARE_PIPE.finditer(text, link.start, link.end))
        return "Escape the pipe", tuple(Splice(at, at, escape("\\", link.quoting)) for at in pipes)
    if link.fault == "raw-space":
        encoded = escape(link.target.replace(" ", "%20").replace("\t", "%09"), link.quoting)
        return "Encode the spaces", (Splice(link.target_start, link.target_end, encoded),)
    return "Put the link in quotes", (_quoted(text, link),)


def _quoted(text: str, link: Link) -> Splice:
    start = line_start(text, link.start)
    if run := _BARE_RUN.search(text[start : line_end(text, link.start)]):
        items = ", ".join(_quote(item) for item in _WIKILINK.findall(run[1]))
        return Splice(start + run.start(1), start + run.end(1), f"[{items}]")
    return Splice(link.start, link.end, _quote(text[link.start : link.end]))


def _quote(link: str) -> str:
    return json.dumps(link, ensure_ascii=False)
