"""The merged page's properties: lists are joined, and the page that stays keeps its own values."""

from collections.abc import Collection

from wikiwright.markdown.frontmatter import FrontmatterError, parse_frontmatter
from wikiwright.markdown.frontmatter_edit import (
    Unquoted,
    copy_property,
    remove_property,
    set_list,
    written_property,
)
from wikiwright.markdown.lines import split_lines
from wikiwright.markdown.note import Note
from wikiwright.markdown.repeats import LeftOut
from wikiwright.markdown.yaml_tree import Node
from wikiwright.text.names import fold
from wikiwright.wiki.pages import CONFIDENCES

_ALWAYS_LISTS = ("tags", "aliases", "sources")
_SET_BY_THE_MERGE = ("title", "updated")


def with_properties_of(text: str, other: Note) -> str:
    """The text with the other note's properties, as they are written there."""
    for key, value in other.properties.items():
        own = Note("", text).properties.get(key)
        if value in (None, "", []) or key in _SET_BY_THE_MERGE:
            continue
        is_list = key in _ALWAYS_LISTS or isinstance(value, list) or isinstance(own, list)
        if own in (None, "", []) or _takes_over(key, value, own):
            try:
                text = copy_property(text, key, other.text)
            except FrontmatterError:
                continue  # It leans on a YAML anchor, and is listed as left out.
        elif is_list and (items := _items(other.text, key)) and _items(text, key) is not None:
            text = with_items(text, key, items)
    return text


def with_items(text: str, key: str, items: list[str]) -> str:
    kept = _items(text, key) or []
    known = {_item_key(key, item) for item in kept}
    new = {_item_key(key, item): item for item in items if _item_key(key, item) not in known}
    return set_list(text, key, [*kept, *new.values()]) if new else text


def without_values(text: str, values: Collection[str]) -> str:
    for key in Note("", text).properties:
        items = _items(text, key) or []
        if (kept := [item for item in items if item not in values]) != items:
            text = set_list(text, key, kept) if kept else remove_property(text, key)
    return text


def properties_left_out(merged: str, note: Note) -> list[LeftOut]:
    """The values and the comments among a note's properties that the merged page lacks."""
    root, left_out = parse_frontmatter(note.text), []
    values = Note("", merged).properties
    for name, node in root.pairs() if root else ():
        key, own, there = name.text, _items(note.text, name.text), _items(merged, name.text)
        if own is None or there is None:
            written = written_property(note.text, key).strip()
            lost = [written] if node.value() != values.get(key) else []
        else:
            known = {_item_key(key, item) for item in there}
            lost = [f"{key}: {item}" for item in own if item and _item_key(key, item) not in known]
        if key not in _SET_BY_THE_MERGE:
            why = "a property's value"
            left_out += [LeftOut(note.path, note.line_at(name.start), x, (), why) for x in lost]
    for number, line in enumerate(split_lines(note.text[: note.body_start]), 1):
        if line.startswith("#") and line.strip() not in merged:
            left_out.append(LeftOut(note.path, number, line.strip(), (), "a comment on properties"))
    return left_out


def _item_key(key: str, item: str) -> str:
    """Obsidian ignores the case of a tag."""
    return fold(item) if key == "tags" else item


def _items(text: str, key: str) -> list[str] | None:
    """None for what is no list of words, and so cannot be joined."""
    root = parse_frontmatter(text)
    node = root.get(key) if root else None
    if node is None or node.value() is None:
        return []
    if node.kind == "scalar" and key == "tags":
        return [part.strip() for part in node.text.split(",")]
    nodes = node.children if node.kind == "list" else [node]
    return list(map(_spelled, nodes)) if all(n.kind == "scalar" for n in nodes) else None


def _spelled(node: Node) -> str:
    return node.text if isinstance(node.value(), str) else Unquoted(node.text)


def _takes_over(key: str, value: object, own: object) -> bool:
    if key == "confidence" and value in CONFIDENCES and own in CONFIDENCES:
        return CONFIDENCES.index(value) < CONFIDENCES.index(own)
    is_older = key == "created" and str(value) < str(own)
    return is_older or (value is True and own is False and key.startswith("has_"))
