"""All that an export needs of most notes' text, small enough to come back from a worker process."""

import re

from msgspec import Struct

from wikiwright.clew import content
from wikiwright.errors import UnreadableError
from wikiwright.markdown.frontmatter import body_start
from wikiwright.markdown.lines import flatten
from wikiwright.vault.reading import decode, read_bytes

_MARKER_SIGN = re.compile(r":(?::|(?<=[\])]:)\w)")


class Digest(Struct, array_like=True, gc=False):
    path: str
    start: int = 0
    end: int = 0
    description: str = ""
    letters: int = 0
    resources: dict[str, str] = {}
    tags: list[str] = []
    may_have_markers: bool = False
    unreadable: str = ""


def digest_file(root: str, path: str) -> Digest:
    try:
        return digest_text(path, decode(read_bytes(f"{root}/{path}", path), path))
    except UnreadableError as error:
        return Digest(path, unreadable=error.reason)


def digest_text(path: str, text: str, start: int | None = None) -> Digest:
    """`start` is where the body begins, if that is known."""
    start = body_start(text) if start is None else start
    properties = flatten(text[:start])
    visible = content.visible_text(flatten(text[start:]))
    return Digest(
        path,
        start,
        len(text),
        *content.describe(visible),
        content.read_resources(visible),
        content.read_tags(properties, visible),
        "mapmind_" in properties or _MARKER_SIGN.search(text) is not None,
    )
