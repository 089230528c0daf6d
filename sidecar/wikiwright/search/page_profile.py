"""What pages are compared by in the search for duplicates. It is stored for each page."""

import re
from collections import Counter
from collections.abc import Container, Iterable
from typing import NamedTuple

from wikiwright.markdown.prose import plain_text
from wikiwright.store.store import digest_of, stored
from wikiwright.text.names import slug_key
from wikiwright.text.words import content_terms_in_order, detect_language, with_words_apart
from wikiwright.wiki.page import Page
from wikiwright.wiki.wiki import Wiki

_ASIDE = re.compile(r"\([^()]*\)")
_COMPARES = re.compile(r"\b(?:vs|versus)\b", re.IGNORECASE)
_TEXT_LINE = re.compile(r"^[^#\n]*?\w.*", re.MULTILINE)

Name = tuple[str, ...]
"""The terms of a name, sorted."""


class Identity(NamedTuple):
    """The keys by which a page is the same as another. They are small, and quick to find."""

    title: str
    """A slug key, as the next two are."""
    short_title: str
    """Without an aside in brackets."""
    file_name: str
    opening: bytes
    """The digest of its first line that is no heading."""

    def has_name_of(self, other: "Identity") -> bool:
        """True for `Kiln` and `Kiln (oven)`, and false for `Kiln (oven)` and `Kiln (band)`."""
        ours, theirs = ({one.title, one.file_name} - {""} for one in (self, other))
        return bool(ours & theirs) or self.short_title in theirs or other.short_title in ours


class Profile(NamedTuple):
    path: str
    title: str
    identity: Identity
    length: int
    language: str
    title_terms: list[str]
    names: list[Name]
    own_names: list[Name]
    """Its title and its file name, without aliases."""
    short_names: list[Name]
    passages: list[tuple[bytes, str]]
    """The digest of each, and its terms with blanks between."""
    links: list[str]
    """Each target as written."""
    is_comparison: bool

    def count_terms(self, without: Container[bytes] = ()) -> Counter[str]:
        """Leaves out the passages with these digests."""
        return Counter(" ".join(text for key, text in self.passages if key not in without).split())


@stored
def identity_of(wiki: Wiki, path: str) -> Identity:
    return _identity(wiki.page(path))


@stored
def profile_of(wiki: Wiki, path: str) -> Profile:
    return read_profile(wiki.page(path))


def _identity(page: Page) -> Identity:
    title, short_title, file_name = map(
        slug_key, (page.title, _ASIDE.sub("", page.title), page.file_name)
    )
    line = _TEXT_LINE.search(page.flat[page.body_start :].lstrip("\ufeff"))
    return Identity(title, short_title, file_name, _digest(line[0]) if line else b"")


def _digest(text: str) -> bytes:
    return digest_of(" ".join(text.split()))


def read_profile(page: Page) -> Profile:
    passages = [page.flat[passage.start : passage.end] for passage in page.passages]
    language = detect_language("\n".join(passages))

    def terms(text: str) -> list[str]:
        return content_terms_in_order(text, language)

    def forms(names: Iterable[str]) -> list[Name]:
        spellings = {form for name in names for form in (name, with_words_apart(name))}
        return sorted({tuple(sorted(set(terms(form)))) for form in spellings} - {()})

    return Profile(
        page.path,
        page.title,
        _identity(page),
        len(page.text),
        language,
        terms(with_words_apart(page.title)),
        forms(page.names),
        forms((page.title, page.file_name)),
        forms((_ASIDE.sub("", page.title),)),
        [(_digest(text), " ".join(terms(plain_text(text)))) for text in passages],
        [link.path for link in page.links],
        page.word("type") in ("comparison", "synthesis") or bool(_COMPARES.search(page.title)),
    )
