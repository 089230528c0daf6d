"""Edits a JSON text by splicing, so that adding a value and removing it again changes no byte."""

import json
import re
from collections.abc import Sequence

from wikiwright.markdown.lines import line_start, newline_at
from wikiwright.text.json_spans import members_at, members_by_key, next_token

Pointer = Sequence[str | int]

_INDENT = re.compile(r"[ \t]*")


def add_member(text: str, pointer: Pointer, key: str | None, value: object) -> str:
    """Add a value to the object at `pointer`, or with no key to the list there."""
    start = _locate(text, pointer)
    members = members_at(text, start)
    newline, step = newline_at(text), _indent_step(text)
    outer = _margin(text, start)
    margin = _margin(text, members[-1].start) if members else outer + step
    is_one_line = bool(members) and "\n" not in text[start : members[0].start]
    written = json.dumps(value, ensure_ascii=False, indent=None if is_one_line else step)
    written = written if key is None else f"{json.dumps(key)}: {written}"
    written = " " + written if is_one_line else ("\n" + written).replace("\n", newline + margin)
    if members:
        return f"{text[: members[-1].end]},{written}{text[members[-1].end :]}"
    return text[: start + 1] + written + newline + outer + text[next_token(text, start + 1) :]


def remove_member(text: str, pointer: Pointer) -> str:
    start = _locate(text, pointer[:-1])
    members = members_at(text, start)
    at = members.index(members_by_key(text, start)[pointer[-1]])
    if len(members) == 1:
        return text[: start + 1] + text[next_token(text, members[0].end) :]
    if at == 0:
        return text[: members[0].start] + text[members[1].start :]
    return text[: members[at - 1].end] + text[members[at].end :]


def _locate(text: str, pointer: Pointer) -> int:
    start = next_token(text)
    for key in pointer:
        start = members_by_key(text, start)[key].value_start
    return start


def _margin(text: str, offset: int) -> str:
    indent = _INDENT.match(text, line_start(text, offset))
    return indent[0] if indent else ""


def _indent_step(text: str) -> str:
    first = re.search(r'\n([ \t]+)"', text)
    return first[1] if first else "  "
