"""The merged page's properties: lists are joined, and the page that stays keeps its own values."""

from wikiwright.markdown.frontmatter import as_strings
from wikiwright.markdown.frontmatter_edit import set_list, set_property
from wikiwright.markdown.note import Note
from wikiwright.text.names import fold
from wikiwright.wiki.pages import CONFIDENCES

_ALWAYS_LISTS = ("tags", "aliases", "sources")
_LEFT_IN_SILENCE = ("title", "updated")


def with_properties_of(text: str, other: Note) -> tuple[str, list[str]]:
    """The text with the other note's properties, and those of its values that found no place."""
    note, left_out = Note("", text), []
    for key, value in other.properties.items():
        own = note.properties.get(key)
        if value in (None, own, "", []) or key in _LEFT_IN_SILENCE:
            continue
        is_list = key in _ALWAYS_LISTS or isinstance(value, list) or isinstance(own, list)
        if is_list and (items := _items(key, value)) and _items(key, own) is not None:
            text = with_items(text, key, items)
        elif isinstance(value, str | int | float) and _takes_over(key, value, own):
            text = set_property(text, key, value)
        elif key not in ("created", "confidence") and value is not False:
            left_out.append(f"{key}: {', '.join(as_strings(value)) or value}")
    return text, left_out


def with_items(text: str, key: str, items: list[str]) -> str:
    kept = _items(key, Note("", text).properties.get(key)) or []
    known = {fold(item) for item in kept}
    new = {fold(item): item for item in items if fold(item) not in known}
    return set_list(text, key, [*kept, *new.values()]) if new else text


def _items(key: str, value: object) -> list[str] | None:
    """None for what is no list of words, and so cannot be joined."""
    if isinstance(value, str):
        return [part.strip() for part in value.split(",")] if key == "tags" else [value]
    if isinstance(value, list) and all(isinstance(item, str | int | float) for item in value):
        return [str(item) for item in value]
    return [] if value is None else None


def _takes_over(key: str, value: str | int | float, own: object) -> bool:
    if key == "confidence" and value in CONFIDENCES and own in CONFIDENCES:
        return CONFIDENCES.index(value) < CONFIDENCES.index(own)
    is_older = key == "created" and str(value) < str(own)
    return own is None or is_older or (value is True and own is False and key.startswith("has_"))
