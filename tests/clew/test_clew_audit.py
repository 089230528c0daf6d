import sys

import pytest

from tests.support.clew import COURSE, PROSE, notes

TWINS = {"a/Sets.md": PROSE, "b/Sets.md": PROSE, "a/Logic.md": PROSE + "[[Sets#Part]] [[b/Sets]]"}
SECTIONS = ("Limits", "Series", "Integrals", "Vectors")
WEAK = {
    "Untitled.md": "# Set theory\n\n" + PROSE + "[[Everything#Series]]",
    "Untitled 1.md": "Probability measures how likely an event is.\n\n[[Untitled]]",
    "Everything.md": "".join(f"## {name}\n\n{PROSE * 20}" for name in SECTIONS) + "[[Untitled]]",
    "Todo.md": "- [[Everything]]",
}


def from_clew(topic_id, *lines):
    return "\n".join(["---", f"mapmind_topic_id: {topic_id}", *lines, "---", PROSE])


def test_no_notes_is_a_missing_source(export):
    done = export({"a.canvas": "{}", ".obsidian/x.md": "text"})
    assert (done.report["state"], done.questions) == ("missing-source", ["source"])
    assert done.errors == [("no-notes", ".", 1)]


@pytest.mark.parametrize(
    "files",
    [
        notes(A="", B="", C=""),
        {f"2025-01-0{n}.md": f"[[2025-01-0{n % 5 + 1}]]" for n in range(1, 6)},
    ],
)
def test_unlinked_notes_and_journals_lack_a_frame(export, files):
    done = export(files, yes=False)
    assert (done.report["state"], done.questions) == ("missing-frame", ["target", "start"])
    graph = export(files, "--answer", "target", "Logic", "--answer", "start", "Sets").package[
        "graph"
    ]
    assert (graph["subject"], graph["metadata"]["starting_point"]) == ("Logic", "Sets")


def test_a_clear_vault_asks_nothing_but_needs_a_yes_to_write(export, make_vault):
    assert make_vault(COURSE).run("clew").status == 0
    done = export(COURSE, yes=False)
    assert (done.report["state"], done.questions) == ("importable", [])
    assert done.report["error"]["code"] == "not-confirmed"


def test_questions_come_in_order_and_yes_takes_the_safe_defaults(export):
    long = PROSE * 40
    files = {
        "One/01 - Sets.md": long + "[[Logic]] [[Gone]]",
        "One/Logic.md": long + "[[01 - Sets]] [[graph_theory]]",
        "Two/graph_theory.md": PROSE,
        "Two/Alone.md": PROSE,
    }
    asked = export(files, "--untyped", "ask", yes=False)
    assert asked.report["state"] == "needs-choices"
    assert asked.questions == [
        "zones",
        "placeholders",
        "artifacts",
        "clean-titles",
        "untyped",
        "orphans",
    ]
    done = export(files)
    assert (done.report["state"], done.report["orphans"]) == ("has-orphans", ["Two/Alone.md"])
    assert (done.report["zones"], set(done.topics)) == (
        2,
        {"01 - Sets", "Logic", "graph_theory", "Alone"},
    )
    chosen = export(files, "--clean-titles", "--zones", "off", "--orphans", "exclude")
    assert (chosen.report["state"], set(chosen.topics)) == (
        "importable",
        {"Sets", "Logic", "Graph theory"},
    )
    assert [place[0] for place in chosen.warned("folders-ignored")] == ["One", "Two"]
    assert export(files, "--answer", "zones", "maybe").report["error"]["code"] == "bad-answer"


def test_a_small_island_is_orphaned_too(export):
    done = export(COURSE | notes(X="[[Y]]", Y=""), "--orphans", "exclude")
    assert done.report["orphans"] == ["X.md", "Y.md"]
    assert done.edges == ["Algebra requires Calculus", "Calculus bridges Limits"]


def test_the_starting_point_directs_mutual_links(export):
    files = notes(A="[[B]]", B="[[A]] [[C]]", C="[[B]]")
    assert export(files, "--untyped", "requires", yes=False).questions == ["start"]
    done = export(files, "--untyped", "requires", "--answer", "start", "c")
    assert done.edges == ["B requires A", "C requires B"]


def test_a_shared_name_blocks_until_it_is_picked(export):
    done = export(TWINS)
    assert (done.report["state"], done.errors) == (
        "needs-reshaping",
        [("ambiguous-link", "a/Logic.md", 3)],
    )
    assert done.report["errors"][0]["candidates"] == ["a/Sets.md", "b/Sets.md"]
    assert export(TWINS, "--pick", "sets", "b/Sets").edges == ["Logic bridges Sets (b)"]
    assert len(export(TWINS, "--follow-obsidian").edges) == 2
    assert export(TWINS, "--pick", "Sets", "a/Logic.md").report["error"]["code"] == "bad-pick"


def test_every_hard_error_names_its_place(export):
    files = {
        "A.md": from_clew(
            "one", "mapmind_relations:", "  - relation: requires", "    target_topic_id: gone"
        ),
        "B.md": from_clew("one", "mapmind_edges:", "  - just some words"),
        "---.md": PROSE,
    }
    assert export(files).errors == [
        ("unusable-title", "---.md", 1),
        ("unknown-topic", "A.md", 4),
        ("duplicate-id", "B.md", 2),
        ("malformed-relation", "B.md", 4),
    ]


@pytest.mark.skipif(sys.platform == "darwin", reason="the two names are one file there")
def test_names_that_normalise_alike_are_duplicate_ids(export):
    done = export({"Caf\xe9.md": PROSE, "Cafe\u0301.md": PROSE})
    assert [error[0] for error in done.errors] == ["duplicate-id"]


def test_a_cycle_of_prerequisites_is_reported_at_each_link(export):
    done = export(
        notes(A="[[B]]::requires", B="[[C]]::requires", C="\n[[A]]::requires", D="[[A]]::requires")
    )
    places = sorted(done.warned("requires-cycle"))
    assert [place[:2] for place in places] == [("A.md", 3), ("B.md", 3), ("C.md", 4)]
    assert places[0][2].count("→") == 3


def test_stubs_are_judged_alike_in_any_script(export):
    files = {
        "A.md": "集合是数学的基础。[[B]]",
        "B.md": "समुच्चय गणित का आधार होते हैं। [[C]]",
        "C.md": "见 [[A]]",
    }
    done = export(files)
    assert done.warned("stub") == done.warned("weak-description") == [("C.md", 1, "")]


def test_a_weak_vault_gets_moves_that_apply_only_once_approved(export):
    asked = export(WEAK, yes=False)
    assert (asked.report["state"], asked.questions[-1]) == ("needs-reshaping", "reshape")
    assert [(move["id"], move["titles"]) for move in asked.report["reshape"]["moves"]] == [
        ("split:Everything.md", list(SECTIONS)),
        ("collapse:Todo.md", []),
        ("rename:Untitled 1.md", ["Probability measures how likely an event"]),
        ("rename:Untitled.md", ["Set theory"]),
    ]
    assert set(export(WEAK).topics) == {"Untitled", "Untitled 1", "Everything", "Todo"}
    done = export(WEAK, "--approve", "all", "--rename", "Untitled 1.md", "Probability")
    assert done.report["state"] == "importable"
    assert done.edges == [
        *(f"Everything bridges {name}" for name in sorted(SECTIONS)),
        "Probability bridges Set theory",
        "Set theory bridges Series",
        "Vectors bridges Set theory",
    ]
    assert "Todo" not in export(WEAK, "--answer", "reshape", "collapse:Todo.md").topics


def test_a_vault_of_stubs_is_not_exported_unasked(export):
    files = {"A.md": "[[B]]", "B.md": "todo", "C.md": "[[B]] [[D]]", "D.md": PROSE}
    asked = export(files, yes=False)
    assert asked.questions == ["reshape"]
    reshape = asked.report["reshape"]
    assert [m["id"] for m in reshape["moves"]] == ["collapse:A.md", "write:B.md", "collapse:C.md"]
    assert (reshape["leave"], len(reshape["approvals"])) == (["D.md"], 2)


def test_an_answered_move_applies_to_a_vault_that_stays_weak(export):
    files = {"A.md": "[[B]]", "B.md": "[[C]]", "C.md": "[[D]]", "D.md": "[[E]]"} | notes(E="[[B]]")
    assert set(export(files, "--answer", "reshape", "collapse:A.md").topics) == set("BCDE")


def test_an_exclusion_drops_the_links_to_the_note_and_says_so(export):
    done = export(COURSE, "--exclude", "Limits")
    assert done.edges == ["Algebra requires Calculus"]
    assert done.warned("outside-folder") == [("Calculus.md", 3, "Limits")]
    assert set(export(TWINS, "--exclude", "a").topics) == {"Sets"}
    assert export(COURSE, "--exclude", "Nowhere.md").report["error"]["code"] == "no-file"


def test_the_text_report(make_vault):
    out = make_vault(TWINS | notes(Odd="[[\x1b[2Jgone]]")).run("clew").out
    assert "a/Logic.md:3: error ambiguous-link" in out
    assert "--pick TARGET PATH" in out and "\x1b" not in out
