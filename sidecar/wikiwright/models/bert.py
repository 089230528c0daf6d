"""BERT's forward pass for sequence classification, in NumPy."""

import math
from typing import Any

import numpy as np

from wikiwright.models.encoder import Array, Encoder, softmax


class Bert(Encoder):
    def __init__(self, config: dict[str, Any], weights: dict[str, Array]) -> None:
        positions = config.get("position_embedding_type", "absolute")
        if (config["model_type"], config["hidden_act"], positions) != ("bert", "gelu", "absolute"):
            raise ValueError("it has no ONNX graph, and is not a BERT model")
        super().__init__(config, weights)

    def logits(self, token_ids: list[int], type_ids: list[int]) -> Array:
        words, types, places = (
            self._weights[f"embeddings.{kind}_embeddings.weight"]
            for kind in ("word", "token_type", "position")
        )
        embedded = words[token_ids] + types[type_ids] + places[: len(token_ids)]
        pooled = np.tanh(self._dense(self._first_token(embedded, self._attend), "pooler"))
        return self._linear(pooled, "classifier")

    def _attend(self, state: Array, layer: str) -> Array:
        query, key, value = (self._project(state, layer, p) for p in ("query", "key", "value"))
        attention = softmax(query @ key.swapaxes(1, 2) / math.sqrt(query.shape[-1]))
        mixed: Array = (attention @ value).swapaxes(0, 1).reshape(len(state), -1)
        return mixed
