"""The forward passes against Transformers 5.17 on PyTorch 2.13, which gave the expected values."""

import os
from pathlib import Path

import pytest

from wikiwright.models.reranker import DEFAULT_MODEL, reranker_model

HUB = Path(os.environ.get("HF_HOME") or os.path.expanduser("~/.cache/huggingface")) / "hub"
PAIRS = [
    ("How tall is the lighthouse?", "The lighthouse is 31 metres tall."),
    ("Who built the mill?", "Kelp grows fast in cold water."),
    (
        "The ferry takes 40 minutes.",
        "The ferry takes 55 minutes. " + "It calls at the north quay and then at the island. " * 16,
    ),
]


def downloaded(name):
    pytest.importorskip("tokenizers")
    found = next(HUB.glob(f"models--{name.replace('/', '--')}/snapshots/*/tokenizer.json"), None)
    return str(found.parent) if found else pytest.skip(f"{name} has not been downloaded")


def test_the_reranker():
    model = reranker_model({"rerankerModel": downloaded(DEFAULT_MODEL)})
    logits = [model.relevance(*pair) for pair in PAIRS]
    assert logits == pytest.approx([9.52219, -11.12722, 5.10676], abs=1e-4)
