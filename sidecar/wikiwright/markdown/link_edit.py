"""Rewrites one link, so that it stays valid in a table, a property or a canvas."""

import json
import re

from wikiwright.markdown.embedded import escape
from wikiwright.markdown.facts import Link
from wikiwright.markdown.lines import line_end, line_start
from wikiwright.markdown.link_syntax import BARE_PIPE
from wikiwright.markdown.sections import subpath_parts
from wikiwright.markdown.splice import Splice

_NEEDS_ENCODING = re.compile(r"[\s%()<>\\|#]")
_NEEDS_ENCODING_IN_ANGLES = re.compile(r"[<>\\|#\r\n]|%(?=[0-9A-Fa-f]{2})")
_BREAKS_WIKILINK = re.compile(r"[#|\r\n]|\[\[|\]\]|\]$")
_WIKILINK = re.compile(r"\[\[[^\[\]\r\n]++\]\]")
_BARE_RUN = re.compile(
    rf"(?::|^[ \t]*-)[ \t]+({_WIKILINK.pattern}(?:[, \t]++{_WIKILINK.pattern})++)[ \t]*(?:#.*)?$"
)


def fits_wikilink(path: str) -> bool:
    return not _BREAKS_WIKILINK.search(path)


def wikilink(target: str, shown: str = "") -> str:
    """`[[target]]`, or `[[target|shown]]` where another text is to be shown."""
    return f"[[{target}|{shown}]]" if shown and shown != target else f"[[{target}]]"


def shown_text(link: Link) -> str:
    """The text that Obsidian shows for a link."""
    if link.alias is not None:
        return link.alias
    return " > ".join(part.strip() for part in subpath_parts(link.target))


def percent_encode(text: str, *, in_angles: bool = False) -> str:
    pattern = _NEEDS_ENCODING_IN_ANGLES if in_angles else _NEEDS_ENCODING
    return pattern.sub(lambda found: "".join(f"%{byte:02X}" for byte in found[0].encode()), text)


def retarget(
    text: str,
    link: Link,
    path: str | None = None,
    subpath: str | None = None,
    *,
    keep_shown: bool = False,
    whole: bool = False,
) -> tuple[Splice, ...]:
    """Change the path, the subpath, or both. The part left as None keeps its spelling.

    `whole` says that the link's pipe is part of a name, all of which is to be shown.
    """
    if link.syntax == "card":
        return _retarget_card(link, path, subpath)
    old_path, _, old_subpath = link.target.partition("#")
    if link.syntax != "wiki" and link.fault != "raw-space":
        in_angles = text[link.target_start - 1] == "<"
        path = path and percent_encode(path, in_angles=in_angles)
        parts = subpath.split("#") if subpath else ()
        subpath = subpath and "#".join(percent_encode(p, in_angles=in_angles) for p in parts)
    subpath = old_subpath if subpath is None else subpath
    written = (old_path if path is None else path) + (f"#{subpath}" if subpath else "")
    adds_alias = keep_shown and link.syntax == "wiki" and link.alias is None and not link.embed
    if whole or (adds_alias and written != link.target):
        written += "\\|" if link.place == "table" else "|"
        written += link.target if whole else shown_text(link)
    return (Splice(link.target_start, link.target_end, escape(written, link.quoting)),)


def _retarget_card(link: Link, path: str | None, subpath: str | None) -> tuple[Splice, ...]:
    splices = []
    if path is not None:
        splices.append(Splice(link.start, link.end, escape(path, "json")))
    if subpath is not None and link.subpath:
        splices.append(Splice(link.target_start, link.target_end, escape("#" + subpath, "json")))
    return tuple(splices)


def repair(text: str, link: Link) -> tuple[str, tuple[Splice, ...]]:
    """For a link that Obsidian does not read as one: what to call its repair, and the edits."""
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
        items = json.dumps(_WIKILINK.findall(run[1]), ensure_ascii=False)
        return Splice(start + run.start(1), start + run.end(1), items)
    return Splice(link.start, link.end, json.dumps(text[link.start : link.end], ensure_ascii=False))
