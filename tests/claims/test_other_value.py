import pytest

from wikiwright.claims.other_value import disagreements
from wikiwright.claims.statements import Statement, statements_in
from wikiwright.markdown.note import Note


@pytest.mark.parametrize(
    ("a", "b", "values"),
    [
        ("The weir has 6 gates.", "the weir has nine gates", ("6", "nine")),
        ("It yields about 80 kg a year.", "It yields 50 kg a year.", ("about 80 kg", "50 kg")),
        ("The lamp draws 3 mW.", "The lamp draws 3 MW.", ("3 mW", "3 MW")),
        ("In 2010 it had 4 pumps.", "In 2010 it had 7 pumps.", ("4", "7")),
        ("Плотину открыли в 1931 году.", "Плотину открыли в 1936 году.", ("1931", "1936")),
        ("大坝有6个闸门。", "大坝有9个闸门。", ("6", "9")),
    ],
)
def test_the_same_words_with_another_value(a, b, values):
    [(_, _, found, *_)] = disagreements([Statement(a)], [Statement(b)])
    assert (found.a.written, found.b.written) == values


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("The weir has 6 gates.", "The weir has six gates."),
        ("The weir has 6 gates.", "The weir had 9 gates."),
        ("The weir is 2 km long.", "The weir is 2,000 m long."),
        ("The tank holds 6 kg.", "The tank holds 9 litres."),
        ("In 2010 it had 4 pumps.", "In 2020 it had 7 pumps."),
        ("Take $x_{0}$ first.", "Take $x_{1}$ first."),
    ],
)
def test_other_words_an_equal_value_or_two_changes_prove_nothing(a, b):
    assert disagreements([Statement(a)], [Statement(b)]) == []


def test_a_sentence_that_both_texts_have_disagrees_with_nothing():
    ours = "It flooded in 1950. It has 6 gates. Gate 1 is shut."
    theirs = "It flooded in 1950. It flooded in 1962. It has 9 gates. Gate 2 is shut."
    found = disagreements(statements_in(Note("a.md", ours)), statements_in(Note("b.md", theirs)))
    assert [(each.a.text, each.b.text) for each in found] == [
        ("It has 6 gates.", "It has 9 gates.")
    ]
