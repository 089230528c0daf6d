"""What differs between chat APIs: the request's shape, and what each event means."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, Protocol

DEFAULT_MAX_TOKENS = 1024
"""Prompt and reply share one context, which is 4,096 tokens in a default Ollama."""

Ending = Literal["complete", "cut-off", "broken", "refused"]


@dataclass(frozen=True)
class Prompt:
    system: str
    user: str
    max_tokens: int
    schema: Mapping[str, Any] | None
    is_greedy: bool = True
    """Asks for temperature 0, at which a thinking model may repeat itself without end."""


@dataclass(frozen=True)
class Piece:
    text: str = ""
    ending: Ending | None = None


class Dialect(Protocol):
    url: str
    headers: dict[str, str]

    def body(self, prompt: Prompt) -> dict[str, Any]: ...

    def read(self, event: bytes) -> Piece:
        """One streamed event, or a whole unstreamed reply. Raises msgspec.DecodeError."""

    def adapt(self, complaint: str) -> bool:
        """Leave out an option that the server turned down. False if it named none."""
