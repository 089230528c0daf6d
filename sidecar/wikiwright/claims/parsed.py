"""One statement, taken apart as far as the rules need: who, when, and how firmly."""

import re
from functools import cached_property
from itertools import takewhile

from wikiwright.claims.english.grammar import AUXILIARIES, COMMANDS, PREPOSITIONS, PRONOUNS
from wikiwright.claims.english.meanings import (
    ASIDES,
    EARLIER,
    EDITIONS,
    HEDGES,
    KINDS,
    LIGHT,
    REPORTING,
    SINGLE,
)
from wikiwright.claims.statements import Statement, only_prose
from wikiwright.claims.subject import find_subject, is_past
from wikiwright.claims.tokens import Token, read_tokens
from wikiwright.claims.topics import topic_of
from wikiwright.claims.words import topic_terms
from wikiwright.text.values import DATE, LABEL, RANK, Value

_EXAMPLE = re.compile(r"\bfor (?:example|instance)\b|\be\.g\b|\?\W*$|^[\"“].*[\"”]\W*$", re.I)
_EARLIER = re.compile(
    r"(?<!is )(?<!are )(?<!be )\bused to\b|\bat (?:first|launch|the time)\b|→", re.I
)
_SPEAKS = ("that", "to", "the", "it", "there", "they", "he", "she", ",", ":")
_TELLING = frozenset({"state", "report", "write", "estim", "maintain", "tell", "argu", "conclud"})
_VERSION = re.compile(r"v\d[\d.]*")


class Parsed:
    def __init__(self, statement: Statement) -> None:
        self.statement, self.text = statement, statement.text
        self.page = topic_of(statement.page)
        self.tokens = tokens = read_tokens(only_prose(self.text))
        label_end = self.text.find(":", len(statement.owner)) if statement.label else -1
        self.body = next((i for i, t in enumerate(tokens) if t.start > label_end), len(tokens))
        """The first token after any label."""
        _lower_roles(tokens)
        first, end, self.verb = find_subject(tokens, self.body)
        self.is_field = bool(statement.label) and self.verb in (-1, first)
        """It gives a label and a value, and its subject is its row or its page."""
        if self.is_field:
            first, end = 0, sum(token.end <= len(statement.owner) for token in tokens)
            for token in tokens[end : self.body]:
                if token.kind == "name" and self.written(token).istitle():
                    token.kind = "word"
        if 0 <= self.verb < len(tokens) and tokens[self.verb].kind == "name":
            tokens[self.verb].kind = "word"
        self.subject_span = range(first, end)
        self.subject = [token for token in tokens[first:end] if not token.is_aside]
        self.terms = frozenset([token.term for token in tokens if token.term])
        self.negations = [token.kind for token in tokens].count("not")

    def written(self, first: Token, last: Token | None = None) -> str:
        return self.text[first.start : (last or first).end]

    @cached_property
    def owner(self) -> tuple[str, ...]:
        """The terms of the names in the subject, in order."""
        return name_terms(list(takewhile(lambda token: token.low != "or", self.subject)))

    @cached_property
    def qualities(self) -> frozenset[str]:
        """The subject's other words: *free plan*, *population*."""
        words = frozenset(token.term for token in self.subject if token.kind == "word")
        if self.subject and self.subject[0].low == "the":  # The 7B model.
            words |= {token.low for token in self.subject if token.value and token.value.is_amount}
        return words - KINDS - LIGHT

    @cached_property
    def is_implicit(self) -> bool:
        """Its subject is *it*, *the film*, or left out."""
        is_pronoun = bool(self.subject) and self.subject[0].low in PRONOUNS - {"there"}
        return not self.owner and (is_pronoun or not self.qualities)

    @cached_property
    def antecedent(self) -> tuple[str, ...]:
        """Whom the sentence before names, where this one says *it*."""
        if not (self.is_implicit and self.subject and self.statement.previous):
            return ()
        return Parsed(Statement(self.statement.previous)).owner

    @cached_property
    def subheadings(self) -> list[str]:
        return [text for text in self.statement.headings[-3:] if text not in self.statement.page]

    @cached_property
    def section(self) -> frozenset[str]:
        return topic_terms(" ".join(self.statement.headings))

    @cached_property
    def known(self) -> frozenset[str]:
        """Every term that the statement or its surroundings mention."""
        labels = {name_term(token) or token.low for token in self.tokens if token.value}
        return self.terms | labels | self.page.terms | self.section | set(self.antecedent)

    @cached_property
    def dates(self) -> list[Token]:
        return [token for token in self.tokens if token.value and token.value.dimension == DATE]

    @cached_property
    def setting(self) -> list[Value]:
        """The dates that its headings and its page's name give it."""
        around = " ; ".join((self.page.date, *self.subheadings))
        values = (token.value for token in read_tokens(around)) if _has_digit(around) else ()
        return [value for value in values if value and value.dimension == DATE]

    @cached_property
    def versions(self) -> frozenset[str]:
        """The versions that it is limited to: *in version 2*, *since v1.4*, or by a heading."""
        above = " ; ".join(self.subheadings)
        found = _versions(read_tokens(above)) if _has_digit(above) else {}
        for index, version in _versions(self.tokens).items():
            before = {token.low for token in self.tokens[max(0, index - 3) : index]}
            is_setting = before & {"in", "since", "of", "from", "until", "before"}
            if index < self.verb or (is_setting and index != self.verb + 1):
                found[-1 - index] = version
        return frozenset(found.values()) | topic_terms(above) & EDITIONS - self.terms

    @cached_property
    def is_past(self) -> bool:
        verb = self.tokens[self.verb] if self.verb >= 0 else None
        return verb is not None and (verb.low in ("was", "were", "had", "did") or is_past(verb))

    @cached_property
    def has_tense(self) -> bool:
        """*Has sold* is neither past nor present."""
        following = self.tokens[self.verb + 1 : self.verb + 3]
        is_perfect = self.tokens[self.verb].low in ("has", "have") and any(
            is_past(token) or token.low in ("had", "been") for token in following
        )
        return self.verb >= 0 and not is_perfect

    @cached_property
    def is_earlier(self) -> bool:
        """It says that it speaks of another time: *originally*, *used to*."""
        words = {token.low for token in self.tokens}
        if "longer" in words and "no" not in words:
            words.discard("longer")
        return bool(words & EARLIER or _EARLIER.search(self.text))

    @cached_property
    def is_assertion(self) -> bool:
        """False for an instruction, a question, an example or a quotation."""
        if self.statement.is_aside or _EXAMPLE.search(self.text):
            return False
        if topic_terms(" ".join(self.statement.headings[-2:])) - self.page.terms & ASIDES:
            return False
        opening = self.tokens[self.subject_span.start :][:3] if not self.is_field else []
        has_verb = any(token.low in AUXILIARIES for token in opening[1:])
        return not (opening and opening[0].low in COMMANDS and not has_verb)

    @cached_property
    def hedges(self) -> frozenset[str]:
        """The words by which it only reports, supposes or foresees something."""
        found = {token.low for token in self.tokens if token.low in HEDGES and not token.is_aside}
        found -= {"plans"} if self.verb < 0 or self.tokens[self.verb].low != "plans" else set()
        for index, token in enumerate(self.tokens[:-1]):
            following = self.tokens[index + 1]
            if token.term in REPORTING and following.low not in PREPOSITIONS - {"to"}:
                opens_clause = following.low in _SPEAKS or following.kind == "name"
                if opens_clause or index == self.verb or token.low.endswith("ly"):
                    found.add(token.term)
            elif token.term in _TELLING and following.low == "that":
                found.add(token.term)
        return frozenset(found)


def name_term(token: Token) -> str:
    """A number that is part of a name is one of its terms: *Apollo 11*, *the second book*."""
    if token.value and token.value.dimension == RANK:
        return f"#{token.value.low:g}"
    return token.value.label if token.value else token.term


def name_terms(tokens: list[Token]) -> tuple[str, ...]:
    return tuple(
        name_term(token)
        for token in tokens
        if token.kind == "name" or (token.value and token.value.dimension in (LABEL, RANK))
    )


def _lower_roles(tokens: list[Token]) -> None:
    """*The CEO* is no name, though *President Lincoln* and *Burger King* are."""
    for index, token in enumerate(tokens):
        if token.term in SINGLE and token.kind == "name":
            beside = (*tokens[max(0, index - 1) : index], *tokens[index + 1 : index + 2])
            if not any(t.kind == "name" and not t.low.endswith("'s") for t in beside):
                token.kind = "word"


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _versions(tokens: list[Token]) -> dict[int, str]:
    found = {}
    for index, token in enumerate(tokens):
        if _VERSION.fullmatch(token.low):
            found[index] = token.low[1:]
        elif token.value and token.value.dimension == LABEL:
            is_version = index and tokens[index - 1].low in ("version", "release")
            if is_version or "." in token.value.label:
                found[index] = token.value.label
    return {index: version.removesuffix(".0") for index, version in found.items()}
