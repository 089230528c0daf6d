import json
import os
import shutil

import pytest

from tests.support.clew import COURSE, PROSE, notes
from tests.support.vaults import TestVault


def test_a_prerequisite_is_the_source_and_other_relations_follow_the_link(export):
    body = "[[A]]::requires [b](B.md)::supports [[C|c]] :: Extends _[[D]]::reviews_ [[E]] [[A]]"
    done = export(notes(Hub=body, A="", B="", C="", D="", E=""))
    assert done.edges == [
        "A requires Hub",
        "Hub bridges E",
        "Hub extends C",
        "Hub reviews D",
        "Hub supports B",
    ]
    assert (done.report["state"], done.report["topics"], done.report["edges"]) == (
        "importable",
        6,
        5,
    )
    assert done.package["include_progress"] is False
    assert {topic["state"] for topic in done.topics.values()} == {"not_started"}


def test_every_link_form_gives_an_edge(export):
    forms = ["[[N0]]", "[[f/N1]]", "[[N2#H]]", "[[N3^id]]", "[[n4|x]]", "![[N5]]", "[x](f/N6.md)"]
    forms += ["[x](<f/N7.md#H>)", "[[<N8>]]", "[[N9#^id]]", "[x](./f/N%310.md)"]
    files = {f"f/N{number}.md": PROSE for number in range(11)} | notes(Hub=" ".join(forms))
    done = export(files)
    assert done.edges == sorted(f"Hub bridges N{number}" for number in range(11))
    assert not done.warned("unresolved-link")


def test_attachments_code_and_the_note_itself_are_no_edges_and_no_warnings(export):
    body = "![[a.png]] ![[gone.png]] [[#H]] [[^b]] [[A]] `[[B]]`\n```\n[[B]]::oops\n```\n[[C]]"
    done = export(notes(A=body, B="[[C]]", C="") | {"a.png": ""}, "--placeholders")
    assert done.edges == ["A bridges C", "B bridges C"]
    assert done.report["warnings"] == []


@pytest.mark.parametrize(
    "entries",
    [
        "mapmind_relations:\n  - requires::[[A]]\n  - [[B]]::reviews",
        "mapmind_edges:\n- \"[[A]]::requires\" # first\n\n- 'reviews::[[B|b]]'",
        "mapmind_relations: [requires::[[A]], [[B]]::reviews]",
        'mapmind_relations: [\n  "requires::[[A]]",\n  "[b](B.md)::reviews"\n]',
        "mapmind_relations: [[A]]::requires\nmapmind_edges: reviews:: [[B#Part]]",
        "mapmind_relations:\n  - A::requires\n  - reviews::B",
        'mapmind_relations:\n  - requires: "[[A]]"\n  - {relation: reviews, target: B}',
    ],
)
def test_relations_in_properties_keep_the_other_keys(export, entries):
    hub = (
        f'\ufeff---\ntags: [math, "#core"]\n{entries}\naliases:\n  - H\nsee: "[[C]]"\n---\n{PROSE}'
    )
    done = export(notes(A="", B="", C="") | {"Hub.md": hub.replace("\n", "\r\n")})
    assert done.edges == ["A requires Hub", "Hub bridges C", "Hub reviews B"]
    assert done.topics["Hub"]["metadata"] == {
        "source": "obsidian",
        "relative_path": "Hub.md",
        "aliases": ["H"],
        "tags": ["math", "core"],
        "placeholder": False,
    }


def test_only_a_field_named_after_a_relation_marks_its_links(export):
    done = export(notes(Hub="requires:: [[A]], [[B]]\nauthor:: [[C]]", A="", B="", C=""))
    assert done.edges == ["A requires Hub", "B requires Hub", "Hub bridges C"]


def test_aliases_are_normalised_in_one_note(export):
    done = export(notes(A="", B="[[A]]::prereq", C="[[A]]::Prerequisite [[B]]::depends-on"))
    assert done.edges == ["A requires B", "A requires C", "B requires C"]
    assert len(done.warned("relation-alias")) == 3
    assert "prereq → requires (1)" in done.report["warnings"][0]["message"]


def test_an_unknown_relation_is_one_question_that_yes_does_not_answer(export):
    files = notes(A="", B="[[A]]::unlocks", C="[[A]]::Unlocks")
    done = export(files)
    assert (done.status, done.questions) == (1, ["relation:unlocks"])
    answered = export(files, "--answer", "relation:unlocks", "required-by")
    assert answered.edges == ["B requires A", "C requires A"]
    plain = export(files, "--answer", "relation:unlocks", "untyped")
    assert plain.edges == ["B bridges A", "C bridges A"]


def test_description_resources_and_tags(export):
    text = (
        "# Title\n\n%% private https://private.example %%\n![[a.png]]\n\n[[B]]\n\nstatus:: open\n\n"
        "```\ncode that is not prose at all https://code.example\n```\n\n"
        "A **limit** needs [[B|the basics]]::requires and `eps`,\nas shown. #calc\n\n"
        "[*Docs*](https://a.example/x_(y) 'title') ![pic](https://img.example/p.png) "
        "https://b.example/z. <https://a.example/x_(y)> `https://span.example #no`"
    )
    topic = export({"A.md": text} | notes(B="")).topics["A"]
    assert topic["description"] == "A limit needs the basics and eps, as shown. #calc"
    assert [(resource["label"], resource["url"]) for resource in topic["resources"]] == [
        ("Docs", "https://a.example/x_(y)"),
        ("https://b.example/z", "https://b.example/z"),
    ]
    assert (topic["metadata"]["tags"], topic["artifacts"]) == (["calc"], [])


def test_artifacts_hold_the_body_without_properties_and_comments(export):
    body = "word " * 200 + "%% secret %%[[B]]\n\n```\n%% shown\n```"
    topic = export({"A.md": f"---\na: 1\n---\n{body}\n"} | notes(B=""), "--artifacts").topics["A"]
    assert topic["artifacts"][0]["body"] == body.replace("%% secret %%", "")
    assert len(topic["description"]) <= 280 and topic["description"].endswith("word…")


def test_placeholders(export):
    files = notes(A="[[Node.js]]::requires [[B]]", B="[[node.js#Setup]]")
    without = export(files)
    assert without.edges == ["A bridges B"]
    assert without.warned("unresolved-link") == [
        ("A.md", 3, "Node.js"),
        ("B.md", 3, "node.js#Setup"),
    ]
    done = export(files, "--placeholders")
    assert done.edges == ["A bridges B", "B bridges Node.js", "Node.js requires A"]
    assert done.topics["Node.js"]["metadata"]["placeholder"] is True


def test_ids_are_stable_and_distinct_in_any_script(export):
    names = ["Алгебра", "Аналіз", "代数", "几何", "C", "C++", "a b", "a-b", "🚀"]
    files = {f"{name}.md": "Це речення описує тему, її ідеї і межі. [[C]]" for name in names}
    first, second = export(files), export(files | notes(Another="[[C]]"))
    ids = {title: topic["id"] for title, topic in first.topics.items()}
    assert len(set(ids.values())) == len(names)
    assert ids == {title: second.topics[title]["id"] for title in names}
    assert (first.topics["代数"]["slug"], first.package["graph"]["language"]) == ("代数", "uk")


def test_a_folder_is_exported_alone(export):
    files = {
        "Math/One/A.md": PROSE + "[[B]] [[Far]] [[../../../elsewhere]]",
        "Math/One/B.md": PROSE,
        "Other/B.md": PROSE,
        "Other/Far.md": b"\xff unreadable",
    }
    done = export(files, "Math", "--zones", "on", "--placeholders")
    assert (done.edges, done.package["title"]) == (["A bridges B"], "Math")
    assert [warning["code"] for warning in done.report["warnings"]] == [
        "outside-folder",
        "outside-vault",
    ]
    [zone] = done.package["graph"]["zones"]
    assert (zone["title"], done.topics["A"]["zones"]) == ("One", [zone["id"]])
    assert export(files, "..").report["error"]["code"] == "outside-vault"


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
def test_bad_notes_are_named_and_nothing_outside_is_read(export, make_vault, tmp_path):
    (tmp_path / "outside.md").write_text("A private sentence from outside the vault.")
    vault = make_vault(COURSE | {"Old.md": b"caf\xe9 [[Algebra]]"})
    (vault.root / "Linked.md").symlink_to(tmp_path / "outside.md")
    done = export(vault, "--artifacts")
    assert [place[0] for place in done.warned("unreadable")] == ["Linked.md", "Old.md"]
    assert "private" not in json.dumps(done.package)


def test_the_cache_changes_the_time_and_never_the_package(export, make_vault, home):
    vault = make_vault({f"N{n}.md": PROSE + f"[[N{n // 2}]]" for n in range(300)})
    first = export(vault).package["graph"]
    [cache] = home.rglob("values.sqlite")
    assert export(vault).package["graph"] == first
    cache.write_bytes(cache.read_bytes().replace(b"subject", b"damaged"))
    assert export(vault).package["graph"] == first
    vault.write("N7.md", PROSE + "[[N9]]")
    assert "N7 bridges N9" in export(vault).edges


def test_clews_own_export_comes_back(export, shared, tmp_path):
    case = shared("cases/clew-export")
    original = json.loads((case / "package.json").read_bytes())["graph"]
    done = export(TestVault(shutil.copytree(case / "notes", tmp_path / "notes"), {}))
    graph = done.package["graph"]

    def rows(items, *keys):
        return sorted(tuple(item[key] for key in keys) for item in items)

    for part, keys in {
        "topics": ("id", "title", "slug", "description"),
        "edges": ("source_topic_id", "target_topic_id", "relation", "rationale"),
        "zones": ("title",),
    }.items():
        assert rows(graph[part], *keys) == rows(original[part], *keys)
    assert (done.report["topics"], done.report["edges"], done.report["warnings"]) == (9, 10, [])
    assert (graph["title"], graph["subject"]) == ("Mathematics demo", "math")


def test_the_help_vault_exports_once_picked(export, real_vault):
    vault = real_vault("obsidian-help")
    blocked = export(vault)
    assert [error[0] for error in blocked.errors] == ["ambiguous-link"] * 5
    done = export(vault, "--pick", "Security and privacy", "Obsidian Sync/Security and privacy.md")
    assert done.report["topics"] == 173
    assert {place[2][:7] for place in done.warned("unresolved-link")} == {"Example"}


def test_an_ambiguous_name_is_answered_like_any_question(export):
    files = {"Logic.md": PROSE + "[[Sets]]", "a/Sets.md": PROSE, "b/Sets.md": PROSE}
    assert export(files, "--answer", "pick:Sets", "b/Sets.md").edges == ["Logic bridges Sets (b)"]
    assert export(files, "--answer", "pick:sets", "here").edges == ["Logic bridges Sets (a)"]
    assert export(files, "--answer", "pick:Sets", "c.md").report["error"]["code"] == "bad-pick"


def test_a_description_is_a_whole_passage(export):
    files = {
        "A.md": "> [!note] Title\n> The pump is primed by hand,\n> but never when it is hot. [[B]]",
        "B.md": "Heading of some length here\n===\n\n- An item that is wrapped\n  over two lines.",
    }
    assert [topic["description"] for topic in export(files).topics.values()] == [
        "The pump is primed by hand, but never when it is hot. B",
        "An item that is wrapped over two lines.",
    ]
