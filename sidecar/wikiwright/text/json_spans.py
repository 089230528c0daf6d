"""Where the values of a JSON text stand, which `json` does not say."""

import json
import re
from typing import NamedTuple

_DECODER = json.JSONDecoder()
_GAP = re.compile(r"[\s\ufeff,:]*")


class Member(NamedTuple):
    key: str | int
    start: int
    value_start: int
    end: int


def members_at(text: str, start: int) -> list[Member]:
    """The members of the object or list at `start` in valid JSON. Any other value has none."""
    members: list[Member] = []
    at = next_token(text, start + 1)
    while text.startswith(("[", "{"), start) and text[at] not in "]}":
        key, key_end = _DECODER.raw_decode(text, at) if text[start] == "{" else (len(members), at)
        value_start = next_token(text, key_end)
        members.append(Member(key, at, value_start, _DECODER.raw_decode(text, value_start)[1]))
        at = next_token(text, members[-1].end)
    return members


def members_by_key(text: str, start: int) -> dict[str | int, Member]:
    """Of a key that is there twice, the last counts."""
    return {member.key: member for member in members_at(text, start)}


def next_token(text: str, offset: int = 0) -> int:
    """Where the next key, value or closing bracket starts."""
    gap = _GAP.match(text, offset)
    return gap.end() if gap else offset
