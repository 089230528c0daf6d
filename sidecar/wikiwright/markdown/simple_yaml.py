"""Reads the plainest properties by pattern, for callers that cannot afford to load PyYAML.

It answers only where `yaml_tree` would give the same values, and declines everything else.
"""

import re
from collections.abc import Container

Scalar = str | int | float | bool | None
Properties = dict[str, Scalar | list[Scalar]]

_QUOTED = r""""[^"\\\n]*+"|'[^'\n]*+'"""
_ITEM = rf"{_QUOTED}|\w[\w ./-]*+"
_VALUE = rf"{_QUOTED}|\w(?:[^\n:#]++|:(?=[^\n ]))*+"
_ENTRY = re.compile(
    rf"""([A-Za-z_][\w-]{{0,99}}):
    (?:[ ]++(?P<value>{_VALUE})[ ]*+\n
      |[ ]++\[(?P<flow>(?:[ ]*+(?:{_ITEM})[ ]*+(?:,|(?=\])))*+)\][ ]*+\n
      |[ ]*+\n(?P<block>(?:(?P<indent>[ ]*+)-[ ]++(?:{_VALUE})[ ]*+\n
                        (?:(?P=indent)-[ ]++(?:{_VALUE})[ ]*+\n)*+)?))\n*+""",
    re.VERBOSE,
)
_FLOW_ITEM = re.compile(_ITEM)
_DECIMAL = re.compile(r"[0-9]{1,15}(\.[0-9]{1,15})?")
_OTHER_NUMBER = re.compile(r"[0-9][0-9.]*+(?:[eE][-+]?[0-9]++)?|0[xo]\w+")
_WORDS: dict[str, Scalar] = {
    spelling: value
    for word, value in (("true", True), ("false", False), ("null", None))
    for spelling in (word, word.title(), word.upper())
}


def read_simple(block: str, only: Container[str] | None = None) -> Properties | None:
    """`block` is the YAML between the `---` lines. None where it needs the real parser.

    With `only`, the other keys are there but have no value.
    """
    block = block.replace("\r\n", "\n")
    if not block.replace("\n", "").isprintable():
        return None
    properties: Properties = {}
    offset = 0
    try:
        while offset < len(block):
            entry = _ENTRY.match(block, offset)
            if entry is None or entry[1] in properties:
                return None
            is_wanted = only is None or entry[1] in only
            properties[entry[1]], offset = _value(entry) if is_wanted else None, entry.end()
    except ValueError:
        return None
    return properties


def _value(entry: re.Match[str]) -> Scalar | list[Scalar]:
    if entry["value"]:
        return _scalar(entry["value"])
    if entry["flow"] is not None:
        return [_scalar(item) for item in _FLOW_ITEM.findall(entry["flow"])]
    return [_scalar(line.lstrip()[1:]) for line in entry["block"].splitlines()] or None


def _scalar(written: str) -> Scalar:
    written = written.strip(" ")
    if written[0] in "\"'":
        return written[1:-1]
    if number := _DECIMAL.fullmatch(written):
        return float(written) if number[1] else int(written)
    if _OTHER_NUMBER.fullmatch(written):
        raise ValueError(written)
    return _WORDS.get(written, written)
