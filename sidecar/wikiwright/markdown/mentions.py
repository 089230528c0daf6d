"""Names of files that are no links: in HTML attributes, and in the queries of Bases or Dataview."""

import re
from collections.abc import Iterator
from html import unescape
from urllib.parse import unquote

from wikiwright.markdown.note import Note

_QUERY = re.compile(r"(?:```|~~~)[ \t]*(?:base|dataview|dataviewjs|query|tasks)\b")
_ATTRIBUTE = re.compile(
    r"""`[^`\n]*+`|<[A-Za-z][^<>]*?\s(?i:src|href|poster|data)\s*=\s*
    (?:"([^"]*+)"|'([^']*+)'|([^\s<>"']++))""",
    re.VERBOSE,
)
_STRINGS = (re.compile(r'"([^"\n]*+)"'), re.compile(r"'([^'\n]*+)'"), re.compile(r'\\"(.*?)\\"'))


def html_paths(note: Note) -> Iterator[str]:
    for found in _ATTRIBUTE.finditer(note.text, note.body_start):
        if found.lastindex and not note.is_hidden(found.start()):
            yield unquote(unescape(found[found.lastindex]).partition("#")[0])


def query_strings(note: Note) -> Iterator[str]:
    """The quoted names in a note's query blocks."""
    for region in note.outline.hidden if _QUERY.search(note.text) else ():
        if _QUERY.match(note.text, region.start):
            yield from quoted_names(note.text[region.start : region.end])


def quoted_names(query: str) -> Iterator[str]:
    for pattern in _STRINGS:
        for name in pattern.findall(query):
            yield name.removeprefix("[[").removesuffix("]]").partition("|")[0].strip("/")
