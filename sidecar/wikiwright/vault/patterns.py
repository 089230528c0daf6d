"""Path patterns in the style of `.gitignore`."""

import re
from collections.abc import Iterable

_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}
_PIECE = re.compile(r"\*\*/?|[*?]|\\?.", re.DOTALL)


def compile_patterns(patterns: Iterable[str]) -> re.Pattern[str]:
    """One regex to `match` paths with. A pattern that names a folder covers all below it."""
    return re.compile("|".join(map(_translate, patterns)) or "(?!)", re.IGNORECASE | re.DOTALL)


def compile_target_patterns(patterns: Iterable[str]) -> re.Pattern[str]:
    """One regex to `match` whole link targets with. Here `*` also runs over slashes."""
    bodies = (
        "".join(".*" if piece[0] == "*" else _piece(piece) for piece in _PIECE.findall(pattern))
        for pattern in patterns
    )
    return re.compile("|".join(rf"{body}\Z" for body in bodies) or "(?!)", re.IGNORECASE)


def escape_pattern(text: str) -> str:
    return re.sub(r"[*?\\]", r"\\\g<0>", text)


def _translate(pattern: str) -> str:
    pattern = pattern.removeprefix(".") if pattern.startswith("./") else pattern
    anchor = "" if "/" in pattern.rstrip("/") else "(?:.*/)?"
    body = "".join(map(_piece, _PIECE.findall(pattern.strip("/"))))
    return rf"(?:{anchor}{body}(?:/|\Z))"


def _piece(piece: str) -> str:
    return _WILDCARDS.get(piece) or re.escape(piece[-1])
