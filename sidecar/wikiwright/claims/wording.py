"""A sentence as it is compared with its source: its terms, names and figures."""

from functools import cached_property

from wikiwright.claims.english.meanings import LIGHT
from wikiwright.claims.figures import Figure, figures_of
from wikiwright.claims.tokens import Token, read_tokens
from wikiwright.text.words import is_stop_word, is_unspaced, stem

_ROOT = 6
"""Terms that begin with so many of the same letters are forms of one word."""


class Wording:
    def __init__(self, text: str, language: str = "english") -> None:
        self.text, self.language = text, language
        self.tokens = read_tokens(text)
        for token in self.tokens:
            if token.term and language != "english":
                token.term = "" if is_stop_word(token.low, language) else stem(token.low, language)
        self.words = [token for token in self.tokens if token.term]
        self.roots = frozenset(root(token.term) for token in self.words)

    @cached_property
    def figures(self) -> list[Figure]:
        return figures_of(self.text, self.tokens)

    @cached_property
    def names(self) -> list[Token]:
        """Words with a capital that their place does not explain. German gives every noun one."""
        return [
            token
            for before, token in zip(self.tokens, self.tokens[1:], strict=False)
            if token.kind == "name" and token.term and self.language != "german"
            if before.low not in ':"“—–' and not set(self.text[before.end : token.start]) & {*".!?"}
        ]

    @cached_property
    def telling(self) -> list[Token]:
        """Its words without those that any rewording swaps freely: *has*, *offers*, *includes*."""
        return [t for t in self.words if t.term not in LIGHT or is_unspaced(t.low)] or self.words

    def written(self, token: Token) -> str:
        return self.text[token.start : token.end]


def root(term: str) -> str:
    return term[:_ROOT] if term.isalpha() else term
