"""A local model's tokenizer and ONNX graph, run on the CPU in batches."""

from collections.abc import Sequence
from typing import Any

from wikiwright.models import hub

_MAX_TOKENS = 256
_BATCH = 8
_ENCODED_AS = {"input_ids": "ids", "attention_mask": "attention_mask", "token_type_ids": "type_ids"}

Text = str | tuple[str, str]


class Graph:
    def __init__(self, model: str, *, dimensions: int) -> None:
        """`dimensions` is that of one text's output: 1 for scores, 2 for a vector a token."""
        tokenizers, runtime = hub.library("tokenizers"), hub.library("onnxruntime")
        self._numpy = hub.library("numpy")
        runtime.disable_telemetry_events()  # Windows' own tracing heeds no variable.
        options = runtime.SessionOptions()
        options.log_severity_level = 4
        self._padding, self._truncation = tokenizers.Padding(), tokenizers.Truncation(_MAX_TOKENS)
        with hub.loading(model, "tokenizer.json") as file:
            self._tokenizer = tokenizers.Tokenizer.from_file(file).compile()
        with hub.loading(model, "onnx/model.onnx") as file:
            self._session = runtime.InferenceSession(
                file, options, providers=["CPUExecutionProvider"]
            )
            # A graph for another job fails now, and not in the middle of an answer.
            if self.run(["a", "a b"])[0][0].ndim != dimensions:
                raise ValueError("it is a model for another job")

    def run(self, texts: Sequence[Text]) -> list[tuple[Any, int]]:
        """The first output for each text or pair, and how many of its tokens are no padding."""
        # Texts of like length share a batch, since padding costs as much as words do.
        order = sorted(range(len(texts)), key=lambda number: len("".join(texts[number])))
        results: dict[int, tuple[Any, int]] = {}
        for start in range(0, len(order), _BATCH):
            numbers = order[start : start + _BATCH]
            results.update(zip(numbers, self._batch([texts[n] for n in numbers]), strict=True))
        return [results[number] for number in range(len(texts))]

    def _batch(self, texts: list[Text]) -> list[tuple[Any, int]]:
        encoded = self._tokenizer.encode_batch(
            texts, padding=self._padding, truncation=self._truncation
        )
        inputs = {
            name: self._numpy.array([getattr(each, _ENCODED_AS[name]) for each in encoded], "int64")
            for name in (given.name for given in self._session.get_inputs())
        }
        lengths = (sum(each.attention_mask) for each in encoded)
        return list(zip(self._session.run(None, inputs)[0], lengths, strict=True))
