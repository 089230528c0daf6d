"""Folders, names that could mean two things, and what a move cannot fix."""

import os

import pytest

from tests.kb.resolving import call
from tests.support import knowledge_base as kb
from wikiwright.api.session import Session
from wikiwright.api.table import all_operations
from wikiwright.errors import RefusedError

needs_links = pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
GARDEN = {"Beds/2025/Leeks.md": "Sown.", "Beds/.sort": "x", "Plan.md": "[[Beds/2025/Leeks]]"}


def rename(vault, old, new, **answers):
    return call(vault, "rename", old=old, new=new, answers=answers)


def test_a_folder_moves_whole_and_comes_back_whole(make_vault):
    vault = make_vault(GARDEN)
    (vault.root / "Beds/empty").mkdir()
    before = vault.snapshot()
    rename(vault, "Beds", "Garden/Plots")
    assert vault.snapshot() == {"Garden": None, "Plan.md": b"[[Garden/Plots/2025/Leeks]]"} | {
        path.replace("Beds", "Garden/Plots"): data
        for path, data in before.items()
        if "Beds" in path
    }
    call(vault, "undo")
    assert vault.snapshot() == before


def test_a_note_that_arrives_in_the_folder_makes_the_plan_stale(make_vault):
    vault = make_vault(GARDEN)
    session = Session(vault.open())
    outcome = all_operations()["rename"].call(session, {"old": "Beds", "new": "Plots"})
    vault.write("Beds/Kale.md", "")
    with pytest.raises(RefusedError, match="Beds changed"):
        session.apply(outcome["plan"]["id"])


@pytest.mark.parametrize(
    ("which", "paths"),
    [
        ("note", {"Plots.md", "Beds/2025/Leeks.md"}),
        ("folder", {"Beds.md", "Plots/2025/Leeks.md"}),
        ("both", {"Plots.md", "Plots/2025/Leeks.md"}),
    ],
)
def test_a_name_of_a_note_and_a_folder_is_a_question(make_vault, which, paths):
    vault = make_vault(GARDEN | {"Beds.md": ""})
    assert [q["id"] for q in rename(vault, "Beds", "Plots")["questions"]] == ["which"]
    rename(vault, "Beds", "Plots", which=which)
    assert set(vault.open().index.files) == paths | {"Plan.md"}


@pytest.mark.parametrize(
    ("old", "new", "answer", "path"),
    [
        ("P.md", "Kitchen", "rename", "Kitchen.md"),
        ("P.md", "Kitchen", "inside", "Kitchen/P.md"),
        ("Deep", "Kitchen", "rename", "Notes/Kitchen.md"),
        ("pan.png", "Kitchen", "rename", "Kitchen.png"),
        ("P.md", "Kitchen/", None, "Kitchen/P.md"),
        ("P.md", "Kitchen.md", None, "Kitchen.md"),
    ],
)
def test_a_new_name_that_a_folder_has_is_a_question(make_vault, old, new, answer, path):
    vault = make_vault(dict.fromkeys(["P.md", "Notes/Deep.md", "pan.png", "Kitchen/Sink.md"], ""))
    assert [q["id"] for q in rename(vault, old, new)["questions"]] == ["folder"] * bool(answer)
    if answer:
        rename(vault, old, new, folder=answer)
    assert path in vault.open().index.files


def test_a_note_stays_beside_its_folder_when_both_move_into_another(make_vault):
    vault = make_vault(GARDEN | {"Beds.md": "", "Plots/Kale.md": ""})
    rename(vault, "Beds", "Plots", which="both", merge="inside")
    assert {"Plots/Beds.md", "Plots/Beds/2025/Leeks.md"} <= vault.open().index.files


@pytest.mark.parametrize(("how", "folder"), [("merge", "Plots"), ("inside", "Plots/Beds")])
def test_a_merge_is_a_question_and_can_be_undone(make_vault, how, folder):
    vault = make_vault(GARDEN | {"Plots/2025/Kale.md": "", "Plots/old/.keep": ""})
    (vault.root / "Beds/old").mkdir()
    before = vault.snapshot()
    assert [q["id"] for q in rename(vault, "Beds", "Plots")["questions"]] == ["merge"]
    rename(vault, "Beds", "Plots", merge=how)
    assert not (vault.root / "Beds").exists() and vault.read(f"{folder}/.sort") == "x"
    assert vault.read("Plan.md") == f"[[{folder}/2025/Leeks]]"
    call(vault, "undo")
    assert vault.snapshot() == before


def test_a_merge_overwrites_nothing(make_vault):
    vault = make_vault(GARDEN | {"Plots/2025/leeks.md": "Mine."})
    with pytest.raises(RefusedError, match="already exists"):
        rename(vault, "Beds", "Plots", merge="merge")


def test_a_folder_can_move_into_a_new_folder_of_its_own(make_vault):
    vault = make_vault(GARDEN)
    before = vault.snapshot()
    rename(vault, "Beds", "Beds/Old")
    assert vault.read("Beds/Old/2025/Leeks.md") == "Sown."
    call(vault, "undo")
    assert vault.snapshot() == before


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("knowledge-base", "research"),
        ("knowledge-base/wiki", "knowledge-base/pages"),
        ("knowledge-base/raw", "knowledge-base/inbox"),
    ],
)
def test_the_knowledge_base_stays_in_sight(make_vault, old, new):
    vault = make_vault(kb.FILES)
    assert [q["id"] for q in rename(vault, old, new)["questions"]] == ["knowledge-base"]
    rename(vault, old, new, **{"knowledge-base": "follow"})
    (entry,) = call(vault, "contradictions")["contradictions"]
    assert all(vault.open().exists(path) for path in entry["new"]["sources"])
    assert vault.problems() == []


def test_a_new_extension_is_not_doubled(make_vault):
    vault = make_vault({"list.txt": "", "a.jpeg": "", "Site.md": "[[list.txt]] ![[a.jpeg]]"})
    rename(vault, "list.txt", "list.md")
    rename(vault, "a.jpeg", "a.jpg")
    assert vault.read("Site.md") == "[[list]] ![[a.jpg]]"
    assert [q["id"] for q in rename(vault, "Site", "index.html")["questions"]] == ["extension"]


@pytest.mark.parametrize(
    "value", ['"[[Old \\\n  name]]"', ">-\n  [[Old\n  name]]", "|\n  See [[Old name]]\n  too"]
)
def test_a_property_that_yaml_folds_is_rewritten(make_vault, value):
    vault = make_vault({"Old name.md": "", "a.md": f"---\nup: {value}\nn: 1\n---\n"})
    rename(vault, "Old name", "New")
    assert "[[New]]" in vault.read("a.md") and vault.read("a.md").endswith("\nn: 1\n---\n")


def test_what_cannot_be_fixed_is_named_before_the_plan_is_applied(make_vault):
    files = {
        "Beds/map 1.png": "",
        "Shown.md": "<img alt='x' src='Beds/map%201.png'>",
        "Query.md": '```dataview\nLIST FROM "Beds/2025"\n```',
        "Table.base": "filters: 'file.inFolder(\"Beds\")'",
        "Code.md": '`<img src="Beds/map 1.png">`\n```\n<a href="Beds/map 1.png">\n```\n"Beds"',
    }
    shown = make_vault(GARDEN | files).run("rename", "Beds", "Plots", "--dry-run").out
    named = [line.split()[1] for line in shown.splitlines() if line.startswith("Warning:")]
    assert named == ["Query.md:", "Shown.md:", "Table.base:"]


def test_undo_names_a_link_written_since(make_vault):
    vault = make_vault(GARDEN)
    rename(vault, "Beds", "Plots")
    vault.write("Later.md", "[[Plots/2025/Leeks]]")
    vault.write("Fine.md", "[[Leeks]]")
    warnings = call(vault, "undo", apply=False)["plan"]["warnings"]
    assert warnings == ('Later.md: its link to "Plots/2025/Leeks" would break.',)


@needs_links
def test_a_linked_folder_gives_targets_and_is_never_read_or_written(make_vault):
    team = make_vault({"Rota.md": "[[Secret]] [[Plan]]"})
    vault = make_vault({"Plan.md": "[[Rota#Monday]] [[Team/Rota]]", "old/rota!.md": ""})
    (vault.root / "Team").symlink_to(team.root)
    (team.root / "back").symlink_to(vault.root)
    (team.root / "again").symlink_to(team.root)
    done = vault.run("check")
    assert "missing" not in done.out and "Secret" not in done.out
    assert rename(vault, "Plan", "Week")["plan"]["warnings"][0].startswith("Team: ")
    assert team.read("Rota.md") == "[[Secret]] [[Plan]]"
    index = vault.open().index
    team.write("Leave.md", "")
    assert index.refresh(["Team/Leave.md"]) == {"Team/Leave.md"} and "Team/Rota.md" in index.files


@needs_links
def test_a_link_that_a_move_would_cut_is_named(make_vault):
    vault = make_vault(GARDEN)
    (vault.root / "Beds/up.md").symlink_to("../Plan.md")
    (vault.root / "Beds/here.md").symlink_to("2025/Leeks.md")
    (vault.root / "in.md").symlink_to("Beds/2025/Leeks.md")
    left = rename(vault, "Beds", "Deep/Beds")["report"]["left"]
    assert [note["path"] for note in left] == ["Beds/up.md", "in.md"]


@needs_links
@pytest.mark.parametrize("real", ["knowledge-base/raw/a.md", "a.md"])
def test_a_raw_source_is_not_edited_under_another_name(make_vault, real):
    vault = make_vault(kb.FILES | {real: "[[North quay]] [[island-ferry]] takes 40 minutes."})
    (link,) = {"knowledge-base/raw/a.md", "a.md"} - {real}
    (vault.root / link).symlink_to(vault.root / real)
    call(vault, "fix")
    call(vault, "kbCorrect", old="40 minutes", new="55 minutes")
    rename(vault, "island-ferry", "boat")
    assert vault.read(real) == "[[North quay]] [[island-ferry]] takes 40 minutes."
