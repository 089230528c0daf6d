"""Edits a JSON text by splicing, so that adding a value and removing it again changes no byte."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from wikiwright.markdown.lines import line_start, newline_at

Pointer = Sequence[str | int]

_DECODER = json.JSONDecoder()
_GAP = re.compile(r"[\s\ufeff,:]*")
_INDENT = re.compile(r"[ \t]*")


class _Member(NamedTuple):
    key: str | int
    start: int
    value_start: int
    end: int


def add_member(text: str, pointer: Pointer, key: str | None, value: object) -> str:
    """Add a value to the object at `pointer`, or with no key to the list there."""
    start = _locate(text, pointer)
    members, close = _members(text, start)
    newline, step = newline_at(text), _indent_step(text)
    outer = _margin(text, start)
    margin = _margin(text, members[-1].start) if members else outer + step
    is_one_line = bool(members) and "\n" not in text[start : members[0].start]
    written = json.dumps(value, ensure_ascii=False, indent=None if is_one_line else step)
    written = written if key is None else f"{json.dumps(key)}: {written}"
    written = " " + written if is_one_line else ("\n" + written).replace("\n", newline + margin)
    if members:
        return f"{text[: members[-1].end]},{written}{text[members[-1].end :]}"
    return text[: start + 1] + written + newline + outer + text[close:]


def remove_member(text: str, pointer: Pointer) -> str:
    start = _locate(text, pointer[:-1])
    members, close = _members(text, start)
    at = _position(members, pointer[-1])
    if len(members) == 1:
        return text[: start + 1] + text[close:]
    if at == 0:
        return text[: members[0].start] + text[members[1].start :]
    return text[: members[at - 1].end] + text[members[at].end :]


def _locate(text: str, pointer: Pointer) -> int:
    start = _skip(text, 0)
    for key in pointer:
        members, _ = _members(text, start)
        start = members[_position(members, key)].value_start
    return start


def _position(members: list[_Member], key: str | int) -> int:
    """Of a key that is there twice, the last counts."""
    return max(at for at, member in enumerate(members) if member.key == key)


def _members(text: str, start: int) -> tuple[list[_Member], int]:
    """Those of the valid object or list at `start`, and where its closing bracket is."""
    members: list[_Member] = []
    at = _skip(text, start + 1)
    while text[at] not in "]}":
        key, key_end = _DECODER.raw_decode(text, at) if text[start] == "{" else (len(members), at)
        value_start = _skip(text, key_end)
        members.append(_Member(key, at, value_start, _DECODER.raw_decode(text, value_start)[1]))
        at = _skip(text, members[-1].end)
    return members, at


def _skip(text: str, offset: int) -> int:
    gap = _GAP.match(text, offset)
    return gap.end() if gap else offset


def _margin(text: str, offset: int) -> str:
    indent = _INDENT.match(text, line_start(text, offset))
    return indent[0] if indent else ""


def _indent_step(text: str) -> str:
    first = re.search(r'\n([ \t]+)"', text)
    return first[1] if first else "  "
