"""The subject of a correction: a name, with the title and aliases of its page."""

import re

from wikiwright.claims.corrections.surroundings import Surroundings
from wikiwright.markdown.note import Note
from wikiwright.text.words import WORD, name_words, word_key
from wikiwright.vault.vault import Vault

_LONGEST_NAME = 6
_PROPER_NAME = re.compile(r"(?:[A-Z]\w+ ){2,}(?=[a-z])")


class Subject:
    def __init__(self, vault: Vault, name: str) -> None:
        self.name, names = name, [name]
        if page := _page_named(vault, name):
            names += [vault.index.facts(page).title, *vault.index.facts(page).aliases]
        self._names = set(filter(None, map(name_words, names)))
        self._hints = [max(WORD.findall(n.lower()), key=len, default="") for n in names]

    def may_be_in(self, lowered: str) -> bool:
        """A quick test of a whole note, in lower case."""
        return any(hint in lowered for hint in self._hints)

    def is_called(self, name: str) -> bool:
        return name_words(name) in self._names

    def words_after(self, text: str) -> list[str] | None:
        """The words that follow the last mention of the subject. None if there is no mention."""
        words = WORD.findall(text)
        keys = tuple(map(word_key, words))
        for end in range(len(keys), 0, -1):
            if any(keys[max(end - len(name), 0) : end] == name for name in self._names):
                return words[end:]
        return None

    def is_in(self, text: str) -> bool:
        return self.words_after(text) is not None


def opening_name(vault: Vault, text: str) -> str:
    """The longest name of a page that the text starts with, after any article."""
    words = list(WORD.finditer(text[:200]))[:_LONGEST_NAME]
    starts = words[: 1 + len(words) - len(name_words(" ".join(word[0] for word in words)))]
    names = (text[first.start() : last.end()] for last in reversed(words) for first in starts)
    return next((name for name in names if len(name) > 1 and _page_named(vault, name)), "")


def subject_of(vault: Vault, note: Note, near: Surroundings) -> str:
    """The name that a statement opens with, else the title of its page."""
    unlisted = None if note.heading or note.word("title") else _PROPER_NAME.match(near.left)
    return opening_name(vault, near.left) or (unlisted[0].strip() if unlisted else note.title)


def _page_named(vault: Vault, name: str) -> str | None:
    forms = (name, "-".join(WORD.findall(name)))
    return next((path for form in forms for path in vault.index.lookup.named(form + ".md")), None)
