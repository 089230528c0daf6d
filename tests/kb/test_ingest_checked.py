"""Ingest by a model, and by an agent that hands in its claims."""

import asyncio
import os
import signal
import subprocess
import threading

import pytest

from tests.support.mcp_client import connect
from tests.support.model_server import KEY, ModelServer
from tests.support.sources import call
from tests.support.vaults import COMMAND
from wikiwright.errors import RefusedError
from wikiwright.progress import Progress

PAGE = "knowledge-base/wiki/entities/heron-bridge.md"
OPENED = "After three years of work it opened in 1932."
TEXT = f"""The **Heron Bridge** is a steel footbridge. {OPENED}
Nobody has counted its rivets. The deck is not safe for lorries."""


@pytest.fixture
def wiki(make_vault):
    vault = make_vault()
    call(vault, "kbInit")
    vault.raw = call(vault, "kbDrop", text=TEXT, title="Heron Bridge leaflet")["path"]
    return vault


@pytest.fixture
def server():
    with ModelServer() as running:
        yield running


def claim(text, quote, kind="fact", **more):
    return {"text": text, "quote": quote, "kind": kind, **more}


def bridge(*claims, title="Heron Bridge"):
    return {"pages": [{"title": title, "type": "entity", "claims": list(claims)}]}


GOOD = claim("The Heron Bridge opened in 1932.", "it opened in 1932")
DEFINED = claim("The Heron Bridge is a footbridge of steel.", "Heron Bridge is a steel footbridge")


def test_a_model_writes_the_page(wiki, server):
    gap = claim(
        "Nobody has counted the rivets of the Heron Bridge.", "has counted its rivets", "gap"
    )
    server.say(bridge(GOOD, DEFINED | {"kind": "definition"}, gap) | {"tags": ["Bridges"]})
    done = wiki.run("kb", "ingest", "--yes", "--json", env=os.environ | server.env)
    assert (done.status, done.json["sources"][0]["reader"]) == (0, "test-model")
    page = wiki.read(PAGE)
    assert "**TLDR:** The Heron Bridge is a footbridge of steel.\n" in page
    assert "## Overview\n\nThe Heron Bridge opened in 1932.\n" in page
    assert "## Counterarguments / Gaps\n\n- Nobody has counted" in page
    assert "tags: [bridges]" in page
    assert wiki.problems() == []
    assert not any(KEY.encode() in (data or b"") for data in wiki.snapshot().values())


@pytest.mark.parametrize(
    ("bad", "why"),
    [
        (claim("It was painted red.", "It was painted red."), "not in the source"),
        (claim("It opened in 1931.", OPENED), "figure 1931"),
        (claim("After three years of work it opened in Paris in 1932.", OPENED), "Paris"),
        (claim("It collapsed twice and was rebuilt in stone.", OPENED), "says more"),
        (claim("The deck is safe for lorries.", "safe for lorries"), "disagrees"),
        (claim("After five years of work it opened in 1932.", OPENED), ""),
        (claim(OPENED, OPENED, "contradiction", contradicts="It never opened."), "not on the page"),
    ],
)
def test_a_claim_that_does_not_keep_to_its_quote_is_left_out(wiki, bad, why):
    report = call(wiki, "kbHandIn", source=wiki.raw, **bridge(DEFINED, bad))
    [rejected] = report["rejected"]
    assert why in rejected["why"]
    assert bad["text"] not in wiki.read(PAGE) + wiki.read(report["summary"])


@pytest.mark.parametrize("title", ["Moon landings", "Heron Bridge 1931", "../../Heron Bridge"])
def test_a_page_must_be_a_subject_of_the_source(wiki, title):
    before = wiki.snapshot()
    with pytest.raises(RefusedError, match="stays pending"):
        call(wiki, "kbHandIn", source=wiki.raw, **bridge(GOOD, title=title))
    assert wiki.snapshot() == before


def test_a_sentence_given_as_a_title_stands_for_the_subject(wiki):
    report = call(wiki, "kbHandIn", source=wiki.raw, **bridge(GOOD, title=GOOD["text"]))
    assert report["created"] == (PAGE,)


def test_a_claim_is_shown_beside_its_quote_and_the_sentences_around_it(wiki, server):
    server.say(bridge(GOOD))
    shown = wiki.run("kb", "ingest", "--dry-run", env=os.environ | server.env).out
    around = f"is a steel footbridge. »{OPENED}« Nobody has counted its rivets.\n"
    assert f"Heron Bridge: {GOOD['text']}\n" in shown and around in shown


def test_words_cut_out_of_a_sentence_arrive_with_all_of_it(wiki):
    said = "Some walkers say that the Heron Bridge is haunted."
    raw = call(wiki, "kbDrop", text=said, title="Tales")["path"]
    cut = claim("The Heron Bridge is haunted.", "the Heron Bridge is haunted")
    report = call(wiki, "kbHandIn", source=raw, **bridge(cut), takeaways=[cut])
    for path in (PAGE, report["summary"]):
        assert said in wiki.read(path) and cut["text"] not in wiki.read(path)


def test_an_agent_reads_and_declares_a_contradiction(wiki):
    call(wiki, "kbIngest")
    raw = call(wiki, "kbDrop", text="Timber alone went into the Heron Bridge.")["path"]
    part = call(wiki, "kbReadSource", source=raw)
    assert (part["parts"], part["pages"]) == (1, [{"path": PAGE, "title": "Heron Bridge"}])
    against = claim(part["text"], part["text"], "contradiction", contradicts="a steel footbridge")
    [flagged] = call(wiki, "kbHandIn", source=raw, **bridge(against))["contradictions"]
    assert flagged["existing"] == "The Heron Bridge is a steel footbridge."
    assert call(wiki, "kbReadSource", source=raw)["text"] == part["text"]


@pytest.mark.parametrize(
    "line", ["The river below is shallow.", "Река под мостом мелкая.", "河很浅。"]
)
def test_every_prompt_leaves_room_for_its_reply_in_a_small_context(wiki, server, line):
    wiki.write(wiki.raw, wiki.read(wiki.raw) + f"\n{line}\n" * 400)
    server.say(bridge(GOOD), always=True)
    call(wiki, "kbIngest", server.settings)
    sizes = [len(r.prompt.encode()) / 3 + r.body["max_tokens"] for r in server.requests]
    assert len(sizes) > 1 and max(sizes) < 4096


def test_a_model_that_files_the_page_it_was_shown_is_asked_again_without_it(wiki, server):
    call(wiki, "kbIngest")
    old, lanes = "The Heron Bridge is a steel footbridge.", "The Heron Bridge has two lanes."
    call(wiki, "kbDrop", text=lanes)
    server.say(bridge(claim(old, old)))
    server.say(bridge(claim(lanes, lanes)))
    call(wiki, "kbIngest", server.settings)
    assert [old in prompt for prompt in server.prompts] == [True, False]
    assert lanes in wiki.read(PAGE)


@pytest.mark.parametrize("is_noticed", [True, False])
def test_a_conflict_is_flagged_once_whether_the_model_saw_it_or_not(wiki, server, is_noticed):
    call(wiki, "kbIngest")
    lanes, date = "The Heron Bridge has two lanes.", "The Heron Bridge opened in 1934."
    wiki.write(PAGE, wiki.read(PAGE).replace(OPENED, "It opened in 1932."))
    call(wiki, "kbDrop", text=f"{lanes} {date}")
    dated = [claim("The Heron Bridge opened in 1934.", date)] * is_noticed
    server.say(bridge(claim(lanes, lanes), *dated))
    assert len(call(wiki, "kbIngest", server.settings)["contradictions"]) == 1
    assert "It opened in 1932." in server.prompts[0]
    assert "1934" not in wiki.read(PAGE).split("## Contradictions")[0]


@pytest.mark.parametrize(
    ("reply", "ending", "says"),
    [
        ('{"pages": [', "drop", "cut off"),
        ("{", "error", "Overloaded"),
        ("Sorry", "stop", "malformed"),
    ],
)
def test_a_model_that_fails_halfway_changes_nothing(wiki, server, reply, ending, says):
    wiki.write(wiki.raw, wiki.read(wiki.raw) + "\nThe river below is shallow.\n" * 300)
    before = wiki.snapshot()
    server.say(bridge(GOOD))
    server.say(reply, ending=ending, always=True)
    done = wiki.run("kb", "ingest", "--yes", env=os.environ | server.env)
    assert "part 2 of 2" in server.prompts[1]
    assert done.status == 2 and says in done.err and "stays pending" in done.err
    assert wiki.snapshot() == before
    assert wiki.run("kb", "ingest", "--yes", "--no-model", env=os.environ | server.env).status == 0


def test_cancel_while_the_model_reads(wiki, server):
    before, progress = wiki.snapshot(), Progress()
    server.stall()
    threading.Thread(target=lambda: setattr(progress, "cancelled", server.asked.wait(20))).start()
    with pytest.raises(RefusedError, match="Cancelled"):
        call(wiki, "kbIngest", server.settings, progress)
    assert server.hung_up.wait(10)
    assert wiki.snapshot() == before


@pytest.mark.skipif(os.name == "nt", reason="Windows sends no SIGINT to a child")
def test_control_c_at_the_terminal(wiki, server):
    before = wiki.snapshot()
    server.stall()
    words = [*COMMAND, "kb", "ingest", "--yes", "--vault", wiki.root]
    with subprocess.Popen(
        words,
        env=os.environ | server.env,
        stderr=subprocess.PIPE,
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as running:
        assert server.asked.wait(60)
        running.send_signal(signal.SIGINT)
        assert running.communicate(timeout=60)[1].strip() == b"Cancelled."
    assert wiki.snapshot() == before


def test_a_hand_in_over_mcp(wiki):
    async def hand_in():
        async with connect(wiki.root) as agent:
            claims = bridge(GOOD, claim("It opened in 1931.", OPENED))
            return await agent.write("kb_hand_in", source=wiki.raw, **claims)

    assert [each["text"] for each in asyncio.run(hand_in())["rejected"]] == ["It opened in 1931."]
    assert "**TLDR:** The Heron Bridge opened in 1932." in wiki.read(PAGE)
