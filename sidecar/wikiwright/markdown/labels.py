"""Patterns for `**Label:** value`, in which entries, callouts and indexes keep their fields."""

EMPHASIS = r"[*_]*+"
BULLET = r"[-*+][ \t]+"
LINE_LEAD = rf"^[ \t>]*(?:{BULLET})?"
"""What may stand before a line's text: the marks of quotes, and of a list item."""
CONTAINER = r"[ \t]*(?:(?:>[ \t]*)+|[-*+][ \t])"
"""The marks that a line needs to stand beside this one."""


def label(name: str) -> str:
    """`Name:`, `**Name:**` or `**Name**:`, and the spaces after it. `name` is a pattern."""
    return rf"{EMPHASIS}(?:{name}){EMPHASIS}:{EMPHASIS}[ \t]*"
