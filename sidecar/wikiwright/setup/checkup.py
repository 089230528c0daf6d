"""One line of `doctor`'s report."""

from typing import Literal

from msgspec import Struct


class Checkup(Struct, frozen=True):
    name: str
    status: Literal["ok", "note", "problem"]
    """A note is about something optional. A problem's message ends with its remedy."""
    message: str
