"""The optional local model that reads a question and a passage, and says how well it answers."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from wikiwright import device_config
from wikiwright.models import hub
from wikiwright.models.graph import Graph

DEFAULT_MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"


class Reranker:
    def __init__(self, name: str) -> None:
        self.name, self._graph = name, Graph(name, dimensions=1)

    def relevance(self, question: str, passages: Sequence[str]) -> list[float]:
        """A logit for each: above zero, the passage more likely answers than not."""
        outputs = self._graph.run([(question, passage) for passage in passages])
        return [float(logits[-1]) for logits, _ in outputs]


def reranker_model(settings: Mapping[str, object] | None = None) -> Reranker | None:
    """None unless the user turned it on. The first use downloads it."""
    name = hub.chosen_model(device_config.RERANKER, DEFAULT_MODEL, settings or {})
    return _load(name) if name else None


_load = lru_cache(maxsize=1)(Reranker)
