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
_CONSTANTS: dict[str, Scalar] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_INTEGER = re.compile(r"[-+]?[0-9]{1,300}|0o[0-7]{1,300}|0x[0-9a-fA-F]{1,200}")
_FLOAT = re.compile(r"[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?")
_NOT_FINITE = re.compile(r"[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN)")


def plain_value(text: str) -> Scalar:
    """What an unquoted scalar means. Dates and times stay the strings that were written."""
    if text in _CONSTANTS:
        return _CONSTANTS[text]
    if _INTEGER.fullmatch(text):
        return int(text, 0 if text.startswith(("0o", "0x")) else 10)
    if _FLOAT.fullmatch(text):
        return float(text)
    return float(text.replace(".", "")) if _NOT_FINITE.fullmatch(text) else text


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
    if written and not written[0].isalnum():
        raise ValueError(written)  # YAML reserves several signs at the start of a value.
    return plain_value(written)
