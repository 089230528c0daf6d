import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wikiwright.evidence import evidence, export
from wikiwright.markdown.memorylane import link_targets


def titled(title):
    return f"---\ntitle: {title}\n---\n"


def connected(vault):
    return evidence("page", vault=vault.root)["connected"]


OTHERS = {
    "entities/places/pond.md": titled("Old Mill Pond"),
    "entities/objects/Zither.md": "No properties.",
    "entities/objects/cafe.md": titled('"Caf\\u00e9: \\"east\\""'),
    "sessions/2026/may09.md": "---\ntitle: >-\n  Long\n  walk\n---\n",
    "sessions/broken.md": "---\ntitle: [\n---\n",
    "sessions/latin.md": b"caf\xe9",
    "synthesis/decoy.md": titled("broken"),
    "notes/elsewhere.md": "",
}


@pytest.mark.parametrize(
    ("body", "ids"),
    [
        ("> [[ old mill POND |it]]\n\n# [[pond]]", ["pond"]),
        ("[[entities/places/pond.md]] ![[zither]] `[[latin]]`", ["latin", "pond", "Zither"]),
        ('[[cafe\u0301: "East"]] [[Long walk]]', ["cafe", "may09"]),
        ("[[broken]]", ["decoy"]),
        ("[[elsewhere]] [[Old Mill]] [[pond#Heading]] [[nothing]]", []),
        ('---\nrelated: "[[pond]]"\n---\n[[page]]', ["page"]),
    ],
)
def test_the_same_with_and_without_the_graph(lane, body, ids):
    vault = lane({"moments/page.md": body, **OTHERS})
    assert connected(vault) == ids
    assert vault.run("graph", "--yes").status == 0
    assert connected(vault) == ids


def test_a_shared_title_reaches_entity_moment_synthesis_session(lane):
    paths = ["entities/objects/z", "moments/y", "synthesis/x", "sessions/w"]
    vault = lane({"moments/page.md": "[[Twin]]"} | {f"{p}.md": titled("Twin") for p in paths})
    while paths:
        expected = [paths[0][-1]]
        assert connected(vault) == expected
        vault.run("graph", "--yes")
        assert connected(vault) == expected
        from_another_tool = [{"id": path[-1], "label": "Twin"} for path in reversed(paths)]
        vault.write("_meta/graph.json", json.dumps({"nodes": from_another_tool}))
        assert connected(vault) == expected
        (vault.root / "_meta/graph.json").unlink()
        (vault.root / f"{paths.pop(0)}.md").unlink()


def test_the_graph_stands_in_for_the_scan(page):
    graph = '\ufeff{"nodes": [{"id": "only-here", "label": "Here"}]}'
    assert page("[[here]] [[pond]]", {"_meta/graph.json": graph, **OTHERS})["connected"] == [
        "only-here"
    ]


@pytest.mark.parametrize(
    "graph", ["", "{", "[]", '{"nodes": 3}', '{"nodes": [1]}', '{"nodes": [{"id": 1}]}', "[" * 9999]
)
def test_a_damaged_graph_falls_back_to_the_scan(page, graph):
    assert page("[[pond]]", {"_meta/graph.json": graph, **OTHERS})["connected"] == ["pond"]


def test_a_page_with_no_links_scans_nothing(page, monkeypatch):
    monkeypatch.setattr(export, "load_nodes", lambda _: pytest.fail("the vault was scanned"))
    assert page("No links.", OTHERS)["connected"] == []


@given(st.lists(st.sampled_from(["[[", "]]", "[", "]", "|", "a", "b", "\n"])).map("".join))
def test_links_are_those_of_the_frontends_pattern(body):
    names = (name.strip() for name in re.findall(r"\[\[([^\]|]+)(?:\|[^\]]+)?\]\]", body))
    assert link_targets(body) == list(dict.fromkeys(filter(None, names)))


def test_graph_is_a_plan(lane):
    vault = lane({"moments/page.md": "[[Pond]] [[x]]", "entities/places/p.md": titled("Pond")})
    before = vault.snapshot()
    assert vault.run("graph").status == 1
    assert vault.snapshot() == before
    report = vault.run("graph", "--yes", "--json").json
    assert (report["nodes"], report["edges"]) == (2, 1)
    graph = json.loads(vault.read("_meta/graph.json"))
    assert graph["nodes"] == [
        {"id": "p", "label": "Pond", "type": "place"},
        {"id": "page", "label": "page", "type": "memory"},
    ]
    assert graph["edges"] == [{"source": "page", "target": "p"}]
    assert vault.run("graph", "--yes", "--json").json["changes"] == []
    vault.run("undo", "--yes")
    assert vault.snapshot() == before


def test_graph_refuses_another_kind_of_vault(make_vault):
    assert make_vault({"a.md": ""}).run("graph", "--json").json["error"]["code"] == "no-pages"
