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

# The longest list and the longest text that are kept, from generous to bare.
_STEPS = (
    (200, 20_000),
    (120, 12_000),
    (60, 8_000),
    (40, 4_000),
    (25, 2_000),
    (15, 1_000),
    (8, 600),
    (4, 300),
    (1, 200),
)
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
    kept = result
    for items, characters in _STEPS:
        if len(as_text(kept)) <= MAX_CHARACTERS:
            break
        notes: list[str] = []
        shorter = _shortened(result, "", items, characters, notes)
        more = [f"and {len(notes) - _MOST_NOTES} more"] if len(notes) > _MOST_NOTES else []
        kept = shorter | {TRUNCATED: notes[:_MOST_NOTES] + more}
    return as_sent(kept)


def _shortened(value: Any, place: str, items: int, characters: int, notes: list[str]) -> Any:
    if isinstance(value, str) and len(value) > characters:
        notes.append(f"{place}: the first {characters:,} of {len(value):,} characters")
        return value[:characters] + "…"
    if isinstance(value, list | tuple):
        if len(value) > items:
            notes.insert(0, f"{place}: the first {items:,} of {len(value):,} items")
        kept = enumerate(value[:items])
        return [_shortened(item, f"{place}[{n}]", items, characters, notes) for n, item in kept]
    if isinstance(value, dict):
        return {
            key: _shortened(item, f"{place}.{key}".lstrip("."), items, characters, notes)
            for key, item in value.items()
        }
    return value
