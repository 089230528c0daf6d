"""Reads the plainest properties by pattern, for callers that cannot afford to load PyYAML.

It answers only where `yaml_tree` would give the same values, and declines everything else.
"""

import re
from collections.abc import Callable

Scalar = str | int | float | bool | None
Properties = dict[str, Scalar | list[Scalar]]

_QUOTED = r""""[^"\\\n]*+"|'[^'\n]*+'"""
_ITEM = rf"{_QUOTED}|\w[\w ./-]*+"
_VALUE = rf"""{_QUOTED}|[^\s"'\[\]{{}}|>&*!\#:-](?:[^\n:#]++|:(?=[^\n ]))*+"""
_ENTRY = re.compile(
    rf"""([A-Za-z_][\w-]{{0,99}}):
    (?:[ ]++(?P<value>{_VALUE})[ ]*+\n
      |[ ]++\[(?P<flow>(?:[ ]*+(?:{_ITEM})[ ]*+(?:,|(?=\])))*+)\][ ]*+\n
      |[ ]*+\n(?P<block>(?:(?P<indent>[ ]*+)-(?:[ ]++(?:{_VALUE}))?[ ]*+\n
                        (?:(?P=indent)-(?:[ ]++(?:{_VALUE}))?[ ]*+\n)*+)?))\n*+""",
    re.VERBOSE,
)
_FLOW_ITEM = re.compile(_ITEM)
_DECIMAL = re.compile(r"[0-9]{1,15}(\.[0-9]{1,15})?")
_NEEDS_PARSER = re.compile(r"[0-9][0-9.]*+(?:[eE][-+]?[0-9]++)?|0[xo]\w+|\W.*")
_WORDS: dict[str, Scalar] = {
    spelling: value
    for word, value in (("true", True), ("false", False), ("null", None), ("", None))
    for spelling in (word, word.title(), word.upper())
}


def read_simple(block: str, *, as_text: bool = False) -> Properties | None:
    """`block` is the YAML between the `---` lines. None where it needs the real parser.

    With `as_text`, a number or a flag stays the text that was written.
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
            properties[entry[1]], offset = _value(entry, _text if as_text else _scalar), entry.end()
    except ValueError:
        return None
    return properties


def _value(entry: re.Match[str], read: Callable[[str], Scalar]) -> Scalar | list[Scalar]:
    if entry["value"]:
        return read(entry["value"])
    if entry["flow"] is not None:
        return [read(item) for item in _FLOW_ITEM.findall(entry["flow"])]
    return [read(line.lstrip()[1:]) for line in entry["block"].splitlines()] or None


def _text(written: str) -> str:
    written = written.strip(" ")
    return written[1:-1] if written.startswith(("'", '"')) else written


def _scalar(written: str) -> Scalar:
    written = written.strip(" ")
    if written.startswith(("'", '"')):
        return _text(written)
    if number := _DECIMAL.fullmatch(written):
        return float(written) if number[1] else int(written)
    if _NEEDS_PARSER.fullmatch(written):
        raise ValueError(written)
    return _WORDS.get(written, written)
