"""All that an export needs of most notes' text, small enough to come back from a worker process."""

import re

from msgspec import Struct

from wikiwright.clew import content
from wikiwright.errors import UnreadableError
from wikiwright.markdown.facts import NoteFacts
from wikiwright.markdown.frontmatter import body_start
from wikiwright.markdown.lines import flatten
from wikiwright.markdown.scan import scan_note
from wikiwright.vault.reading import decode, read_bytes
from wikiwright.vault.scanning import UNTRUSTED, Stamp, trusted_stamp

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
    facts: NoteFacts = NoteFacts()
    stamp: Stamp = UNTRUSTED


def digest_file(root: str, path: str) -> Digest:
    file = f"{root}/{path}"
    stamp = trusted_stamp(file)
    try:
        digest = digest_note(path, decode(read_bytes(file, path), path))
    except UnreadableError as error:
        return Digest(path, facts=NoteFacts(unreadable=error.reason))
    digest.stamp = stamp
    return digest


def digest_note(path: str, text: str) -> Digest:
    """Scans the note too, which spares a second reading of every file."""
    digest = digest_text(path, text, body_start(text))
    digest.facts = scan_note(text)
    return digest


def digest_text(path: str, text: str, start: int) -> Digest:
    """`start` is where the body begins."""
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
