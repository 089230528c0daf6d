"""The wiki's pages by name, and where a sentence names one."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from wikiwright.errors import RefusedError, UnreadableError
from wikiwright.text.names import slug_key
from wikiwright.text.words import ARTICLES, WORD, is_stop_word, word_key
from wikiwright.vault.names import close_spellings
from wikiwright.vault.paths import stem_of, without_md
from wikiwright.wiki.page import folder_type
from wikiwright.wiki.wiki import Wiki

_QUALIFIER = re.compile(r"\s*\([^()]*\)$")
_LONGEST_NAME = 12


class TargetPage(NamedTuple):
    """A page that something is written to."""

    path: str
    """Empty for a page that does not exist yet."""
    title: str
    is_entity: bool


class PageMention(NamedTuple):
    page: TargetPage
    start: int
    end: int


def title_key(name: str) -> tuple[str, ...]:
    """Equal for two ways to write one name. HTTPS is no plural."""
    key = tuple(map(_word_key, WORD.findall(name)))
    return key[1:] if len(key) > 1 and key[0] in ARTICLES else key


def _word_key(word: str) -> str:
    return word.lower() if word.endswith("S") and word.isascii() else word_key(word)


class PageNames:
    def __init__(self, wiki: Wiki) -> None:
        self.wiki = wiki
        self.pages: dict[str, TargetPage] = {}
        self.unreadable: dict[str, str] = {}
        self._named: dict[tuple[str, ...], TargetPage] = {}
        self._first_words: set[str] = set()
        other_names: list[tuple[str, TargetPage]] = []
        for path in wiki.pages:
            try:
                note = wiki.page(path)
                names = [note.title, *note.aliases]
            except (UnreadableError, RefusedError) as error:
                self.unreadable[path], names = error.message, [stem_of(path)]
            is_entity = folder_type(wiki.layout, path) == "entity"
            page = self.pages[path] = TargetPage(path, names[0], is_entity)
            self.add(page.title, page)
            # The file https.md is no other name for HTTP, nor crane.md for Crane (bird).
            if slug_key(stem_of(path)) != slug_key(_QUALIFIER.sub("", page.title)):
                names.append(stem_of(path))
            other_names += [(name, page) for name in names[1:]]
        # After the titles, so that one page's alias never hides another page.
        for name, page in other_names:
            self.add(name, page)

    def add(self, name: str, page: TargetPage) -> None:
        if key := title_key(name):
            self._named.setdefault(key, page)
            self._first_words.add(key[0])

    def find(self, name: str) -> TargetPage | None:
        """By title, alias, file name or path."""
        path = without_md(name.strip("[] ")) + ".md"
        by_path = self.pages.get(path) or self.pages.get(self.wiki.layout.outer(path))
        page = by_path or self._named.get(title_key(name))
        # Windows is not Window: the name of a thing has no plural.
        is_plural = page and slug_key(name) in (
            slug_key(page.title + "s"),
            slug_key(page.title)[:-1],
        )
        return None if page and page.is_entity and is_plural else page

    def alike(self, name: str) -> list[TargetPage]:
        """The pages whose title is this name but for a final s, a word in brackets or a slip."""

        def bare(title: str) -> str:
            return slug_key(_QUALIFIER.sub("", title)).removesuffix("s")

        titles = {page: bare(page.title) for page in self.pages.values()}
        close = {bare(name), *close_spellings(bare(name), list(titles.values()))}
        return [page for page, title in titles.items() if title in close]

    def opening(self, text: str) -> TargetPage | None:
        """The page whose name is the text's first words, after an article."""
        first = next(self.mentions(text), None)
        is_first = first and text[: first.start].strip().lower() in ("", *ARTICLES)
        return first.page if first and is_first else None

    def most_named(self, text: str) -> list[TargetPage]:
        """The existing pages that a plain text names, the most often named first."""
        named = Counter(mention.page for mention in self.mentions(text) if mention.page.path)
        return [page for page, _ in named.most_common()]

    def mentions(self, text: str) -> Iterator[PageMention]:
        """The longest name wins, and a name inside a longer proper name is not that page's."""
        words = list(WORD.finditer(text))
        keys, at = [_word_key(word[0]) for word in words], 0
        while at < len(words):
            longest = min(_LONGEST_NAME, len(words) - at) if keys[at] in self._first_words else 0
            for length in range(longest, 0, -1):
                page = self._named.get(tuple(keys[at : at + length]))
                if page and _stands_alone(text, words, at, at + length, page):
                    yield PageMention(page, words[at].start(), words[at + length - 1].end())
                    at += length - 1
                    break
            at += 1


def _stands_alone(
    text: str, words: list[re.Match[str]], start: int, end: int, page: TargetPage
) -> bool:
    first, last = words[start], words[end - 1]
    if end - start == 1 and first[0].isascii():
        is_common = is_stop_word(first[0]) and not first[0][1:].isupper()
        # "apple" is not Apple, and "rust" is not Rust.
        if is_common or (first[0].islower() and page.is_entity and page.title[0].isupper()):
            return False
    if not first[0][0].isupper():
        return True
    before = words[start - 1] if start > 1 else None
    after = words[end] if end < len(words) else None
    goes_back = before and before[0].istitle() and text[before.end() : first.start()] == " "
    goes_on = after and after[0].istitle() and text[last.end() : after.start()] == " "
    return not goes_on and not (goes_back and end - start == 1)
