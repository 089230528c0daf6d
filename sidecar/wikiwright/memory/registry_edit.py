"""Adds to the registry by splicing, since people edit and comment it."""

import json
from collections.abc import Mapping
from typing import Any

from wikiwright.markdown.frontmatter_edit import yaml_scalar
from wikiwright.markdown.lines import line_start, next_line
from wikiwright.markdown.splice import insert_lines
from wikiwright.markdown.yaml_tree import Node, Value
from wikiwright.memory.registry import (
    MATCH_KEYS,
    RegistryError,
    Subgraph,
    parse_registry,
    parse_tree,
)


def add_subgraph(text: str, subgraph: Subgraph) -> str:
    entry: dict[str, Value] = {"id": subgraph.id, "path": subgraph.path, "entry": subgraph.entry}
    if subgraph.namespace:
        entry["namespace"] = subgraph.namespace
    if subgraph.always_in_namespace:
        entry["always_in_namespace"] = True
    entry["match"] = {key: values[0] for key in MATCH_KEYS if (values := getattr(subgraph, key))}
    expected = [*_facts(parse_registry(text)), subgraph._replace(node=None)]
    tree = parse_tree(text)
    listed = tree.get("subgraphs") if tree else None
    if tree is None or listed is None:
        edited = insert_lines(text, len(text), _block({"subgraphs": [entry]}, 0))
    elif listed.children:
        edited = _add_to(text, listed, [entry])
    else:
        edited = _fill(text, tree, listed, [entry])
    return _checked(text, edited, expected, listed)


def add_alternate(text: str, subgraph_id: str, key: str, value: str) -> str:
    """Let a subgraph also match by this remote, name or path."""
    subgraphs = parse_registry(text)
    at = [subgraph.id for subgraph in subgraphs].index(subgraph_id)
    entry, expected = subgraphs[at].node, _facts(subgraphs)
    assert entry is not None
    values: dict[str, Any] = {name: getattr(expected[at], name) for name in MATCH_KEYS}
    values[key] = (*values[key], value)
    expected[at] = expected[at]._replace(**values)
    rules = entry.get("match")
    old = rules.get(key) if rules else None
    if rules is None:
        edited = _add_to(text, entry, {"match": {key: value}})
    elif not rules.children:
        edited = _fill(text, entry, rules, {key: value})
    elif old is None:
        edited = _add_to(text, rules, {key: value})
    elif old.children:
        edited = _add_to(text, old, [value])
    else:
        both = _flow(list(values[key]) if len(values[key]) > 1 else value)
        edited = text[: old.start] + " " * (old.start == old.end) + both + text[old.end :]
    return _checked(text, edited, expected, entry)


def _add_to(text: str, collection: Node, more: Value) -> str:
    """Add items to a list, or pairs to a mapping, that has some."""
    end = collection.children[-1].end
    if collection.style:
        return f"{text[:end]}, {_flow(more)[1:-1]}{text[end:]}"
    first = collection.children[0].start
    if collection.kind == "list":
        lead = text[line_start(text, text.rfind("-", 0, first)) : first]
        indent = len(lead) - len(lead.lstrip(" "))
    else:
        indent = _column(text, first)
    return insert_lines(text, next_line(text, len(text[:end].rstrip())), _block(more, indent))


def _fill(text: str, parent: Node, empty: Node, value: Value) -> str:
    """Replace an empty value. A comment after it stays on its line."""
    if parent.style:
        return f"{text[: empty.start]} {_flow(value)}{text[empty.end :]}"
    start = len(text[: empty.start].rstrip(" \t"))
    text = text[:start] + text[empty.end :]
    indent = _column(text, parent.children[0].start) + 2
    return insert_lines(text, next_line(text, start), _block(value, indent))


def _column(text: str, offset: int) -> int:
    return offset - line_start(text, offset)


def _block(value: Value, indent: int) -> str:
    margin = " " * indent
    if isinstance(value, list):
        return "".join(f"{margin}- {_block(item, indent + 2).lstrip()}" for item in value)
    if not isinstance(value, Mapping):
        return ("null" if value is None else yaml_scalar(value)) + "\n"
    lines = []
    for key, item in value.items():
        if isinstance(item, list | dict):
            lines.append(f"{key}:\n{_block(item, indent + 2)}" if item else f"{key}: {{}}\n")
        else:
            lines.append(f"{key}: {_block(item, 0)}")
    return "".join(margin + line for line in lines)


def _flow(value: Value) -> str:
    return json.dumps(value, ensure_ascii=False)


def _facts(subgraphs: list[Subgraph]) -> list[Subgraph]:
    return [subgraph._replace(node=None) for subgraph in subgraphs]


def _checked(text: str, edited: str, expected: list[Subgraph], place: Node | None) -> str:
    try:
        if _facts(parse_registry(edited)) == expected:
            return edited
    except RegistryError:
        pass
    reason = "nothing can be added here without changing other entries, so write it as plain lines"
    raise RegistryError(text, place.start if place else 0, reason)
