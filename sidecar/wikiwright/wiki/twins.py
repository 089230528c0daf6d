"""One disagreement that is recorded on both of its pages."""

from typing import NamedTuple

from wikiwright.markdown.body import scan_body
from wikiwright.markdown.prose import plain_text
from wikiwright.text.words import content_terms
from wikiwright.wiki.entries import Entry
from wikiwright.wiki.ledger import statement_key
from wikiwright.wiki.wiki import Wiki

_SHARED_WORDS = 0.4


class Twin(NamedTuple):
    page: str
    entry: Entry
    is_swapped: bool
    """Its existing claim is the other's new one."""


def linked_pages(wiki: Wiki, page: str, entry: Entry) -> list[str]:
    found = (wiki.vault.index.lookup.find(x.path, page) for x in scan_body(entry.text)[0])
    return [*dict.fromkeys(there.path for there in found if there and there.path != page)]


def twin_among(
    wiki: Wiki, page: str, entry: Entry, other: str, entries: list[Entry]
) -> Twin | None:
    """The one entry on a linked page that links back and tells of the same two claims."""
    linking = [each for each in entries if page in linked_pages(wiki, other, each)]
    twins = [
        Twin(other, each, swapped)
        for each in linking
        if (swapped := _compare(entry, each)) is not None
    ]
    return twins[0] if len(twins) == 1 else None


def _compare(one: Entry, other: Entry) -> bool | None:
    """Whether the sides are swapped; None for two disagreements."""
    claims = [[statement_key(side.claim) for side in (e.existing, e.new)] for e in (one, other)]
    if all(claims[0]) and all(claims[1]):
        return False if claims[0] == claims[1] else True if claims[0] == claims[1][::-1] else None
    ours, theirs = (content_terms(plain_text(entry.text)) for entry in (one, other))
    is_alike = len(ours & theirs) >= _SHARED_WORDS * min(len(ours), len(theirs))
    return False if is_alike and one.is_callout and other.is_callout else None
