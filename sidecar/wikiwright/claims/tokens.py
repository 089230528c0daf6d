"""A sentence as tokens: words, names, whole values and marks."""

import re
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from wikiwright.claims.words import COMPOUND, term
from wikiwright.text.amounts import read_amount, with_bound
from wikiwright.text.dates import read_date, read_year
from wikiwright.text.numbers import MONTHS, NUMBER_WORDS, RANK_WORDS
from wikiwright.text.values import COUNT, LABEL, RANK, Value

Kind = Literal["word", "name", "stop", "value", "mark"]

_PIECE = re.compile(
    rf"""(?P<url>https?://\S+) | (?P<word>(?-x:{COMPOUND.pattern}))
    | (?P<number>(?:[$€£¥]\ ?|(?<![^\s(])[-−])?\d) | [,;:()\[\]—–→=?"“”] | (?<=\ )--?(?=\ )""",
    re.VERBOSE,
)
_REST_OF_WORD = re.compile(r"[A-Za-z_]\w*")
_COUNTED = re.compile(r" (?:[a-z]+ )?(?:[a-z]{2,}[^\Ws]s|people|men|women|children|staff)\b")
_BEFORE_YEAR = re.compile(
    "in|since|until|from|by|year|during|and|an?|the|this|that|these|those|its|his|her|their|our"
)
_NUMBERED = re.compile(
    """version|release|v|chapter|step|phase|stage|season|episode|port|figure|table|level|tier|room
    |section|part|volume|issue|line|page|round|week|sprint|grade|type|class|generation|gen|edition
    |build|route|layer|option|case|task|item|series|model|platform|act|article""",
    re.VERBOSE,
)
"""A number after one of these names something and counts nothing."""
_NO_NAME = re.compile(
    """around|across|among|throughout|via|per|since|like|near|although|though|however|yet|whereas
    |including|unless|thus|therefore|still|already|now|today|total|altogether|overall|[a-z]{4,}ly""",
    re.VERBOSE,
)
"""*Today 14 lamps burn* has no name, though *Apollo 14* is one."""
_STARTS_VALUE = frozenset({*NUMBER_WORDS, *RANK_WORDS, *MONTHS})
_DIGIT, _LETTERS = re.compile(r"\d"), re.compile("[a-z]+")
_NO_NUMBER = re.compile(r"one (?:of|another|can|must|that|who|which|is|or)\b|first-", re.IGNORECASE)


class Token(Struct, gc=False, eq=False):
    kind: Kind
    start: int
    end: int
    low: str
    """As written, in lower case."""
    term: str = ""
    value: Value | None = None


def may_have_value(text: str) -> bool:
    """A quick look, which spares most sentences the reading of their tokens."""
    return bool(_DIGIT.search(text)) or not _STARTS_VALUE.isdisjoint(_LETTERS.findall(text.lower()))


def read_tokens(text: str) -> list[Token]:
    tokens: list[Token] = []
    position = 0
    while piece := _PIECE.search(text, position):
        token = None
        if piece["number"] or piece[0].lower() in _STARTS_VALUE:
            token = _value_token(text, piece.start(), tokens)
        token = token or _plain_token(piece)
        while tokens and tokens[-1].end > token.start:
            tokens.pop()
        tokens.append(token)
        position = max(token.end, piece.end())
    return tokens


def _plain_token(piece: re.Match[str]) -> Token:
    if not piece["word"]:
        return Token("stop" if piece.lastgroup else "mark", *piece.span(), piece[0])
    kind, low, stem = _classify(piece[0])
    return Token(kind, *piece.span(), low, stem)


@lru_cache(maxsize=1 << 16)
def _classify(word: str) -> tuple[Kind, str, str]:
    low, stem = word.lower().replace("’", "'"), term(word)
    if not stem:
        return "stop", low, ""
    is_name = word != word.lower() or any(map(str.isdigit, word))
    return "name" if is_name and not _NO_NAME.fullmatch(low) else "word", low, stem


def _value_token(text: str, start: int, before: list[Token]) -> Token | None:
    previous = before[-1] if before else None
    found = read_date(text, start) or _year_or_amount(text, start, previous)
    if not found or _NO_NUMBER.match(text, start):
        return None
    value, end = found
    if rest := _REST_OF_WORD.match(text, end):
        low = text[start : rest.end()].lower()
        return Token("name", start, rest.end(), low, low)
    written = text[start:end]
    if previous and written[0].isupper() and (value.is_amount or value.dimension == RANK):
        return None  # Formula One, the Second World War.
    if previous and _is_label(text, start, end, value, previous):
        value = Value(LABEL, 0, 0, label=written.partition(" ")[0].rstrip("+"), bound=value.bound)
    value, start = with_bound(value, text, start)
    return Token("value", start, end, text[start:end].lower(), value=value)


def _year_or_amount(text: str, start: int, previous: Token | None) -> tuple[Value, int] | None:
    year, amount = read_year(text, start), read_amount(text, start)
    if not year or not amount:
        return amount or year
    if amount[0].dimension != COUNT and amount[1] > year[1]:
        return amount
    is_dated = previous is not None and bool(_BEFORE_YEAR.fullmatch(previous.low))
    is_numbered = previous is not None and previous.low in ("port", "room", "issue")
    is_numbered |= text.startswith("1000", start) and not is_dated
    return amount if is_numbered or (_COUNTED.match(text, year[1]) and not is_dated) else year


def _is_label(text: str, start: int, end: int, value: Value, previous: Token) -> bool:
    if value.dimension != COUNT or not text[start].isdigit() or "," in text[start:end]:
        return False
    if text.endswith("#", 0, start):
        return True
    if start - previous.end > 1 or value.low >= 100_000:
        return False
    if previous.kind == "name" and _NUMBERED.fullmatch(previous.low):
        return True
    if previous.kind == "name" and (previous.start == 0 or "." in text[start:end]):
        return not previous.low.endswith(("s", "ed")) or not _COUNTED.match(text, end)
    is_named = previous.kind == "name" or bool(_NUMBERED.fullmatch(previous.low.removesuffix("s")))
    return is_named and (previous.low in ("version", "release") or not _COUNTED.match(text, end))
