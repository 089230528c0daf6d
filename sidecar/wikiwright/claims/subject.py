"""Finds a sentence's subject and verb by the shapes of its words, with no parser."""

from wikiwright.claims.english.grammar import (
    ARTICLES,
    AUXILIARIES,
    COPULAS,
    IRREGULAR,
    PREPOSITIONS,
    VERBS,
    listed,
)
from wikiwright.claims.tokens import Token
from wikiwright.text.values import DATE

_OPENERS = PREPOSITIONS | listed(
    """after before although though while when because however despite unlike according following
    if under over then today currently now also additionally moreover instead here later once
    meanwhile overall thus therefore whilst"""
)
_SUBJECT_PRONOUNS = ("it", "he", "she", "they", "we")
_MAX_SUBJECT = 14


def is_past(token: Token) -> bool:
    low = token.low
    return low in IRREGULAR or (len(low) > 4 and low.endswith("ed") and not low.endswith("eed"))


def is_plural(token: Token) -> bool:
    low = token.low
    is_irregular = low in ("people", "children", "men", "women", "staff", "feet", "teeth")
    return is_irregular or (low.endswith("s") and not low.endswith(("ss", "us", "is", "'s")))


def is_known_verb(low: str) -> bool:
    return low in VERBS or low[:-1] in VERBS or low[:-2] in VERBS or f"{low[:-3]}y" in VERBS


def opens_with_verb(token: Token) -> bool:
    """As a list item does that leaves its subject out: *Exposes 19 tools*."""
    return is_past(token) or (token.low.endswith("s") and is_known_verb(token.low))


def find_subject(tokens: list[Token], start: int) -> tuple[int, int, int]:
    """Where the subject starts and ends, and where the verb is, or -1 for none."""
    first = _after_openers(tokens, start)
    if first < len(tokens) and _has_no_subject(tokens, first):
        return first, first, first
    end = 0
    for index in range(first, len(tokens)):
        token = tokens[index]
        if token.is_aside:
            continue
        if index > first and _is_verb(tokens, index, in_apposition=bool(end)):
            return first, end or index, index
        if not end and index > first and token.low in (",", ":", "—", "–", "--", "-", "that"):
            end = index
        if not end and index - first > _MAX_SUBJECT:
            break
    names = next((i for i in range(first, len(tokens)) if tokens[i].kind != "name"), len(tokens))
    return first, end or names, -1


def _has_no_subject(tokens: list[Token], first: int) -> bool:
    if tokens[first].low in AUXILIARIES:
        return True
    following = tokens[first + 1 : first + 3]
    has_own_verb = any(token.low in AUXILIARIES or token.kind == "not" for token in following)
    is_named = is_past(tokens[first]) and bool(following) and following[0].kind == "name"
    return opens_with_verb(tokens[first]) and not has_own_verb and not is_named


def _after_openers(tokens: list[Token], start: int) -> int:
    """Past *In 1990,* and *Born in Paris,*."""
    while start < len(tokens) - 1:
        token, following = tokens[start], tokens[start + 1]
        is_participle = is_past(token) and following.low in PREPOSITIONS
        is_participle |= token.low.endswith("ing") and (
            following.kind == "value" or following.low in ARTICLES
        )
        is_adverb = token.low.endswith("ly") and following.low == ","
        if token.kind == "mark":
            start += 1
        elif token.low in _OPENERS or is_participle or is_adverb:
            comma = next((i for i in range(start, len(tokens)) if tokens[i].low == ","), None)
            if following.value and following.value.dimension == DATE and not is_participle:
                start += 2
            elif comma is not None and not (
                token.low in PREPOSITIONS and any(t.low in COPULAS for t in tokens[start:comma])
            ):
                start = comma + 1
            else:
                opening = range(start + 2, min(start + _MAX_SUBJECT, len(tokens)))
                return next((i for i in opening if tokens[i].low in _SUBJECT_PRONOUNS), start)
        else:
            break
    return start


def _is_verb(tokens: list[Token], index: int, *, in_apposition: bool) -> bool:
    token, before = tokens[index], tokens[index - 1]
    if token.low in AUXILIARIES or token.kind == "not":
        return before.low not in ("which", "who", "that")
    if token.kind != "word" or (in_apposition and before.low != ","):
        return False
    is_determined = before.low in ARTICLES and before.low not in ("this", "these")
    if is_determined or before.low in PREPOSITIONS or before.low.endswith("'s"):
        return False
    after = tokens[index + 1] if index + 1 < len(tokens) else token
    if is_past(token):
        return token.start - before.end > 0 and not (in_apposition and after.low == "as")
    if after is not token and (after.low in AUXILIARIES or after.low == "of" or is_past(after)):
        return token.low.startswith("consist")
    if after.kind == "word" and after is not token and opens_with_verb(after):
        return before.kind == "name" and opens_with_verb(token) and not is_plural(before)
    has_object = after.low in ARTICLES or after.kind == "value"
    if is_known_verb(token.low) and (token.low.endswith("s") or token.low in VERBS):
        return token.low.endswith("s") or is_plural(before) or before.kind == "stop" or has_object
    return is_plural(token) and (has_object or before.kind == "name")
