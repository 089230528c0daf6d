"""The layers that BERT and DeBERTa share, in NumPy, for a model that has no ONNX graph."""

import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
_TYPES = {"F32": "<f4", "F16": "<f2"}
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
            weights[name.removeprefix("deberta.").removeprefix("bert.")] = ready
    return weights


class Encoder:
    def __init__(self, config: dict[str, Any], weights: dict[str, Array]) -> None:
        self._weights, self._epsilon = weights, config["layer_norm_eps"]
        self._heads = config["num_attention_heads"]
        self._layers = [f"encoder.layer.{n}" for n in range(config["num_hidden_layers"])]

    def _first_token(self, embedded: Array, attend: Callable[[Array, str], Array]) -> Array:
        """Its state after every layer, which is what a classifier reads."""
        state = self._norm(embedded.astype(np.float32), "embeddings")
        for layer in self._layers:
            attended = self._dense(attend(state, layer), f"{layer}.attention.output")
            state = self._norm(attended + state, f"{layer}.attention.output")
            state = state[:1] if layer == self._layers[-1] else state
            inner = gelu(self._dense(state, f"{layer}.intermediate"))
            state = self._norm(self._dense(inner, f"{layer}.output") + state, f"{layer}.output")
        first: Array = state[0]
        return first

    def _project(self, state: Array, layer: str, part: str) -> Array:
        projected = self._linear(state, f"{layer}.attention.self.{part}")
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


def gelu(x: Array) -> Array:
    size = np.abs(x)
    t = 1 / (1 + (_ERF_SCALE / math.sqrt(2)) * size)
    tail = np.zeros_like(x)
    for coefficient in _ERF_TERMS:
        tail += coefficient
        tail *= t
    result: Array = np.maximum(x, 0) - 0.5 * size * tail * np.exp(-0.5 * x * x)
    return result
