import json

import pytest

from tests.support.clew import COURSE, notes, stand_in
from tests.support.lsp_client import RequestError


def test_check_reports_malformed_markers(make_vault):
    properties = (
        "---\nmapmind_relations:\n  - needz::[[A]]\n  - nonsense\n  - requires::[[A]]\n---\n"
    )
    body = "[[A]]::requires [[A]]::prereq\n[[A]]::\n`[[A]]::bad`\n[[A]]::requries"
    found = make_vault(notes(A="", B=body) | {"C.md": properties}).problems()
    assert [problem[:3] for problem in found] == [
        ("B.md", 3, "clew-relation-alias"),
        ("B.md", 4, "clew-malformed-relation"),
        ("B.md", 6, "clew-unknown-relation"),
        ("C.md", 3, "clew-unknown-relation"),
        ("C.md", 4, "clew-malformed-relation"),
    ]


def test_a_marker_is_underlined_fixed_and_completed(make_vault, start_lsp):
    client = start_lsp(make_vault(COURSE))
    client.open("Limits.md", "[[Algebra]]::requries\n[[Algebra]]::re\nstd::re")
    first = client.diagnostics("Limits.md", lambda found: found)[0]
    assert (first["range"]["start"]["character"], first["range"]["end"]["character"]) == (13, 21)
    document = {"uri": client.uri("Limits.md")}
    params = {
        "textDocument": document,
        "range": first["range"],
        "context": {"diagnostics": [first]},
    }
    assert client.request("textDocument/codeAction", params)[0]["title"] == "Write requires"
    items = client.at("completion", "Limits.md", 1, 15)["items"]
    assert [item["label"] for item in items] == ["requires", "reviews"]
    assert client.at("completion", "Limits.md", 2, 7)["items"] == []


def test_only_the_previewed_package_is_saved_or_sent(make_vault, start_lsp, tmp_path):
    vault, file = make_vault(COURSE), tmp_path / "graph.json"
    client = start_lsp(vault)
    preview = client.call("clewAudit", picture=True)
    steps = {topic["title"]: topic["step"] for topic in preview["picture"]["topics"]}
    assert steps == {"Algebra": 0, "Calculus": 1, "Limits": 0}
    params = {"request": {}, "digest": preview["digest"]}
    client.call("clewSave", to=str(file), **params)
    assert len(json.loads(file.read_bytes())["graph"]["edges"]) == 2
    assert client.call("clewValidate", path="graph.json", text=file.read_text())["errors"] == []
    with stand_in(200, {"workspace": {"active_graph_id": "g"}}) as (address, _):
        assert client.call("clewSend", to=address, **params)["graph_id"] == "g"
    vault.write("Limits.md", "Now about [[Algebra]].")
    with pytest.raises(RequestError, match="changed since the preview"):
        client.call("clewSave", to=str(file), **params)
