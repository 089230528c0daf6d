"""The local models, as tiny ONNX graphs that look each token up in a table."""

import json
import os
import subprocess
import sys

import pytest

from tests.support.asking import WIKI
from wikiwright.errors import WikiwrightError
from wikiwright.models.embedding import embedding_model
from wikiwright.models.reranker import reranker_model

onnx = pytest.importorskip("onnx")
numpy = pytest.importorskip("numpy")
pytest.importorskip("tokenizers")

WORDS = {"[PAD]": 0, "[UNK]": 1, "reef": 2, "kelp": 3}


def write_model(folder, table, *, sums):
    """With `sums`, a text's output is the sum of its tokens' rows; else it is those rows."""
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "Whitespace"},
        "model": {"type": "WordLevel", "vocab": WORDS, "unk_token": "[UNK]"},
    }
    (folder / "onnx").mkdir(parents=True)
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    text = """
        <ir_version: 8, opset_import: ["": 13]>
        tiny (int64[b, t] input_ids, int64[b, t] attention_mask) => (float[{shape}] out) {{
            rows = Gather(table, input_ids)
            mask = Cast<to = 1>(attention_mask)
            out = {last}
        }}"""
    last = 'Einsum<equation = "btd,bt->bd">(rows, mask)' if sums else "Identity(rows)"
    model = onnx.parser.parse_model(text.format(shape="b, d" if sums else "b, t, d", last=last))
    weights = onnx.numpy_helper.from_array(numpy.array(table, "float32"), "table")
    model.graph.initializer.append(weights)
    onnx.save(model, folder / "onnx/model.onnx")
    return str(folder)


@pytest.fixture
def reranker(tmp_path):
    """Padding would add 100, if it counted."""
    return write_model(tmp_path / "reranker", [[100], [0], [9], [-1]], sums=True)


@pytest.fixture
def embedder(tmp_path):
    return write_model(tmp_path / "embedder", [[5, 5], [1, 1], [1, 0], [0, 1]], sums=False)


def test_each_passage_gets_its_own_score_whatever_its_batch(reranker):
    model = reranker_model({"rerankerModel": reranker})
    counts = [7, 0, 19, 3, 12, 1, 5, 18, 2, 11, 4]
    passages = ["reef " + "kelp " * count for count in counts]
    assert model.relevance("Where?", passages) == [9 - count for count in counts]
    assert model.relevance("Where?", []) == []


def test_a_long_passage_is_cut(reranker):
    (score,) = reranker_model({"rerankerModel": reranker}).relevance("Where", ["kelp " * 900])
    assert score == -255


def test_padding_does_not_move_a_vector(embedder):
    model = embedding_model({"embeddingModel": embedder})
    reef, kelp, both = model.embed(["reef", "kelp kelp kelp kelp", "reef kelp"])
    assert model.closeness(reef, [reef, kelp, both]) == pytest.approx([1, 0, 0.5**0.5])


def test_ask_follows_the_reranker(make_vault, reranker):
    env = os.environ | {"WIKIWRIGHT_RERANKER_MODEL": reranker}
    answer = make_vault(WIKI).run("ask", "How tall is the lighthouse?", "--json", env=env).json
    assert "reef" in answer["quotes"][0]["text"] and answer["notices"] == []


def test_a_model_for_another_job_is_named(embedder):
    with pytest.raises(WikiwrightError, match="another job"):
        reranker_model({"rerankerModel": embedder})


@pytest.mark.parametrize("name", ["tokenizer.json", "onnx/model.onnx"])
def test_a_damaged_or_missing_file_is_named(reranker, tmp_path, name):
    (tmp_path / "reranker" / name).write_text("{")
    with pytest.raises(WikiwrightError, match=f"{os.path.basename(name)} cannot be loaded"):
        reranker_model({"rerankerModel": reranker})
    (tmp_path / "reranker" / name).unlink()
    with pytest.raises(WikiwrightError, match=f"has no file {name}"):
        reranker_model({"rerankerModel": reranker})


def test_telemetry_is_off_before_a_library_starts(reranker):
    script = """
import os, sys
def note(event, arguments):
    if event == "import" and arguments[0].startswith(("onnxruntime", "huggingface_hub")):
        print(os.environ["ORT_DISABLE_TELEMETRY"], os.environ["HF_HUB_DISABLE_TELEMETRY"])
sys.addaudithook(note)
from wikiwright.models import hub, reranker
reranker.reranker_model({"rerankerModel": sys.argv[1]})
assert hub.library("huggingface_hub.constants").HF_HUB_DISABLE_TELEMETRY
"""
    env = os.environ | {"ORT_DISABLE_TELEMETRY": "0", "HF_HUB_DISABLE_TELEMETRY": "0"}
    seen = subprocess.check_output([sys.executable, "-c", script, reranker], env=env, text=True)
    assert set(seen.splitlines()) == {"1 1"}
