import pytest

from wikiwright.claims.support import Quotable, addition_in
from wikiwright.markdown.note import Note

BOUGHT = "In March 2019 Norvik bought Tellus for $600,000."


@pytest.mark.parametrize(
    ("claim", "passage"),
    [
        ("Tellus was acquired by Norvik in 2019.", BOUGHT),
        ("Norvik paid $600K to buy Tellus.", BOUGHT),
        ("Norvik purchased Tellus for six hundred thousand dollars.", BOUGHT),
        ("The mast is about 100 feet tall.", "The mast reaches a height of 31 metres."),
        ("The mill employs over 40 people.", "The mill has a staff of 43."),
        ("The mill sits at Tier 3.", "The mill sits in tier three."),
        ("Die Brücke wurde 1932 eröffnet.", "Im Jahr 1932 wurde die neue Brücke eröffnet."),
        ("Мост открыли в 1932 году.", "Новый мост был открыт в 1932 году."),
    ],
)
def test_a_true_rewording_adds_nothing(claim, passage):
    assert addition_in(claim, passage) == ""


@pytest.mark.parametrize(
    ("claim", "passage", "why"),
    [
        ("Norvik bought Tellus in 2018.", BOUGHT, "figure 2018"),
        ("Norvik bought Tellus on 4 March 2019.", BOUGHT, "figure 4 March 2019"),
        ("Norvik bought Tellus for $6 million.", BOUGHT, "figure $6 million"),
        ("The mast is 31 feet tall.", "The mast is 31 metres tall.", "figure 31 feet"),
        ("Norvik bought Tellus in Oslo.", BOUGHT, "never names Oslo"),
        ("Norvik bought Tellus http://a.test/b", BOUGHT, "does not have http"),
        ("", BOUGHT, "empty"),
    ],
)
def test_a_refusal_says_why(claim, passage, why):
    assert why in addition_in(claim, passage)


def test_a_name_may_come_from_the_title_or_the_whole_source():
    claim, passage = "The Heron Bridge opened in 1932.", "After three years it opened in 1932."
    assert "Heron" in addition_in(claim, passage)
    assert not addition_in(claim, passage, about="Heron Bridge")
    assert not addition_in(claim, passage, known=Quotable(Note("a.md", "On Heron Bridge.")).terms)


def test_a_quote_is_widened_to_its_sentences():
    source = Quotable(Note("a.md", "# Heron\n\nIt is old. It is **not** open\nto cars. It sways."))
    assert source.widen("open to cars") == "It is not open to cars."
    assert source.widen("cars. It sways") == "It is not open to cars. It sways."
    assert source.widen("open to lorries") == ""
    assert source.mentions("Heron") and not source.mentions("Crane")


@pytest.mark.parametrize(
    ("claim", "why"),
    [
        ("The weir is open to boats.", "drops"),
        ("The weir does not have 3 gates.", "adds"),
        ("The weir has 5 gates and 3 pumps.", "other places"),
        ("Herons nest nearby.", "says more"),
        ("There are 3 gates in the weir.", ""),
    ],
)
def test_a_sentence_that_plainly_departs_from_its_quote_is_refused(claim, why):
    found = addition_in(claim, "The weir has 3 gates and 5 pumps. It is not open to boats.")
    assert why in found and bool(found) == bool(why)
