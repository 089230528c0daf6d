"""A page's frontmatter, verbatim and fit for strict JSON."""

import math
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from wikiwright.markdown.simple_yaml import read_simple

if TYPE_CHECKING:
    from wikiwright.markdown.yaml_tree import Node

_TITLE = re.compile(r"\n(title:[^\n]*+\n)(?![ \t\n])")


def parse_properties(block: str) -> Mapping[str, object]:
    """Raises ValueError for YAML that is invalid, past a limit, or no mapping."""
    simple = read_simple(block)
    if simple is not None:
        return simple
    from wikiwright.markdown.yaml_tree import parse_yaml

    root = parse_yaml(block)
    if root is not None and root.kind != "mapping":
        raise ValueError("the frontmatter is no mapping")
    return _mapping(root, block) if root else {}


def _mapping(node: "Node", block: str) -> dict[str, object]:
    mapping = {
        key.text if key.kind == "scalar" else block[key.start : key.end]: _value(value, block)
        for key, value in node.pairs()
    }
    if len(mapping) * 2 != len(node.children):
        raise ValueError("a key is there twice")
    return mapping


def _value(node: "Node", block: str) -> object:
    if node.kind == "mapping":
        return _mapping(node, block)
    if node.kind == "list":
        return [_value(item, block) for item in node.children]
    value = node.value()
    return node.text if isinstance(value, float) and not math.isfinite(value) else value


def as_label(value: object) -> str:
    """A property as text to show. Empty where it is missing, blank, or more than one value."""
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) if isinstance(value, str | int | float) and str(value).strip() else ""


def read_title(block: str) -> str:
    """Where the title's line stands alone, the rest is not parsed: a scan reads every page."""
    line = _TITLE.search("\n" + block)
    if line is None and "title" not in block:
        return ""
    try:
        return as_label(((line and read_simple(line[1])) or parse_properties(block)).get("title"))
    except ValueError:
        return ""
