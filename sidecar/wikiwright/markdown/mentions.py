"""Names of files that are no links: in HTML attributes, and in the queries of Bases or Dataview."""

import re
from collections.abc import Iterator
from html import unescape
from urllib.parse import unquote

from wikiwright.markdown.frontmatter import body_start
from wikiwright.markdown.lines import flatten
from wikiwright.markdown.outline import read_outline

_QUERY = re.compile(r"(?:```|~~~)[ \t]*(?:base|dataview|dataviewjs|query|tasks)\b")
_ATTRIBUTE = re.compile(
    r"""`[^`\n]*+`|<[A-Za-z][^<>]*?\s(?i:src|href|poster|data)\s*=\s*
    (?:"([^"]*+)"|'([^']*+)'|([^\s<>"']++))""",
    re.VERBOSE,
)
_STRINGS = (re.compile(r'"([^"\n]*+)"'), re.compile(r"'([^'\n]*+)'"), re.compile(r'\\"(.*?)\\"'))


def html_paths(text: str) -> Iterator[str]:
    if "<" not in text or not any(found.lastindex for found in _ATTRIBUTE.finditer(text)):
        return
    done = body_start(text)
    hidden = [(region.start, region.end) for region in read_outline(flatten(text), done).hidden]
    for start, end in (*hidden, (len(text), len(text))):
        for found in _ATTRIBUTE.finditer(text, done, max(start, done)):
            if found.lastindex:
                yield unquote(unescape(found[found.lastindex]).partition("#")[0])
        done = max(end, done)


def query_strings(text: str) -> Iterator[str]:
    """The quoted names in a note's query blocks."""
    regions = read_outline(flatten(text), body_start(text)).hidden if _QUERY.search(text) else ()
    for region in regions:
        if _QUERY.match(text, region.start):
            yield from quoted_names(text[region.start : region.end])


def quoted_names(query: str) -> Iterator[str]:
    for pattern in _STRINGS:
        for name in pattern.findall(query):
            yield name.removeprefix("[[").removesuffix("]]").partition("|")[0].strip("/")
