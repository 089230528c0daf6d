"""Every way in which a note's body names a file or a web page: links, addresses and paths."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from wikiwright.markdown.note import Note

_NAMED = re.compile(
    r"""(?P<url>https?://(?:[^\s<>()\[\]"`|]++|\([^\s()]*+\))++)
    | `(?P<code>[^`\n]+?\.\w{2,4})`
    | (?<![\w/.(\[<-])(?P<path>[\w.-]++(?:/[\w-]++(?:\.[\w-]++)*?)+\.(?:md|pdf|txt|html))\b""",
    re.VERBOSE,
)
_LISTED = re.compile(r"`([^`]+)`|\[\[([^\]|#]+)[^\]]*\]\]|([^\s,;`][^,;`]*\.md)")


class Reference(NamedTuple):
    written: str
    start: int
    end: int
    in_footnote: bool
    alias: str
    """Of a wikilink."""


def references_in(note: Note) -> list[Reference]:
    """In order. Code blocks, math and comments hold none."""
    notes = [region for region in note.outline.doubtful if region.kind == "footnote"]
    return [
        Reference(written, start, end, any(n.start <= start < n.end for n in notes), alias)
        for start, end, written, alias in sorted(_spans(note))
    ]


def _spans(note: Note) -> Iterator[tuple[int, int, str, str]]:
    links = [link for link in note.links if link.start >= note.body_start and link.path]
    yield from ((x.start, x.end, x.path, (x.syntax == "wiki" and x.alias) or "") for x in links)
    taken = sorted(
        [*((r.start, r.end) for r in note.outline.hidden), *((x.start, x.end) for x in links)]
    )
    for found in _NAMED.finditer(note.flat, note.body_start):
        before = bisect_right(taken, (found.start(), len(note.flat))) - 1
        if before < 0 or taken[before][1] <= found.start():
            yield *found.span(), (found["code"] or found[0]).rstrip(".,;:!?*_'"), ""


def files_named(markdown: str) -> tuple[str, ...]:
    """The files that a line links, or names by their paths."""
    named = (reference.written for reference in references_in(Note("", markdown.strip())))
    return tuple(dict.fromkeys(name for name in named if "://" not in name))


def listed_files(markdown: str) -> tuple[str, ...]:
    """The same for a line that is only a list of files, where a name needs no marks."""
    return tuple(dict.fromkeys("".join(forms).strip() for forms in _LISTED.findall(markdown)))


def bare_name(written: str) -> str:
    """The path in a property's value, which may be a wikilink or a Markdown link."""
    name = written.replace("\\", "/").strip()
    if name.startswith("[["):
        return name[2:].removesuffix("]]").partition("|")[0].partition("#")[0].strip()
    linked = re.fullmatch(r"\[[^\[\]]*\]\(<?([^()<>]+)>?\)", name)
    return linked[1].replace("%20", " ") if linked else name
