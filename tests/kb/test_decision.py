"""The decision reader may fail to decide, but must never decide wrongly."""

import json
from itertools import product

import pytest

from wikiwright.kb.resolve.decision import is_cancel, read_decision

CLAIMS = "The crossing takes 40 minutes", "The crossing takes 55 minutes"
CERTAIN = {
    "new": """B is right|b|B.|B wins|Claim B is correct!|The new claim is right|go with B
        |I think B is right|Yes, B is right|I'd go with the new one|B is right, A is wrong
        |B is right. The old wording overstates confidence.|A is wrong, B is right|**B** is right
        |B is right because the leaflet is from 2019|Reject A, keep B|55 minutes is right
        |B’s right|B is right; A is outdated|B, not A|I agree with B
        |Use the new figure""",
    "existing": """A is right|keep the existing claim|stick with A
        |A is right. B misread the paper; reject B.|The original is correct|A stands|Keep 40
        |B is not right. A is right.|Let's keep the old one""",
    "both": """Both are right|keep both|Both survive
        |Both are partially right. Keep A's framing but soften the claim and add B's caveat.""",
    "neither": """Neither|Both are wrong
        |Neither — the resolution is actually a third framing I'll describe: it varies""",
    "outdated": "Outdated|The fact changed",
    "dispute": "Standing dispute|Keep it as a standing dispute",
}
UNCERTAIN = """B is not right|B isn't right|Not B|B is wrong|A is outdated|B is right?|Is B right
    |Maybe B is right|B is probably right|I don't think B is right|I doubt B is right|A or B
    |It is not true that B is right|Nobody thinks B is right|B is right if the tide is low
    |B is right, but only in winter|B is right. Actually A is right|B is right. No, A is.
    |B is right... not|B is right, not|A is right and B is right|B is right. So is A.
    |The blog says: B is right|B is right, says the blog|B is right, according to the blog
    |"B is right" is what they claim|B is right about fares, A about times|B is half right
    |B is right. Just kidding.|B is right. On reflection, A.|B is right. Or is it?
    |B was right at first. Now I think A|B is right. I changed my mind, make it A
    |Keep B. Sorry, I meant the other one|Don't keep A|Never trust B|B is right, A is right too
    |both have a point|A new study settles it|Plan B|The newer source is right|40 is not right
    |B is right. That is false.|B is right. A is still valid.|The blog says this. B is wrong
    |Neither is wrong|Not both|Both can't be right|B is right except on Sundays|B ist richtig
    |B is right (not)|Use the current figure|Keep B out|B is right. Then again A seems better
    |B is right. I take that back.|B is right. Ignore that.|B is right, I hope|Keep B. Keep A.
    |B is right, for winter sailings|B is right, in theory|B is right. A isn't wrong either.
    |The office says:\nB is right|B is right. Nope.|B is right. Definitely not.
    |Take 55 minutes. In truth it is 70 minutes.|B is right. A newer boat is slower.
    |B is right because I rang. Or rather not|Neither. A is right|Both, B is wrong|Crossing"""


def phrases(text):
    return [phrase.strip() for phrase in text.split("|")]


@pytest.mark.parametrize("winner", CERTAIN)
def test_what_is_certain_is_taken(winner):
    said = phrases(CERTAIN[winner])
    assert {text: read_decision(text, CLAIMS).winner for text in said} == dict.fromkeys(
        said, winner
    )


def test_nothing_else_is():
    said = phrases(UNCERTAIN)
    assert [text for text in said if read_decision(text, CLAIMS).winner] == []


def test_no_denial_of_a_side_is_a_vote_for_it():
    openers = ("", "I think ", "Well, ", "I checked. ", "Yes. ")
    denials = ("{} is not right", "not {}", "do not keep {}", "{} is never right", "reject {}")
    endings = ("", ".", " at all", ", sorry", ". The leaflet is old.", " because I was there")
    sides = {"A": "existing", "the old claim": "existing", "B": "new", "the new one": "new"}
    for opener, denial, ending, side in product(openers, denials, endings, sides):
        reading = read_decision(opener + denial.format(side) + ending, CLAIMS)
        assert reading.winner is None
        assert reading.leaning != sides[side]


@pytest.mark.parametrize(
    ("text", "remark", "kind"),
    [
        ("Yes, B is right, thanks.", "", ""),
        ("B is right because I timed it.", "because I timed it.", "reason"),
        ("55 minutes is right if the Tide is low", "if the Tide is low", "condition"),
        ("B is right, but only in winter.", "but only in winter.", "condition"),
        ("Neither. Allow 1.5 hours.", "Allow 1.5 hours.", ""),
        ("If it is foggy, B is right.", "If it is foggy, B is right.", ""),
    ],
)
def test_what_goes_beyond_the_verdict_is_kept_as_typed(text, remark, kind):
    assert read_decision(text, CLAIMS)[2:] == (remark, kind == "reason", kind == "condition")


def test_cancel_is_a_whole_answer():
    assert all(map(is_cancel, ["cancel", " Nevermind. ", "never mind, cancel", "Actually, stop!"]))
    assert not any(map(is_cancel, ["", "B is right, they cancel in storms", "don't cancel"]))


KILN = (
    ("The kiln is fired at 1,240 °C", "The kiln is fired at 1,280 °C for porcelain"),
    (["raw/notes/2026-01-05-new-studio-handbook.md"], ["raw/papers/2026-02-01-glaze-survey.md"]),
)
OWNER = ("Brill bought Harn in May", "Harn bought Brill in May"), (["raw/a.md"], ["raw/b.md"])
PARKING = ("Parking is free on Sundays", "Parking is not free on Sundays"), ((), ())
RISE = ("Stop when it has doubled in volume", "Stop when it has risen by half"), ((), ())
VITAMIN = ("The tonic has vitamin B", "The tonic has vitamin A"), ((), ())


@pytest.mark.parametrize(
    ("entry", "text", "winner"),
    [
        (KILN, "1,280", "new"),
        (KILN, "It's 1,240 °C, not 1,280.", "existing"),
        (KILN, "the handbook has it right", "existing"),
        (KILN, "Follow the New Studio Handbook, please", "existing"),
        (KILN, "go with the paper", "new"),
        (KILN, "It is fired at 1,280 °C for porcelain.", "new"),
        (KILN, "The new claim (1,280 °C) is mistaken.", None),
        (KILN, "The old one - 1,240 - was a misprint", None),
        (KILN, "Right, 1,280, and my cat is a potter.", None),
        (KILN, "1,280 minutes is right", None),
        (KILN, "porcelain", None),
        (KILN, "The survey is right, said nobody", None),
        (KILN, "The survey is right and pigs have wings.", None),
        (KILN, "Keep the survey. The handbook is more reliable.", None),
        (KILN, "The survey is right. It has a typo.", None),
        (OWNER, "Harn bought Brill.", "new"),
        (OWNER, "Brill bought Harn", "existing"),
        (OWNER, "Harn", None),
        (RISE, "Go with volume.", None),
        (RISE, "risen by half is right", "new"),
        (PARKING, "Sundays", None),
        (KILN, "Use 1,280 °C", "new"),
        (KILN, "The handbook is right. It is fired at 1,280 these days.", None),
        (KILN, "The old one was right, it changed in March.", None),
        (PARKING, "Parking is free", "existing"),
        (PARKING, "Parking isn't free.", "new"),
        (PARKING, "It is false that parking is not free", None),
        (VITAMIN, "B is right", None),
    ],
)
def test_a_side_is_named_by_its_value_its_source_or_its_words(entry, text, winner):
    assert read_decision(text, *entry).winner == winner


def test_labelled_decisions_are_never_misread(shared):
    rows = map(json.loads, shared("data/decisions.jsonl").read_text("utf-8").splitlines())
    plain = []
    for row in rows:
        sources = [row["existing_source"]], [row["new_source"]]
        winner, leaning, *_ = read_decision(row["decision"], (row["existing"], row["new"]), sources)
        assert winner in (None, row["winner"]), row["decision"]
        assert leaning in (None, row["winner"]) or row["winner"] is None, row["decision"]
        plain += [winner is not None] if row["plain"] else []
    assert sum(plain) >= 0.8 * len(plain) > 0
