import pytest

from wikiwright.search.duplicates import find_duplicates, sure_duplicates
from wikiwright.wiki.wiki import Wiki

BREAD = (
    "A starter is a culture of wild yeast and lactic bacteria, kept alive in flour and water. "
    "Bakers feed it daily, discard half, and use the rest to leaven dough slowly overnight."
)
RETOLD = (
    "Wild yeast and bacteria live in this paste of flour and water. It must be fed daily; "
    "bakers keep it in a jar, and it will leaven a loaf and give the dough a sour taste."
)
CRANE = (
    "A tall wading bird with long legs and neck, which dances in spring, migrates in flocks, "
    "nests in marshes, and eats frogs, grain, roots and insects."
)
HOIST = (
    "A machine with a boom, ropes and a winch that lifts steel beams and containers on "
    "building sites, docks, railways and shipyards, worked by an operator."
)


def pairs(vault):
    found = vault.run("kb", "duplicates", "--json").json["pairs"]
    return [(*sorted((pair["a"], pair["b"])), pair["sure"]) for pair in found]


def test_one_subject_under_two_spellings_is_sure_and_says_why(make_vault):
    vault = make_vault(
        {
            "food/Sourdough starter.md": BREAD,
            "inbox/sourdough-starter.md": RETOLD,
            "Crane.md": CRANE,
            "broken.md": b"\xff\xfe\x00\xd8",
        }
    )
    before = vault.snapshot()
    assert pairs(vault) == [("food/Sourdough starter.md", "inbox/sourdough-starter.md", True)]
    assert "Their names are the same" in vault.run("kb", "duplicates").out
    assert vault.snapshot() == before


def test_namesakes_with_next_to_no_wording_in_common_are_not_listed(make_vault):
    assert pairs(make_vault({"birds/Crane.md": CRANE, "tools/Crane.md": HOIST + " Tall."})) == []


def test_a_copy_is_sure_and_a_near_copy_is_a_lead(make_vault):
    files = {"Starter.md": BREAD, "Starter 1.md": f"# Starter\r\n\r\n{BREAD}\r\n"}
    assert pairs(make_vault(files)) == [("Starter 1.md", "Starter.md", True)]
    files["Starter 1.md"] = BREAD.replace("daily", "weekly")
    assert pairs(make_vault(files)) == [("Starter 1.md", "Starter.md", False)]


def test_counting_finds_the_sure_pairs_of_the_ranking(make_vault):
    files = {"wiki/concepts/starter.md": BREAD, "wiki/entities/starter.md": CRANE, "raw/a.md": "A"}
    wiki = Wiki(make_vault(files | {"wiki/concepts/starter-dough.md": RETOLD}).open())
    (sure,) = sure_duplicates(wiki)
    assert [pair for pair in find_duplicates(wiki) if pair.sure] == [sure]


def test_ingest_warns_of_a_page_that_the_wiki_has(make_vault):
    raw = f"---\ntitle: Starter culture\nstatus: pending\n---\n{BREAD}\n"
    vault = make_vault({"wiki/concepts/sourdough-starter.md": BREAD, "raw/bread.md": raw})
    run = vault.run("kb", "ingest", "--page", "Starter for sourdough", "--dry-run")
    assert "wiki/concepts/sourdough-starter.md and" in run.out
    assert "may be one page" in run.out


@pytest.mark.parametrize(
    "files",
    [
        {"Crane (bird).md": CRANE, "Crane (machine).md": HOIST},
        {"Starter 2023.md": BREAD, "Starter 2024.md": BREAD},
        {"2023/Starter.md": BREAD, "2024/Starter.md": RETOLD},
        {"a/Starter.md": "Fed daily.", "b/Starter.md": "Fed daily."},
        {"Starter.md": BREAD, "Starter vs yeast.md": RETOLD},
        {"wiki/concepts/starter.md": BREAD, "wiki/sources/starter.md": BREAD, "raw/s.md": BREAD},
        {"books/Starter.md": f"{BREAD} A book on the [[food/Starter]].", "food/Starter.md": RETOLD},
        {"Rye to wheat.md": BREAD, "Wheat to rye.md": RETOLD},
        {"Rye.md": BREAD, "Rye loaf.md": RETOLD, "Oat loaf.md": CRANE, "Tin loaf.md": HOIST},
    ],
    ids=[
        *("namesakes", "versions", "years", "stubs", "comparison", "summary", "linked"),
        *("word order", "word of kind"),
    ],
)
def test_pages_that_only_look_alike_are_not_sure(make_vault, files):
    assert not any(sure for *_, sure in pairs(make_vault(files)))
