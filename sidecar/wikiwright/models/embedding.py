"""The optional local model that places texts of like meaning close together."""

from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from typing import Protocol

from wikiwright.models import hub

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_MAX_TOKENS = 256


class EmbeddingModel(Hashable, Protocol):
    name: str

    def embed(self, text: str) -> bytes:
        """A vector of length 1, as 32-bit floats."""

    def closeness(self, vector: bytes, others: Sequence[bytes]) -> list[float]:
        """The cosine of `vector` and each of the others."""


def embedding_model(settings: Mapping[str, object] | None = None) -> EmbeddingModel | None:
    """None unless the user turned it on. The first use downloads it."""
    name = hub.chosen_model("embedding", DEFAULT_MODEL, settings or {})
    return _load(name) if name else None


class _MeanOfTokens:
    def __init__(self, name: str) -> None:
        self.name, self._numpy = name, hub.library("numpy")
        self._encode, self._network = hub.load_tokenizer(name, _MAX_TOKENS), hub.load_onnx(name)
        self._inputs = [given.name for given in self._network.get_inputs()]

    def embed(self, text: str) -> bytes:
        numpy = self._numpy
        ids = numpy.array([self._encode(text).ids], dtype="int64")
        known = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        mean = self._network.run(None, {name: known[name] for name in self._inputs})[0][0].mean(0)
        return bytes((mean / numpy.linalg.norm(mean)).astype("float32"))

    def closeness(self, vector: bytes, others: Sequence[bytes]) -> list[float]:
        wanted = self._numpy.frombuffer(vector, "float32")
        matrix = self._numpy.frombuffer(b"".join(others), "float32").reshape(-1, len(wanted))
        return list((matrix @ wanted).tolist())


_load = lru_cache(maxsize=1)(_MeanOfTokens)
