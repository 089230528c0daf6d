"""The chat completions API, as OpenAI, Ollama, LM Studio and llama.cpp serve it."""

from typing import Any

import msgspec

from wikiwright.models.endpoint import Endpoint
from wikiwright.models.streaming import Ending, Piece, Prompt, StreamingChat

_ENDINGS: dict[str, Ending] = {"length": "cut-off", "error": "broken", "content_filter": "refused"}
# The words by which a server's complaint names each optional part of the request.
_OPTIONS = {
    "max_tokens": ("max_completion_tokens",),
    "temperature": ("temperature",),
    "response_format": ("response_format", "json_schema", "schema", "grammar"),
}


class _Part(msgspec.Struct):
    """One part of a content that comes as a list. Thinking has no `text`."""

    text: str = ""


class _Message(msgspec.Struct):
    content: str | list[_Part] | None = None
    refusal: str | None = None


class _Choice(msgspec.Struct):
    delta: _Message | None = None
    message: _Message | None = None
    finish_reason: str | None = None


class _Completion(msgspec.Struct):
    choices: list[_Choice] | None = None


class OpenAiChat(StreamingChat):
    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint, "/chat/completions")
        self.headers = {"authorization": f"Bearer {endpoint.key}"} if endpoint.key else {}
        self._options = dict(_OPTIONS)

    def body(self, prompt: Prompt) -> dict[str, Any]:
        # Local servers know only the older name, and OpenAI's reasoning models only the newer.
        limit = "max_tokens" if "max_tokens" in self._options else "max_completion_tokens"
        body: dict[str, Any] = {
            "messages": [
                {"role": "system", "content": prompt.system},
                {"role": "user", "content": prompt.user},
            ],
            "stream": True,
            limit: prompt.max_tokens,
        }
        if self.endpoint.name:
            body["model"] = self.endpoint.name
        if prompt.is_greedy and "temperature" in self._options:
            body["temperature"] = 0
        if prompt.schema and "response_format" in self._options:
            shape = {"name": "reply", "schema": prompt.schema}
            body["response_format"] = {"type": "json_schema", "json_schema": shape}
        return body

    def read(self, event: bytes) -> Piece:
        if event == b"[DONE]":
            return Piece(ending="complete")
        choices = msgspec.json.decode(event, type=_Completion).choices
        if not choices:
            return Piece()
        said = choices[0].delta or choices[0].message or _Message()
        reason = choices[0].finish_reason
        if said.refusal:
            return Piece(ending="refused")
        content = said.content or ""
        text = content if isinstance(content, str) else "".join(part.text for part in content)
        return Piece(text, _ENDINGS.get(reason, "complete") if reason else None)

    def adapt(self, complaint: str) -> bool:
        for option, words in self._options.items():
            if any(word in complaint.lower() for word in words):
                del self._options[option]
                return True
        return False
