"""The optional local model that places texts of like meaning close together."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from wikiwright import device_config
from wikiwright.models import hub
from wikiwright.models.graph import Graph

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"


class EmbeddingModel:
    def __init__(self, name: str) -> None:
        self.name, self._numpy = name, hub.library("numpy")
        self._graph = Graph(name, dimensions=2)

    def embed(self, texts: Sequence[str]) -> list[bytes]:
        """For each the mean of its tokens, as a vector of length 1 in 32-bit floats."""
        means = (tokens[:length].mean(0) for tokens, length in self._graph.run(texts))
        return [bytes((mean / self._numpy.linalg.norm(mean)).astype("float32")) for mean in means]

    def closeness(self, vector: bytes, others: Sequence[bytes]) -> list[float]:
        """The cosine of `vector` and each of the others."""
        wanted = self._numpy.frombuffer(vector, "float32")
        matrix = self._numpy.frombuffer(b"".join(others), "float32").reshape(-1, len(wanted))
        return list((matrix @ wanted).tolist())


def embedding_model(settings: Mapping[str, object] | None = None) -> EmbeddingModel | None:
    """None unless the user turned it on. The first use downloads it."""
    name = hub.chosen_model(device_config.EMBEDDING, DEFAULT_MODEL, settings or {})
    return _load(name) if name else None


_load = lru_cache(maxsize=1)(EmbeddingModel)
