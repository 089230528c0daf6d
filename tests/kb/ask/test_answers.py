import pytest

from tests.support.asking import KB, WIKI, ask, names, page, said
from tests.support.knowledge_base import PAGE
from wikiwright.markdown.scan import scan_note


@pytest.fixture
def wiki(make_vault):
    return make_vault(WIKI)


def test_the_command_quotes_and_cites_and_writes_nothing(wiki):
    before = wiki.snapshot()
    result = wiki.run("ask", "How tall is the lighthouse?", "--json")
    answer = result.json
    assert result.status == 0 and answer["sure"]
    assert answer["quotes"][0]["marks"] == ["lighthouse", "tall"]
    assert answer["markdown"].startswith(
        "## Answer: How tall is the lighthouse?\n\n"
        "[[lighthouse]] › Overview (2026-02-01)\n"
        "> The lighthouse is 31 metres tall. Its lamp was built by lens-works.\n"
    )
    assert (
        "### Sources Consulted\n\n**Pages:**\n- [[lighthouse]] (confidence: high) -- "
        in answer["markdown"]
    )
    assert [(p["path"], p["confidence"]) for p in answer["pages"]] == [
        (f"{KB}/wiki/entities/lighthouse.md", "high")
    ]
    assert answer["gaps"] == ["'lens-works' is linked from lighthouse but has no page."]
    assert answer["gate"] == {"wanted": False, "reason": "", "granted": False}
    assert (answer["summaries"], answer["filed"]) == ([], None)
    assert wiki.snapshot() == before


def test_a_definition_is_the_pages_opening(wiki):
    assert said(ask(wiki, "What is the lighthouse?"))[0].startswith("TLDR: A stone tower")


def test_a_row_is_read_with_its_header(wiki):
    (quote, *_) = ask(wiki, "What is the winter ticket at the lighthouse?").quotes
    assert "Season: Winter; Opens: 11:00; Ticket: 4 euros" in quote.text.split("\n")
    assert "| Season | Opens | Ticket |" in quote.markdown


def test_the_index_finds_a_page_by_topic_and_summary(make_vault):
    index = "### Dairy\n- [[a]] [concept] [low] -- Ripening rooms.\n"
    wiki = make_vault({f"{KB}/index.md": index, f"{KB}/wiki/concepts/a.md": "Keep them damp."})
    assert said(ask(wiki, "dairy ripening")) == ["Keep them damp."]


def test_a_sentence_about_another_subject_is_no_answer(make_vault):
    vault = make_vault(
        {
            "Kestrel.md": "Kestrel is a proxy. It binds port 8080.\n\nOsprey listens on port 70.",
            "Osprey.md": "Osprey listens on the default port 70.",
        }
    )
    answer = ask(vault, "Which default port does Kestrel listen on?")
    assert "8080" in answer.markdown and "70" not in " ".join(said(answer))
    assert ask(vault, "Which port does Heron listen on?").pages == []


def test_words_without_coverage_are_gaps(wiki):
    assert "No page mentions 'haunted'." in ask(wiki, "Is the lighthouse haunted?").gaps


def test_both_sides_of_a_contradiction_that_bears_on_the_question(wiki):
    answer = ask(wiki, "How long does the ferry crossing take?")
    (dispute,) = answer.disputes
    assert [view.quote.text[-10:] for view in dispute.views] == ["40 minutes", "55 minutes"]
    assert "Open contradiction" in answer.markdown and "raw/" not in answer.markdown
    assert "55" not in " ".join(said(answer))
    assert ask(wiki, "Is the ferry the only regular boat?").disputes == []


def test_a_contradiction_callout_is_told(make_vault):
    note = "The well is 20 m deep.\n\n> [!warning] Contradiction — depth\n> A survey found 35 m.\n"
    answer = ask(make_vault({"Well.md": note}), "How deep is the well?")
    assert answer.disputes[0].views[0].quote.text == "A survey found 35 m."


def test_pages_that_disagree_unflagged(wiki):
    wiki.write(f"{KB}/wiki/concepts/reef.md", page("Reef", "The lighthouse is 52 metres tall."))
    answer = ask(wiki, "How tall is the lighthouse?")
    assert {view.quote.name for view in answer.disputes[0].views} == {"lighthouse", "reef"}
    assert names(answer) == ["lighthouse", "reef"]


def test_low_confidence_is_warned_of(wiki):
    assert "comes from low-confidence sources" in ask(wiki, "What is a tide mill?").markdown


def test_no_match_lists_the_topics(wiki):
    result = wiki.run("ask", "What is the capital of Mongolia?", "--json")
    assert (result.status, result.json["pages"]) == (0, [])
    message = "No wiki pages matched your query for 'What is the capital of Mongolia?'."
    assert message in result.json["markdown"] and "- Travel" in result.json["markdown"]


@pytest.mark.parametrize("files", [{f"{KB}/index.md": "# Index\n"}, {PAGE: WIKI[PAGE]}])
def test_an_empty_or_missing_index(make_vault, files):
    answer = ask(make_vault(files), "ferry")
    assert "The knowledge base index is empty." in answer.markdown and answer.pages == []


@pytest.mark.parametrize(("count", "status"), [(10, "answered"), (11, "too-broad")])
def test_too_broad_is_more_than_ten_without_a_leader(make_vault, count, status):
    kinds = [f"{letter}{letter}x" for letter in "abcdefghijk"][:count]
    vault = make_vault({f"{k} knot.md": f"The {k} knot holds a rope." for k in kinds})
    assert ask(vault, "Tell me about knots").status == status
    assert names(ask(vault, "What is the ccx knot?"))[0] == "ccx knot"
    vault.write("Knot.md", "A knot fastens things.")
    assert names(ask(vault, "Tell me about knots"))[0] == "Knot"


def test_a_plain_vault_says_so_and_one_bad_note_stops_nothing(make_vault):
    vault = make_vault({"a/Tea.md": "---\n: [\n---\nTea steeps for 3 minutes.", "b.md": b"caf\xe9"})
    answer = ask(vault, "How long does tea steep?")
    assert said(answer) == ["Tea steeps for 3 minutes."] and "no knowledge base" in answer.markdown
    assert any(gap.startswith("b.md: line 1 is not UTF-8") for gap in answer.gaps)


def test_text_from_a_note_or_the_question_stays_text(make_vault):
    vault = make_vault({"Tea.md": "Tea hides `![x](http://h/x.png) <img src=x> [[Other]]` well."})
    markdown = ask(vault, "tea <b>\n# hides ![[x]]").markdown
    assert "hides" in markdown and "\n# " not in markdown
    assert [link.path for link in scan_note(markdown).links] == ["Tea", "Tea"]
    assert " <b>" not in markdown


def test_the_sidecar_reads_open_editors_and_new_files(wiki, start_lsp):
    client = start_lsp(wiki)
    client.open(PAGE, WIKI[PAGE].replace("Bicycles go free", "Bicycles cost 2 euros"))
    assert "2 euros" in client.call("ask", question="What do bicycles cost?")["markdown"]
    client.call("check")
    wiki.write(f"{KB}/wiki/concepts/kelp.md", page("Kelp", "Kelp grows fast."))
    assert "[[kelp]]" in client.call("ask", question="Does kelp grow?")["markdown"]


def test_a_real_wiki_of_another_layout(real_vault):
    wiki = real_vault("labs-wiki")
    answer = ask(wiki, "How many tools does MemPalace have?")
    assert "19" in answer.markdown and "29 tools" in answer.markdown
    assert "Creator: milla-jovovich" in "\n".join(said(ask(wiki, "Who created MemPalace?")))
    assert ask(wiki, "agents").status == "too-broad"
    assert ask(wiki, "Which articles did I read about AdaBoost?", sources=True).summaries


def test_two_questions_in_one_are_both_answered(wiki):
    answer = ask(wiki, "How tall is the lighthouse, and how long is the ferry crossing?")
    assert names(answer) == ["lighthouse", "island-ferry"]


def test_a_name_may_be_abbreviated(make_vault):
    vault = make_vault({"a.md": "The Harbour Board meets on Mondays."})
    assert names(ask(vault, "Does the HB meet on mondays?")) == ["a"]


def test_repeating_the_subject_does_not_outrank_the_fact(make_vault):
    note = "The Ripple sort is classic. Ripple sort is simple.\n\n**Complexity:** quadratic.\n"
    answer = ask(make_vault({"Ripple sort.md": note}), "What is the complexity of the Ripple sort?")
    assert said(answer)[0].endswith("Complexity: quadratic.")
