import pytest

from wikiwright.claims.support import Quotable, supports
from wikiwright.markdown.note import Note

BOUGHT = "In March 2019 Norvik bought Tellus for $600,000."
CLOSED = "The bridge is open to bicycles, but it is not open to cars."


@pytest.mark.parametrize(
    ("claim", "passage"),
    [
        ("Tellus was acquired by Norvik in 2019.", BOUGHT),
        ("Norvik paid $600K to buy Tellus.", BOUGHT),
        ("Norvik purchased Tellus for six hundred thousand dollars.", BOUGHT),
        ("The bridge is open to bicycles.", CLOSED),
        ("The bridge is closed to cars.", CLOSED),
        ("Cars are not allowed on the bridge.", CLOSED),
        ("The deck is unsafe for lorries.", "The deck is not safe for lorries."),
        ("The mast is about 100 feet tall.", "The mast reaches a height of 31 metres."),
        ("The mill employs over 40 people.", "The mill has a staff of 43."),
        ("Oak is heavier than pine.", "Pine is lighter than oak."),
        ("The mill sits at Tier 3.", "The mill sits in tier three."),
        ("Ines married Olaf.", "Olaf married Ines in the spring."),
        ("The capital of Peru is Lima.", "Lima is the capital of Peru."),
        ("The mill's founder was Ines.", "Ines founded the mill."),
        ("Caching cuts latency.", "Latency fell once caching was on, and nobody complained."),
        ("Backups run every night.", "A backup job is run each night, with no downtime."),
        ("Die Brücke wurde 1932 eröffnet.", "Im Jahr 1932 wurde die neue Brücke eröffnet."),
        ("Мост открыли в 1932 году.", "Новый мост был открыт в 1932 году."),
    ],
)
def test_a_true_rewording_is_supported(claim, passage):
    assert supports(claim, passage).why == ""


@pytest.mark.parametrize(
    ("claim", "passage", "why"),
    [
        ("Tellus bought Norvik.", BOUGHT, "swaps"),
        ("Norvik was acquired by Tellus in 2019.", BOUGHT, "swaps"),
        ("The cache calls the server.", "The server calls the cache on each request.", "swaps"),
        ("Pine is heavier than oak.", "Oak is heavier than pine.", "swaps"),
        ("Oak is lighter than pine.", "Oak is heavier than pine.", "“lighter” for “heavier”"),
        ("The bridge is open to cars.", CLOSED, "drops the “not”"),
        ("The bridge is not open to bicycles.", CLOSED, "adds a “not”"),
        ("The rivets were counted.", "Nobody has counted the rivets.", "drops"),
        ("The deck is safe.", "The deck is unsafe.", "“safe” for “unsafe”"),
        ("Norvik didn't buy Tellus.", BOUGHT, "adds"),
        ("Мост открыт для машин.", "Мост не открыт для машин.", "drops"),
        ("Norvik bought Tellus in 2018.", BOUGHT, "figure 2018"),
        ("Norvik bought Tellus on 4 March 2019.", BOUGHT, "figure 4 March 2019"),
        ("Norvik bought Tellus for $6 million.", BOUGHT, "figure $6 million"),
        ("The mast is 31 feet tall.", "The mast is 31 metres tall.", "figure 31 feet"),
        ("The farm has 5 cows and 3 goats.", "The farm has 3 cows and 5 goats.", "“5” for “3”"),
        ("Norvik bought Tellus in Oslo.", BOUGHT, "never names Oslo"),
        ("Norvik regretted its hasty decision.", BOUGHT, "says more"),
        ("Norvik bought Tellus http://a.test/b", BOUGHT, "does not have http"),
        ("", BOUGHT, "empty"),
    ],
)
def test_a_refusal_says_why(claim, passage, why):
    support = supports(claim, passage)
    assert not support and why in support.why


def test_a_claim_may_name_its_subject_but_not_lean_on_it():
    passage = "After three years it opened in 1932."
    assert supports("The Heron Bridge opened in 1932.", passage, about="Heron Bridge")
    assert not supports("The Heron Bridge collapsed in 1932.", passage, about="Heron Bridge")


def test_a_rewording_may_use_related_words_and_those_of_the_whole_source():
    assert supports("It was the council's final decision.", "The council decided the matter.")
    claim = "The harbour board rejected the timber ferry pier plan on cost."
    passage = "They rejected that plan for its cost."
    source = Quotable(Note("a.md", f"The harbour board weighed a timber ferry pier. {passage}"))
    assert supports(claim, passage, known=source.terms) and not supports(claim, passage)


def test_a_quote_is_widened_to_its_sentences():
    source = Quotable(Note("a.md", "# Heron\n\nIt is old. It is **not** open\nto cars. It sways."))
    assert source.widen("open to cars") == "It is not open to cars."
    assert source.widen("cars. It sways") == "It is not open to cars. It sways."
    assert source.widen("open to lorries") == ""
    assert source.mentions("Heron") and not source.mentions("Crane")
