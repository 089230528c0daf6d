"""Search by meaning, for a user who has turned the embedding model on."""

from collections.abc import Iterable

from wikiwright.models.embedding import EmbeddingModel
from wikiwright.progress import Progress
from wikiwright.store.passages import Passages

_BATCH = 32


class Meaning:
    """How close a question is to each chunk, and to any sentence."""

    def __init__(
        self, passages: Passages, model: EmbeddingModel, text: str, progress: Progress
    ) -> None:
        _embed_new_chunks(passages, model, progress)
        self._model, self._asked = model, model.embed([text])[0]
        vectors = passages.vectors(model.name)
        close = model.closeness(self._asked, list(vectors.values()))
        self.of_chunk = dict(zip(vectors, close, strict=True))

    def nearest(self, count: int) -> list[int]:
        return sorted(self.of_chunk, key=lambda chunk: -self.of_chunk[chunk])[:count]

    def of_sentences(self, texts: Iterable[str]) -> list[float]:
        return self._model.closeness(self._asked, self._model.embed(list(texts)))


def _embed_new_chunks(passages: Passages, model: EmbeddingModel, progress: Progress) -> None:
    missing = passages.without_vector(model.name)
    for start in range(0, len(missing), _BATCH):
        progress.report("Reading notes for meaning", start, len(missing))
        chunks = passages.chunks(missing[start : start + _BATCH])
        texts = [f"{c.title}. {' '.join(s.text for s in c.sentences())}" for c in chunks]
        passages.add_vectors(model.name, list(zip(chunks, model.embed(texts), strict=True)))
