"""Anthropic's Messages API."""

from typing import Any

import msgspec

from wikiwright.models.endpoint import Endpoint
from wikiwright.models.streaming import Ending, Piece, Prompt, StreamingChat

_VERSION = "2023-06-01"
_ENDINGS: dict[str, Ending] = {
    "max_tokens": "cut-off",
    "model_context_window_exceeded": "cut-off",
    "pause_turn": "broken",
    "refusal": "refused",
}


class _Part(msgspec.Struct):
    """A content block or a delta. Thinking has no `text`, so it adds nothing to the reply."""

    text: str = ""
    stop_reason: str | None = None


class _Event(msgspec.Struct):
    type: str
    delta: _Part = msgspec.field(default_factory=_Part)
    content_block: _Part = msgspec.field(default_factory=_Part)
    content: list[_Part] = []
    stop_reason: str | None = None


class AnthropicChat(StreamingChat):
    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint, "/messages")
        self.headers = {"anthropic-version": _VERSION}
        if endpoint.key:
            self.headers["x-api-key"] = endpoint.key

    def body(self, prompt: Prompt) -> dict[str, Any]:
        return {
            "model": self.endpoint.name,
            "max_tokens": prompt.max_tokens,
            "system": prompt.system,
            "messages": [{"role": "user", "content": prompt.user}],
            "stream": True,
        }

    def read(self, event: bytes) -> Piece:
        read = msgspec.json.decode(event, type=_Event)
        text = "".join(part.text for part in (read.content_block, read.delta, *read.content))
        if reason := read.stop_reason or read.delta.stop_reason:
            return Piece(text, _ENDINGS.get(reason, "complete"))
        return Piece(text, "complete" if read.type == "message_stop" else None)
