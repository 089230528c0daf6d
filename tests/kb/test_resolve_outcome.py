"""The outcome is never hidden, and the wording that is offered says all that the winner says."""

import pytest

from tests.kb.resolving import NEW_WINS, asked, call, offered_for, resolve, varied
from tests.support.knowledge_base import FILES, NEW

STATED = "quay. The crossing takes 40 minutes."


@pytest.mark.parametrize(
    ("flags", "winner"),
    [(NEW_WINS, "new"), (("--decision", "The leaflet wins"), "existing"), ((), None)],
)
def test_the_json_names_the_winner_also_beside_questions(make_vault, flags, winner):
    assert resolve(make_vault(FILES), *flags).json["winner"] == winner


@pytest.mark.parametrize(
    ("claim", "sentence", "offered"),
    [
        ("The crossing takes 55 minutes in fog", STATED, "The crossing takes 55 minutes in fog."),
        ("The trip lasts 55 minutes", STATED, "The trip lasts 55 minutes."),
        (
            "The crossing takes 55 minutes",
            "quay. The crossing takes 40 minutes at 5 °C. Bring a coat.",
            "The crossing takes 55 minutes at 5 °C.",
        ),
    ],
)
def test_the_offered_wording(make_vault, claim, sentence, offered):
    vault = make_vault(varied("The crossing takes 55 minutes", claim, STATED, sentence))
    sentence = sentence.removeprefix("quay. ").removesuffix(" Bring a coat.")
    assert (
        offered_for(vault, sentence, page="island-ferry", winner="new")[1]["suggested"] == offered
    )


def test_both_with_no_wording_changed_is_a_question(make_vault):
    vault, request = make_vault(FILES), {"page": "island-ferry", "winner": "both"}
    wording = asked(call(vault, "resolve", **request))["wording"]
    answers = {wording["id"]: wording["suggested"]}
    assert list(asked(call(vault, "resolve", **request, answers=answers))) == ["keep-body"]
    assert call(vault, "resolve", **request, answers=answers | {"keep-body": "yes"})["plan"]


def test_a_source_outside_the_vault_is_refused(make_vault):
    vault = make_vault(varied(NEW, "../../elsewhere/call.md"))
    before = vault.snapshot()
    assert resolve(vault, *NEW_WINS).json["error"]["code"] == "outside-vault"
    assert vault.snapshot() == before
