"""Whether a statement is about the subject of a correction, or about something else."""

import re
from collections.abc import Collection, Iterable

from wikiwright.claims.corrections.words import stems
from wikiwright.markdown.prose import plain_text
from wikiwright.text.words import UNSPACED, WORD
from wikiwright.vault.paths import stem_of
from wikiwright.vault.vault import Vault

_WORDS = r"\[\[[^\[\]]++\]\]|(?:[\w.+-]++ ){0,2}[\w+-]++"
_OWNER = re.compile(rf"(?:[\w-]* ?){{0,3}}? (?:of|in|from|for|on|by) (?:the )?(?P<name>{_WORDS})")
_PART = re.compile(r"['’]s ((?:[^\W\d_]+ ){0,1}?[^\W\d_]+) (?:has|had|was|were|have)\b")
_COMPARES = re.compile(r"\b(?:vs|versus|compared|comparison)\b", re.IGNORECASE)
_PRONOUN = re.compile(r"\W*(?:It|They|He|She)\b")
_CONTRAST = re.compile(r";|\b(?:than|unlike|like|while|whereas|but|and|vs|versus|against|as)\b")
_GLOSSED = re.compile(r"([^()]+?) \(([^()]+)\)")
_EMPHASIS = re.compile(r"[*`]|==")
_CAMEL_CASE = re.compile(r"[a-z][A-Z]")
_LINK = re.compile(r"\[\[[^\[\]]++\]\]")


class Subject:
    def __init__(self, vault: Vault, name: str, own_words: Collection[str] = ()) -> None:
        """`own_words` are stems of the corrected wording, which name no rival."""
        self.name = plain_text(name)
        self._vault, self._own_words = vault, {*own_words, *stems(self.name)}
        glossed = _GLOSSED.fullmatch(self.name)
        # "ACE (Agentic Context Engineering)" is two names, but "Mercury (planet)" only one.
        is_two = glossed and all(part[0].isupper() for part in glossed.groups())
        names = [self.name, *(glossed.groups() if glossed and is_two else ())]
        self._words = [
            re.compile(_name_pattern(word), re.IGNORECASE) for word in WORD.findall(self.name)
        ]
        if note := self._note_named(self.name):
            facts = vault.index.facts(note)
            names += [facts.title, *facts.aliases]
        patterns = [pattern for name in names if (pattern := _name_pattern(name))]
        self._mention = re.compile("|".join(patterns) or "(?!)", re.IGNORECASE)
        self._hints = {max(WORD.findall(name.lower()), key=len, default="\0") for name in names}
        last = WORD.findall(self.name)[1:][-1:]
        self._short = re.compile(rf"\bthe {last[0]}\b" if last else "(?!)", re.IGNORECASE)

    def may_be_in(self, lowered: str) -> bool:
        """A quick test of a whole note, in lower case."""
        return any(hint in lowered for hint in self._hints)

    def is_in(self, text: str) -> bool:
        return bool(self._mention.search(text))

    def is_spread_over(self, text: str) -> bool:
        """Whether every word of the name is there, if not side by side."""
        return len(self._words) > 1 and all(word.search(text) for word in self._words)

    def is_topic_of(self, names: Iterable[str]) -> bool:
        """A page that compares the subject with others is not about it alone."""
        return any(self.is_in(name) and not _COMPARES.search(name) for name in names)

    def last_named(self, text: str, *, loosely: bool = False) -> str | None:
        """Who the text spoke of last: "" for the subject, a rival's name, or None for nobody.

        `loosely` lets "the ferry" stand for "Island ferry".
        """
        text = _EMPHASIS.sub("", " ".join(text.split()))
        mentions = [*self._mention.finditer(text), *(self._short.finditer(text) if loosely else ())]
        mentioned = max((found.end() for found in mentions), default=-1)
        for found in reversed([*_LINK.finditer(text), *WORD.finditer(text)]):
            is_open = text.rfind("[[", 0, found.start()) > text.rfind("]]", 0, found.start())
            if found.start() >= mentioned and not is_open and (rival := self.other_name(found[0])):
                return rival
        return "" if mentioned >= 0 else None

    def part_named(self, left: str) -> str:
        """A thing of the subject's that the value is said of, as in "Kestrel's dock has"."""
        mentions = list(self._mention.finditer(left := plain_text(left)))
        part = _PART.match(left, mentions[-1].end()) if mentions else None
        is_other = part and self._own_words.isdisjoint(stems(part[1]))
        return f"{self.name}'s {part[1]}" if part and is_other else ""

    def follows(self, left: str, right: str) -> bool:
        """Whether the sentence names the subject after the value, and not to compare with it."""
        found = self._mention.search(right)
        is_other = _PRONOUN.match(left) or (found and _CONTRAST.search(right, 0, found.start()))
        return bool(found) and not is_other

    def owner_after(self, text: str) -> str | None:
        """A rival that the words after a value give it to, as in "19 tools of Zep"."""
        found = _OWNER.match(_EMPHASIS.sub("", text))
        words = found["name"].split() if found and not self.is_in(found[0]) else []
        starts = (" ".join(words[:count]) for count in range(len(words), 0, -1))
        return next(filter(None, map(self.other_name, starts)), None)

    def other_name(self, text: str) -> str | None:
        """The text, if it is a link or the name of a note other than the subject."""
        name = plain_text(text)
        if self.is_in(text) or all(word in self._own_words for word in stems(name)):
            return None
        is_name = text.startswith("[[") or self._note_named(name)
        return name if is_name or (" " not in name and _CAMEL_CASE.search(name)) else None

    def _note_named(self, name: str) -> str | None:
        lookup = self._vault.index.lookup
        forms = (name, stem_of(name), "-".join(WORD.findall(name)))
        return next((path for form in forms for path in lookup.named(form + ".md")), None)


def _name_pattern(name: str) -> str:
    words = WORD.findall(name)
    if len(words) > 1 and words[0].lower() == "the":
        words = words[1:]
    edge = rf"[^\W_{UNSPACED}]"
    if not words:
        return ""
    body = r"[\W_]{0,3}".join(map(re.escape, words))
    return body if re.match(f"[{UNSPACED}]", body) else rf"(?<!{edge}){body}s?(?!{edge})"
