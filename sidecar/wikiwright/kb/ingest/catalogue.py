"""The wiki's pages by name, and where a sentence names one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wikiwright.errors import RefusedError, UnreadableError
from wikiwright.markdown.frontmatter import find_frontmatter
from wikiwright.markdown.lines import flatten
from wikiwright.markdown.properties import read_names
from wikiwright.text.languages import FUNCTION_WORDS
from wikiwright.text.words import WORD, name_words, word_key
from wikiwright.vault.layout import PAGE_FOLDERS, Layout
from wikiwright.vault.paths import folder_of, name_of, stem_of, without_md
from wikiwright.vault.vault import Vault

Key = tuple[str, ...]
_HEADING = re.compile(r"^# +(.+)", re.MULTILINE)
_QUALIFIER = re.compile(r"\s*\([^()]*\)$")
_LONGEST_NAME = 12


class Page(NamedTuple):
    path: str
    """Empty for a page that does not exist yet."""
    title: str
    is_entity: bool


class Mention(NamedTuple):
    page: Page
    start: int
    end: int


class Catalogue:
    def __init__(self, vault: Vault, layout: Layout) -> None:
        self.texts: dict[str, str] = {}
        self.pages: dict[str, Page] = {}
        self.unreadable: dict[str, str] = {}
        self._named: dict[Key, Page] = {}
        self._first_words: set[str] = set()
        self._layout = layout
        other_names: list[tuple[str, Page]] = []
        for path in filter(layout.is_content, vault.index.notes()):
            title, aliases = self._read(vault, path)
            is_entity = name_of(folder_of(path)) == PAGE_FOLDERS["entity"]
            page = self.pages[path] = Page(path, title or stem_of(path), is_entity)
            self.add(page.title, page)
            bare = _QUALIFIER.sub("", page.title)
            other_names += [(name, page) for name in (stem_of(path), *aliases, bare)]
        # After the titles, so that one page's alias never hides another page.
        for name, page in other_names:
            self.add(name, page)

    def _read(self, vault: Vault, path: str) -> tuple[str, tuple[str, ...]]:
        try:
            text = self.texts[path] = vault.read_listed(path)
        except (UnreadableError, RefusedError) as error:
            self.unreadable[path] = error.message
            return "", ()
        bounds = find_frontmatter(text)
        title, aliases = read_names(flatten(text), bounds) if bounds else ("", ())
        heading = None if title else _HEADING.search(flatten(text), bounds.end if bounds else 0)
        return heading[1].strip() if heading else title, aliases

    def add(self, name: str, page: Page) -> None:
        if key := name_words(name):
            self._named.setdefault(key, page)
            self._first_words.add(key[0])

    def find(self, name: str) -> Page | None:
        """By title, alias, file name or path."""
        path = without_md(name.strip("[] ")) + ".md"
        by_path = self.pages.get(path) or self.pages.get(self._layout.outer(path))
        return by_path or self._named.get(name_words(name))

    def mentions(self, text: str) -> Iterator[Mention]:
        """The longest name wins, and a name inside a longer proper name is not that page's."""
        words = list(WORD.finditer(text))
        keys, at = [word_key(word[0]) for word in words], 0
        while at < len(words):
            longest = min(_LONGEST_NAME, len(words) - at) if keys[at] in self._first_words else 0
            for length in range(longest, 0, -1):
                page = self._named.get(tuple(keys[at : at + length]))
                if page and _stands_alone(text, words, at, at + length, page):
                    yield Mention(page, words[at].start(), words[at + length - 1].end())
                    at += length - 1
                    break
            at += 1


def _stands_alone(text: str, words: list[re.Match[str]], start: int, end: int, page: Page) -> bool:
    first, last = words[start], words[end - 1]
    if end - start == 1 and first[0].isascii():
        is_common = first[0].lower() in FUNCTION_WORDS["english"] and not first[0][1:].isupper()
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
