"""DeBERTa-v3's forward pass for sequence classification, in NumPy.

It reads the `model.safetensors` that every such model has, and so needs neither an ONNX export,
which many lack, nor PyTorch, which is many times the size of the model.
"""

import json
import math
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
_TYPES = {"F32": "<f4", "F16": "<f2"}
_REQUIRED = {
    "model_type": "deberta-v2",
    "relative_attention": True,
    "share_att_key": True,
    "position_biased_input": False,
    "norm_rel_ebd": "layer_norm",
    "hidden_act": "gelu",
}
# Abramowitz and Stegun 7.1.26, within 1.5e-7 of erf, which NumPy lacks.
_ERF_SCALE = 0.3275911
_ERF_TERMS = (1.061405429, -1.453152027, 1.421413741, -0.284496736, 0.254829592)


def read_weights(file: Path) -> dict[str, Array]:
    """Mapped, not read: most of the file is embeddings of words that never occur."""
    data = np.asarray(np.memmap(file, np.uint8, "r"))
    start = 8 + int.from_bytes(data[:8].tobytes(), "little")
    weights = {}
    for name, entry in json.loads(data[8:start].tobytes()).items():
        if kind := _TYPES.get(entry.get("dtype")):
            first, last = entry["data_offsets"]
            tensor = data[start + first : start + last].view(kind).reshape(entry["shape"])
            is_looked_up = "word_embeddings" in name
            ready = tensor if is_looked_up else np.require(tensor, np.float32, "A")
            weights[name.removeprefix("deberta.")] = ready
    return weights


class Deberta:
    def __init__(self, config: dict[str, Any], weights: dict[str, Array]) -> None:
        if any(config.get(key) != value for key, value in _REQUIRED.items()):
            raise ValueError("it is not a DeBERTa-v3 model")
        self._weights, self._epsilon = weights, config["layer_norm_eps"]
        self._heads, self._span = config["num_attention_heads"], config["position_buckets"]
        self._longest = config["max_position_embeddings"]
        self._layers = [f"encoder.layer.{n}" for n in range(config["num_hidden_layers"])]
        positions = self._norm(weights["encoder.rel_embeddings.weight"], "encoder")
        self._positions = {
            (layer, part): self._project(positions, layer, part)
            for layer in self._layers
            for part in ("query", "key")
        }

    def logits(self, token_ids: list[int]) -> Array:
        embedded = self._weights["embeddings.word_embeddings.weight"][token_ids]
        state = self._norm(embedded.astype(np.float32), "embeddings")
        buckets = self._buckets(len(token_ids))
        for layer in self._layers:
            attended = self._dense(self._attend(state, layer, buckets), f"{layer}.attention.output")
            state = self._norm(attended + state, f"{layer}.attention.output")
            # Only the first token is classified, so the last layer needs no other.
            state = state[:1] if layer == self._layers[-1] else state
            inner = _gelu(self._dense(state, f"{layer}.intermediate"))
            state = self._norm(self._dense(inner, f"{layer}.output") + state, f"{layer}.output")
        return self._linear(_gelu(self._dense(state[0], "pooler")), "classifier")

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
        query, key, value = (self._project(state, layer, p) for p in ("query", "key", "value"))
        first, tokens = buckets.min(), np.arange(len(state))
        used, rows = slice(first, buckets.max() + 1), buckets - first
        to_position = query @ self._positions[layer, "key"][:, used].swapaxes(1, 2)
        from_position = key @ self._positions[layer, "query"][:, used].swapaxes(1, 2)
        scores = query @ key.swapaxes(1, 2)
        scores += to_position[:, tokens[:, None], rows] + from_position[:, tokens, rows]
        attention = softmax(scores / math.sqrt(3 * query.shape[-1]))
        mixed: Array = (attention @ value).swapaxes(0, 1).reshape(len(state), -1)
        return mixed

    def _project(self, state: Array, layer: str, part: str) -> Array:
        projected = self._linear(state, f"{layer}.attention.self.{part}_proj")
        return projected.reshape(len(state), self._heads, -1).swapaxes(0, 1)

    def _dense(self, state: Array, block: str) -> Array:
        return self._linear(state, f"{block}.dense")

    def _linear(self, state: Array, name: str) -> Array:
        result: Array = state @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]
        return result

    def _norm(self, state: Array, block: str) -> Array:
        centred = state - state.mean(-1, keepdims=True)
        scaled = centred / np.sqrt((centred * centred).mean(-1, keepdims=True) + self._epsilon)
        gain, bias = (self._weights[f"{block}.LayerNorm.{part}"] for part in ("weight", "bias"))
        result: Array = scaled * gain + bias
        return result


def softmax(scores: Array) -> Array:
    raised = np.exp(scores - scores.max(-1, keepdims=True))
    shares: Array = raised / raised.sum(-1, keepdims=True)
    return shares


def _gelu(x: Array) -> Array:
    size = np.abs(x)
    t = 1 / (1 + (_ERF_SCALE / math.sqrt(2)) * size)
    tail = np.zeros_like(x)
    for coefficient in _ERF_TERMS:
        tail += coefficient
        tail *= t
    result: Array = np.maximum(x, 0) - 0.5 * size * tail * np.exp(-0.5 * x * x)
    return result
