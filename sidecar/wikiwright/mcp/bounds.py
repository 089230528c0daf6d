"""Keeps a result small enough for an agent's context, and says what was left out."""

import json
from typing import Any

MAX_CHARACTERS = 30_000
TRUNCATED = "truncated"
TRUNCATED_SCHEMA = {
    "type": "array",
    "items": {"type": "string"},
    "description": "What was cut to keep the result short. Narrow the call to see the rest.",
}

_MOST_ITEMS = 200
_CHARACTERS_PER_ITEM = 100
_MOST_NOTES = 12


def as_text(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text.encode("utf-8", "replace").decode()


def as_sent(result: dict[str, Any]) -> dict[str, Any]:
    """Without the half surrogate pairs that a file's name can hold."""
    sent: dict[str, Any] = json.loads(as_text(result))
    return sent


def bounded(result: dict[str, Any]) -> dict[str, Any]:
    """Lists and texts are shortened and no field is removed, so the result keeps its type."""
    kept, items = result, _MOST_ITEMS
    while items and len(as_text(kept)) > MAX_CHARACTERS:
        notes: list[str] = []
        shorter = _shortened(result, "", items, notes)
        more = [f"and {len(notes) - _MOST_NOTES} more"] if len(notes) > _MOST_NOTES else []
        kept = shorter | {TRUNCATED: notes[:_MOST_NOTES] + more}
        items = items * 3 // 5
    return as_sent(kept)


def _shortened(value: Any, place: str, items: int, notes: list[str]) -> Any:
    characters = max(items, 2) * _CHARACTERS_PER_ITEM
    if isinstance(value, str) and len(value) > characters:
        notes.append(f"{place}: the first {characters:,} of {len(value):,} characters")
        return value[:characters] + "…"
    if isinstance(value, list | tuple):
        if len(value) > items:
            notes.insert(0, f"{place}: the first {items:,} of {len(value):,} items")
        kept = enumerate(value[:items])
        return [_shortened(item, f"{place}[{n}]", items, notes) for n, item in kept]
    if isinstance(value, dict):
        return {
            key: _shortened(item, f"{place}.{key}".lstrip("."), items, notes)
            for key, item in value.items()
        }
    return value
