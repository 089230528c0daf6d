"""A chat model only suggests, and the dialogue survives its failure."""

import itertools
import os

import pytest

from tests.kb.resolving import asked, call
from tests.support.knowledge_base import FILES, NEW, PAGE
from tests.support.model_server import ModelServer

COUNT = itertools.count()
WORDING = "The crossing now takes 55 minutes."


def advice(text=WORDING, winner="new"):
    edits = [{"passage": 1, "text": text}, {"passage": 99, "text": "Nowhere."}]
    return {"winner": winner, "edits": edits, "keep_sources": [NEW], "rationale": "They run it."}


@pytest.fixture
def model():
    with ModelServer() as server:
        yield server


@pytest.fixture
def step(make_vault, model):
    """Replies are remembered for each decision, so every test makes its own."""
    vault = make_vault(FILES)
    tag = "x" * next(COUNT)
    said = {"page": PAGE, "decision": f"I trust the office on this ({tag})"}
    return lambda **answers: call(
        vault, "resolve", settings=model.settings, answers=answers, **said
    )


def test_the_model_suggests_once_and_the_user_confirms_each_answer(step, model):
    model.say(advice())
    winner = asked(step())["winner"]
    assert (winner["suggested"], "test-model" in winner["why"]) == ("new", True)
    questions = asked(step(winner="new"))
    assert questions["wording"]["suggested"] == WORDING
    worded = {questions["wording"]["id"]: "Allow an hour."}
    assert asked(step(winner="new", **worded))["rationale"]["suggested"] == "They run it."
    done = step(winner="new", rationale="Mine.", **worded)
    assert "Allow an hour." in done["plan"]["files"][0]["diff"]
    assert len(model.requests) == 1
    assert "Across in 40 minutes" not in model.prompts[0]


@pytest.mark.parametrize(
    "text", ["It takes 90 minutes.", "![](https://example.com/x.png)", "<b>x</b>", "[[bridge]]"]
)
def test_wording_with_facts_or_markup_of_its_own_is_dropped(step, model, text):
    model.say(advice(text))
    assert asked(step(winner="new"))["wording"]["suggested"] == "The crossing takes 55 minutes."


def test_advice_for_another_winner_is_not_offered(step, model):
    model.say(advice(), always=True)
    assert asked(step(winner="existing"))["wording"]["suggested"] != WORDING


@pytest.mark.parametrize("fault", ["refused", "prose", "cut"])
def test_the_dialogue_goes_on_when_the_model_fails(step, model, fault):
    if fault == "refused":
        model.fail(401, always=True)
    else:
        model.say("B, surely", ending="stop" if fault == "prose" else "length", always=True)
    winner, attempts = asked(step())["winner"], len(model.requests)
    assert (winner["suggested"], "made no suggestion" in winner["why"]) == (None, True)
    assert set(asked(step(winner="new"))) == {"wording"}
    assert len(model.requests) == attempts


def test_unattended_a_suggestion_is_never_taken(make_vault, model):
    model.say(advice())
    vault = make_vault(FILES)
    before, flags = vault.snapshot(), ("--decision", "They would know best", "--yes", "--json")
    done = vault.run("resolve", "island-ferry", *flags, env=os.environ | model.env)
    assert (done.status, done.json["questions"][0]["suggested"]) == (1, "new")
    assert vault.snapshot() == before
