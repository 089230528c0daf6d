"""DeBERTa-v3's forward pass for sequence classification, in NumPy.

It reads the `model.safetensors` that every such model has, and so needs neither an ONNX export,
which many lack, nor PyTorch, which is many times the size of the model.
"""

import math
from functools import partial
from typing import Any

import numpy as np

from wikiwright.models.encoder import Array, Encoder, gelu, softmax

_REQUIRED = {
    "model_type": "deberta-v2",
    "relative_attention": True,
    "share_att_key": True,
    "position_biased_input": False,
    "norm_rel_ebd": "layer_norm",
    "hidden_act": "gelu",
}


class Deberta(Encoder):
    def __init__(self, config: dict[str, Any], weights: dict[str, Array]) -> None:
        if any(config.get(key) != value for key, value in _REQUIRED.items()):
            raise ValueError("it is not a DeBERTa-v3 model")
        super().__init__(config, weights)
        self._span = config["position_buckets"]
        self._longest = config["max_position_embeddings"]
        positions = self._norm(weights["encoder.rel_embeddings.weight"], "encoder")
        self._positions = {
            (layer, part): self._project(positions, layer, f"{part}_proj")
            for layer in self._layers
            for part in ("query", "key")
        }

    def logits(self, token_ids: list[int]) -> Array:
        embedded = self._weights["embeddings.word_embeddings.weight"][token_ids]
        attend = partial(self._attend, buckets=self._buckets(len(token_ids)))
        pooled = gelu(self._dense(self._first_token(embedded, attend), "pooler"))
        return self._linear(pooled, "classifier")

    def _buckets(self, length: int) -> Array:
        """For each pair of tokens, its row of the position table: exact nearby, coarse far off."""
        offsets = np.arange(length)[:, None] - np.arange(length)
        half = self._span // 2
        distance = np.maximum(np.abs(offsets), half)
        steps = np.log(distance / half) / math.log((self._longest - 1) / half) * (half - 1)
        far = (np.ceil(steps).astype(int) + half) * np.sign(offsets)
        rows: Array = np.where(np.abs(offsets) <= half, offsets, far) + self._span
        return rows

    def _attend(self, state: Array, layer: str, buckets: Array) -> Array:
        query, key, value = (
            self._project(state, layer, f"{p}_proj") for p in ("query", "key", "value")
        )
        first, tokens = buckets.min(), np.arange(len(state))
        used, rows = slice(first, buckets.max() + 1), buckets - first
        to_position = query @ self._positions[layer, "key"][:, used].swapaxes(1, 2)
        from_position = key @ self._positions[layer, "query"][:, used].swapaxes(1, 2)
        scores = query @ key.swapaxes(1, 2)
        scores += to_position[:, tokens[:, None], rows] + from_position[:, tokens, rows]
        attention = softmax(scores / math.sqrt(3 * query.shape[-1]))
        mixed: Array = (attention @ value).swapaxes(0, 1).reshape(len(state), -1)
        return mixed
