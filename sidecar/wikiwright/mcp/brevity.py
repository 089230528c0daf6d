"""Leaves out of a result what only a panel needs."""

from typing import Any

from wikiwright.api.shortening import Result
from wikiwright.api.table import Reply

DIFFS = "diffs"
LEAN_LIMIT = 10

_FOR_PANELS = {
    *("column", "end_line", "end_column", "source_column", "marks", "differences"),
    *("cause", "one", "several"),
}


def brief(reply: Reply, result: Result, *, keeps_diffs: bool) -> Result:
    if result.get("plan") and not keeps_diffs:
        for file in result["plan"]["files"]:
            del file["diff"]
    if reply.lean:
        reply.lean(result)
    return {key: _terse(value, False) for key, value in result.items()}


def _terse(value: Any, is_item: bool) -> Any:
    """The items of a list lose their empty fields."""
    if isinstance(value, list | tuple):
        return [_terse(item, True) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        key: _terse(field, is_item)
        for key, field in value.items()
        if not is_item or (key not in _FOR_PANELS and field not in (None, "", [], ()))
    }
