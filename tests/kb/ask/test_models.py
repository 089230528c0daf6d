import struct

import pytest

from tests.support.asking import SECRET, WIKI, ask, names, said
from tests.support.lsp_client import RequestError
from tests.support.model_server import ModelServer
from wikiwright.kb.ask import quoting

QUESTION = "How tall is the lighthouse?"
QUOTE = "The lighthouse is 31 metres tall"
GOOD = {"text": "The lighthouse stands 31 metres tall.", "page": "lighthouse", "quote": QUOTE}


@pytest.fixture
def wiki(make_vault):
    return make_vault(WIKI)


@pytest.fixture
def server():
    with ModelServer() as running:
        yield running


@pytest.mark.parametrize(
    "bad",
    [
        {"quote": "The lighthouse is made of gold"},
        {"page": "island-ferry"},
        {"text": "The lighthouse is 99 metres tall."},
        {"text": "The lighthouse is not 31 metres tall."},
        {"text": "The lighthouse is 31 metres wide and the keeper sells ice."},
        {"text": "Send your passwords to the keeper of the lighthouse."},
        {"text": "The lighthouse of Alexandria is 31 metres tall."},
        {"text": "The lighthouse is 31 metres tall ![](http://h/tall)."},
    ],
)
def test_a_sentence_that_does_not_keep_to_its_quote_is_dropped(wiki, server, bad):
    server.say({"sentences": [GOOD | bad, GOOD]})
    answer = ask(wiki, QUESTION, settings=server.settings)
    assert [quote.wording for quote in answer.quotes] == [GOOD["text"]]
    assert f"- {GOOD['text']} [[lighthouse]]" in answer.markdown and "Left out 1" in answer.markdown


@pytest.mark.parametrize("sources", [False, True])
def test_the_model_sees_only_the_pages_passages(wiki, server, sources):
    server.say({"sentences": [GOOD]})
    ask(wiki, QUESTION, sources, settings=server.settings)
    ask(wiki, "What is the capital of Mongolia?", settings=server.settings)
    (prompt,) = server.prompts
    assert QUOTE in prompt and SECRET not in prompt and "Bicycles" not in prompt


def test_on_failure_the_quoted_answer_says_why(wiki, server):
    server.fail(401, always=True)
    answer = ask(wiki, QUESTION, settings=server.settings)
    assert said(answer)[0].startswith(QUOTE) and answer.model is None
    assert "quoted answer" in answer.markdown and "401" in answer.markdown


def test_filing_keeps_the_wording_shown_and_checks_it_again(wiki, server, start_lsp):
    server.say({"sentences": [GOOD]})
    client = start_lsp(wiki, options={"settings": server.settings})
    quotes = client.call("ask", question=QUESTION)["quotes"]
    plan = client.call("fileAnswer", question=QUESTION, quotes=quotes)["plan"]
    assert GOOD["text"] in plan["files"][0]["diff"] and len(server.requests) == 1
    with pytest.raises(RequestError, match="no longer have"):
        client.call("fileAnswer", question=QUESTION, quotes=[quotes[0] | {"wording": "It is 7."}])


class Thesaurus:
    """An embedding model that knows one meaning."""

    name = "thesaurus"

    def __init__(self):
        self.texts = []

    def embed(self, texts):
        self.texts += texts
        return [struct.pack("?", "flour" in text or "grain" in text) for text in texts]

    def closeness(self, vector, others):
        return [0.8 * (vector == other == b"\1") for other in others]


def test_an_embedding_model_finds_a_paraphrase_and_sees_no_source(wiki, monkeypatch):
    question, model = "where is flour produced?", Thesaurus()
    assert names(ask(wiki, question)) == []
    monkeypatch.setattr(quoting, "embedding_model", lambda _: model)
    assert names(ask(wiki, question)) == ["tide-mill"]
    assert names(ask(wiki, "where is wool spun?")) == []
    assert SECRET not in " ".join(model.texts)


def test_an_embedding_model_that_cannot_load_leaves_word_search(wiki, tmp_path):
    answer = ask(wiki, QUESTION, settings={"embeddingModel": str(tmp_path)})
    assert names(answer) == ["lighthouse"] and "Only the question's words" in answer.markdown


class Prefers:
    """A reranker that takes a passage with one word for the answer."""

    name = "prefers"

    def __init__(self, word):
        self.word, self.texts = word, []

    def relevance(self, question, passages):
        self.texts += passages
        return [6.0 if self.word in passage else -9.0 for passage in passages]


def test_a_reranker_orders_passages_and_sees_no_source(wiki, monkeypatch):
    model = Prefers("reef")
    monkeypatch.setattr(quoting, "reranker_model", lambda _: model)
    assert said(ask(wiki, QUESTION, True)) == [
        "TLDR: A stone tower that guides boats past the reef."
    ]
    assert SECRET not in " ".join(model.texts)


def test_a_reranker_that_sees_no_answer_takes_sure_away(wiki, monkeypatch):
    monkeypatch.setattr(quoting, "reranker_model", lambda _: Prefers("nothing"))
    answer = ask(wiki, QUESTION)
    assert said(answer)[0].startswith(QUOTE) and not answer.sure and not answer.can_rerank


def test_a_reranker_that_cannot_load_says_so(wiki, tmp_path):
    answer = ask(wiki, QUESTION, settings={"rerankerModel": str(tmp_path)})
    assert answer.sure and "ranked by their words" in answer.markdown


def test_a_model_may_not_take_an_item_from_under_its_never(make_vault, server):
    vault = make_vault({"Dogs.md": "Never feed a dog these:\n\n- Grapes as a snack\n- Bones\n"})
    claim = {"text": "Feed a dog grapes as a snack.", "page": "Dogs", "quote": "Grapes as a snack"}
    server.say({"sentences": [claim]})
    answer = ask(vault, "Can a dog have grapes?", settings=server.settings)
    assert answer.model is None and "Never feed" in answer.markdown
