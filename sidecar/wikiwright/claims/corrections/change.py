"""The difference between a wrong and a right wording: a value, and the words that go with it."""

import re
from collections.abc import Iterator

from wikiwright.claims.corrections.difference import differing_spans
from wikiwright.markdown.literal import inline_text
from wikiwright.markdown.prose import plain_text
from wikiwright.markdown.tables import in_cell
from wikiwright.text.numbers import spelled
from wikiwright.text.units import SCALES, UNITS
from wikiwright.text.words import ARTICLES, TOKEN, UNSPACED, is_stop_word, word_key

_GAP = r"[\s*_>]{0,12}"
_NOT_AFTER = rf"(?<![^\W_{UNSPACED}])"
_NOT_BEFORE = rf"(?![^\W_{UNSPACED}])"
_UNIT_REACH = 4
_MEASURES = {word_key(word) for unit in (*UNITS, *SCALES) for word in TOKEN.findall(unit)}


def words_of(text: str) -> tuple[str, ...]:
    """Words, figures and signs of units. Equal for `a 12-port` and `12 Ports`."""
    keys = (word_key(t) for t in TOKEN.findall(text) if t[0].isalnum() or t in UNITS)
    return tuple(key for key in keys if key not in ARTICLES)


class ValueChange:
    """`19 tools` → `29 tools` is the value `19`, its replacement `29` and the word `tools`."""

    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = old, new
        (self.start, end), (new_start, new_end) = differing_spans(old, new)
        self.value, self.replacement = old[self.start : end], new[new_start:new_end]
        self.before = words_of(plain_text(old[: self.start]))
        self.after = words_of(plain_text(old[end:]))
        self.is_number = self.value[:1].isdigit() and len(TOKEN.findall(self.value)) == 1
        words = (w for w in words_of(plain_text(old)) if w.isalpha() and not is_stop_word(w))
        self.context = set(words) - _MEASURES - set(words_of(self.value))
        """The words that say what the value is of. `90%`, `280 m` and `in 1934` have none."""
        is_respelling = self.value.casefold() == self.replacement.casefold()
        self._flags = 0 if is_respelling else re.IGNORECASE
        forms = _number_forms(self.value, bool(self.after)) if self.is_number else [self.value]
        self._hints = [max(TOKEN.findall(form.lower()), key=len, default="") for form in forms]
        self._pattern = re.compile("|".join(map(_phrase, forms)), self._flags)
        self._right = re.compile(_phrase(self.replacement), self._flags)

    def may_be_in(self, lowered: str) -> bool:
        """A quick test of a whole note, in lower case."""
        return any(hint in lowered for hint in self._hints)

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """Where the value stands, other than as a part of its own replacement."""
        right = self._right.finditer(text) if self._pattern.search(self.replacement) else ()
        taken = {at for found in right for at in range(*found.span())}
        return (
            found.span() for found in self._pattern.finditer(text) if found.start() not in taken
        )

    def states_new_value(self, text: str) -> bool:
        is_distinct = self._flags and not self._right.search(self.value)
        return bool(is_distinct and self._right.search(text))

    def has_same_words(self, left: str, right: str) -> bool:
        """Whether the old wording stands here whole, given the text on each side of its value."""
        starts_alike = not self.before or words_of(left)[-len(self.before) :] == self.before
        return starts_alike and words_of(right)[: len(self.after)] == self.after

    def may_be_meant(self, left: str, right: str) -> bool:
        """The same words, or the figure with its unit near, or with no unit, any of the words."""
        if not self.is_number or self.has_same_words(left, right):
            return self.has_same_words(left, right)
        before, after = words_of(left), words_of(right)
        if re.match(r"[ -][a-z]", right) and not is_stop_word(after[0] if after else "a"):
            before = ()  # It counts something of its own, so no label before it is its unit.
        unit = [w for w in self.before[-1:] if not w.isalnum()] or self.after[:1]
        if unit and not is_stop_word(unit[0]):
            near = (*before[-_UNIT_REACH:], *after[:_UNIT_REACH])
            return UNITS.get(unit[0], unit[0]) in (UNITS.get(word, word) for word in near)
        return not self.context.isdisjoint((*before, *after))

    def written_for(self, found: str, *, in_table: bool = False) -> str:
        """The replacement as it is written over `found`."""
        new = inline_text(self.replacement)
        if self._flags and found[:1].isupper() and self.value[:1].islower():
            new = new[:1].upper() + new[1:]
        if self.is_number and found[:1].isalpha() and (words := spelled(new)):
            new = words.capitalize() if found[0].isupper() else words
        return in_cell(new) if in_table else new


def change_between(old: str, new: str) -> ValueChange | None:
    """None where the two do not differ in any word."""
    has_words = any(map(str.isalnum, old)) and TOKEN.search(new)
    return ValueChange(old, new) if has_words and TOKEN.findall(old) != TOKEN.findall(new) else None


def _number_forms(number: str, has_unit: bool) -> list[str]:
    digits = number.replace(",", "") if re.fullmatch(r"\d{1,3}(?:,\d{3})+", number) else number
    forms = [number, digits]
    if has_unit and digits.isdecimal() and len(digits) < 30:
        forms += [f"{int(digits):,}", spelled(digits) or digits]
    return list(dict.fromkeys(forms))


def _phrase(text: str) -> str:
    """The same words, whole, however they are spaced, wrapped or emphasised."""
    tokens = TOKEN.findall(text)
    parts = ("['’]" if t in "'’" else "[-–—]" if t in "-–—" else re.escape(t) for t in tokens)
    first, last = tokens[0][0], tokens[-1][-1]
    start = end = ""
    if first.isdigit():
        start = _NOT_AFTER + r"(?<!\d[.,:/-])"
    elif re.match(_NOT_BEFORE, first) is None:
        start = _NOT_AFTER + r"(?<![^\W\d]-)"
    if last.isdigit():
        end = r"(?![.,:/-]?\d)(?!(?:st|nd|rd|th|s)\b)"
    elif re.match(_NOT_BEFORE, last) is None:
        end = _NOT_BEFORE
    return f"{start}(?:{_GAP.join(parts)}){end}"
