"""How a result points at a piece of a file."""

from msgspec import Struct


class TextPlace(Struct, frozen=True):
    path: str
    line: int
    text: str
