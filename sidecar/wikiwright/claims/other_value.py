"""The one test that two sentences are the same but for a value. It knows no grammar."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wikiwright.claims.figures import Figure, figures_in
from wikiwright.claims.statements import Statement, only_prose
from wikiwright.text.values import LABEL, Value, compatible
from wikiwright.text.words import WORD

VALUE_MARK = "_"
"""Stands for a value among `masked` words. It is no word, so no text can imitate it."""


class OtherValue(NamedTuple):
    """The one value in which two sentences differ, as each of them writes it."""

    a: Figure
    b: Figure

    def in_words(self, matter: str, a: Sequence[str], b: Sequence[str]) -> str:
        """With the headings that each value stands under, which may show that both are true."""
        return f"{matter}: {self.a.written} ({' > '.join(a)}) or {self.b.written} ({' > '.join(b)})"


class Conflict(NamedTuple):
    """Two statements that give different values for one thing."""

    a: Statement
    b: Statement
    values: OtherValue
    subject: str = ""
    matter: str = ""
    """What the values are of, in the statements' own words: `seats`."""

    def turned(self) -> "Conflict":
        return self._replace(a=self.b, b=self.a, values=OtherValue(*reversed(self.values)))


def masked(text: str) -> tuple[list[str], list[Figure]]:
    """A sentence's words in lower case, with a mark in place of each value, and those values."""
    words: list[str] = []
    figures = figures_in(text, only_prose(text))
    done = 0
    for figure in figures:
        words += [*WORD.findall(text[done : figure.start].casefold()), VALUE_MARK]
        done = figure.start + len(figure.written)
    return words + WORD.findall(text[done:].casefold()), figures


def differing_value(ours: Sequence[Figure], theirs: Sequence[Figure]) -> OtherValue | None:
    """The only pair that cannot both be true. Rounding and another unit are no difference."""
    pairs = zip(ours, theirs, strict=True)
    differing = [OtherValue(a, b) for a, b in pairs if not are_equal([a], [b])]
    if len(differing) != 1 or differing[0].a.value.dimension != differing[0].b.value.dimension:
        return None
    return differing[0]


def are_equal(ours: Sequence[Figure], theirs: Sequence[Figure]) -> bool:
    """Whether each value could describe the same thing as the other's in its place."""
    return all(_is_same(a.value, b.value) for a, b in zip(ours, theirs, strict=True))


def _is_same(a: Value, b: Value) -> bool:
    """About 480 may be 470, but about 480 and about 430 are two estimates."""
    if a.bound == b.bound == "about":
        a, b = a._replace(bound=""), b._replace(bound="")
    return a.dimension == b.dimension and compatible(a, b)


def disagreements(ours: Iterable[Statement], theirs: Iterable[Statement]) -> list[Conflict]:
    """The pairs that are one sentence with two values, in two texts about one subject.

    A sentence that the other text has too, with the same values, disagrees with nothing there.
    """
    first, second = _by_wording(ours), _by_wording(theirs)
    found = []
    for words, own in first.items():
        others = second.get(words, [])
        unmatched = [each for each in others if not _is_among(each[1], own)]
        for a, figures in (each for each in own if not _is_among(each[1], others)):
            for b, other_figures in unmatched:
                values = differing_value(figures, other_figures)
                if values and not _names_the_subject(words, figures, values):
                    found.append(Conflict(a, b, values, matter=a.label))
                    break
    return found


_Valued = list[tuple[Statement, list[Figure]]]


def _by_wording(statements: Iterable[Statement]) -> dict[tuple[str, ...], _Valued]:
    found: dict[tuple[str, ...], _Valued] = defaultdict(list)
    for statement in statements:
        words, figures = masked(statement.text)
        if figures and len(words) > len(figures):
            found[tuple(words)].append((statement, figures))
    return found


def _is_among(figures: list[Figure], others: _Valued) -> bool:
    return any(are_equal(figures, theirs) for _, theirs in others)


def _names_the_subject(words: tuple[str, ...], figures: list[Figure], values: OtherValue) -> bool:
    """Whether the value is the number in an opening name, as in `Gate 2 is closed`."""
    return values.a is figures[0] and values.a.value.dimension == LABEL and VALUE_MARK in words[:2]
