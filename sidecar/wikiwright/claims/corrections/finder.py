"""Finds each statement of a wrong value in a note, with what speaks against correcting it."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from wikiwright.claims.corrections.change import ValueChange, words_of
from wikiwright.claims.corrections.surroundings import SearchedNote, Surroundings
from wikiwright.markdown.splice import Splice
from wikiwright.text.negation import is_negated
from wikiwright.vault.plan import digest

_PAST = re.compile(
    r"\b(?:formerly|previously|originally|initially|used to|no longer|at first|mistakenly|wrongly"
    r"|incorrectly|(?:until|before|prior to) (?:v(?:ersion )?\d|\d{4})"
    r"|(?:older|earlier) versions?)",
    re.IGNORECASE,
)
_SAFE_IN_YAML = re.compile(r"\w[\w .%/+-]*")
_MARKUP = re.compile(r"\*+|(?<![^\W_])_+|_+(?![^\W_])")


class Occurrence(NamedTuple):
    id: str
    """From its words, so that a tick never lands on a sentence that has changed."""
    note: SearchedNote
    change: ValueChange
    splice: Splice
    near: Surroundings
    why: str
    """Why it is not corrected unasked; empty where it is."""
    is_editable: bool

    @property
    def line(self) -> int:
        return self.note.line_at(self.splice.start)

    @property
    def value(self) -> str:
        return " ".join(self.note.text[self.splice.start : self.splice.end].split())

    @property
    def sentence(self) -> str:
        return self.near.left + self.value + self.near.right

    @property
    def has_same_words(self) -> bool:
        """Whether the old wording stands here whole, or as a label: `Tools: 19` for `19 tools`."""
        near, change = self.near, self.change
        cells = near.left.strip("| ").split("|") if near.column else [near.left]
        is_label = change.after in (words_of(cells[0]), words_of(near.column))
        stands_alone = not change.before and not words_of(near.right.partition("|")[0])
        return (is_label and stands_alone) or change.has_same_words(near.left, near.right)

    @property
    def may_be_meant(self) -> bool:
        left = f"{self.near.left} {self.near.column}"
        return self.has_same_words or self.change.may_be_meant(left, self.near.right)


def find_statements(change: ValueChange, path: str, text: str) -> Iterator[Occurrence]:
    """Every place where the value stands, whatever it is said of."""
    note, seen = None, Counter[str]()
    for start, end in change.spans(text):
        note = note or SearchedNote(path, text)
        if not note.is_bookkeeping(start):
            one = _read(note, change, start, end)
            words = f"{path}\n{one.near.left}\n{one.near.right}"
            seen[words] += 1
            yield one._replace(id=digest(f"{seen[words]} {words}")[:10])


def _read(note: SearchedNote, change: ValueChange, start: int, end: int) -> Occurrence:
    near, value = note.around(start, end), note.text[start:end]
    new = change.written_for(value, in_table=note.is_in_table(start))
    fixed = note.why_fixed(start) or note.why_fixed(end - 1)
    if not fixed and start < note.body_start and not _SAFE_IN_YAML.fullmatch(new):
        fixed = "the new wording needs quotes in this property; edit it by hand"
    splice = Splice(start, end, new if _MARKUP.search(change.value) else _emphasised(new, value))
    return Occurrence("", note, change, splice, near, fixed or note.why_doubtful(start), not fixed)


def why_no_claim(statement: Occurrence) -> str:
    """Why a sentence with the old wording may be right as it is; empty if nothing says so."""
    change, near = statement.change, statement.near
    sentence = f"{near.left} … {near.right}"
    if change.states_new_value(sentence) and not change.states_new_value(change.old):
        return "it also states the new value"
    if _PAST.search(sentence) and not _PAST.search(change.old):
        return "it seems to tell how things once were"
    is_denied = is_negated(" ".join(near.left.split()[-2:])) and not is_negated(change.old)
    return "it denies the old value" if is_denied else ""


def _emphasised(new: str, old: str) -> str:
    """Emphasis that only opens, or only closes, inside the old words still has to."""
    marks = list(_MARKUP.finditer(old))
    if len(marks) % 2 == 0:
        return new
    opens = old[marks[-1].start() - 1].isspace()
    return marks[-1][0] + new if opens else new + marks[0][0]
