from wikiwright.api.problems import fixes_between
from wikiwright.markdown.splice import apply_splices

HEAD = "---\ntype: bug\nproject: shop\ncreated: 2026-01-05\nupdated: 2026-01-05\ntags: []\n---\n"
FILES = {
    "_registry.yaml": "subgraphs:\n  - id: shop\n    path: shop\n  - id: gone\n    path: gone\n",
    "shop/_index.md": "# shop\n",
    "shop/bugs/good.md": HEAD + "[[_index]]\n",
    "shop/bugs/orphan.md": HEAD + "# Orphan\n\n[[Loose]] [[orphan]]\n",
    "shop/bugs/typed.md": HEAD.replace("bug", "note").replace("01-05", "13-45", 1) + "[[good]]\n",
    "shop/bugs/bare.md": "[[good]]\r\n",
    "Loose.md": "",
}


def test_each_fault_is_found_at_its_line(make_vault):
    assert [problem[:3] for problem in make_vault(FILES).problems()] == [
        ("_registry.yaml", 5, "memory-registry"),
        ("shop/bugs/bare.md", 1, "memory-frontmatter"),
        ("shop/bugs/orphan.md", 8, "memory-orphan"),
        ("shop/bugs/typed.md", 2, "memory-frontmatter"),
        ("shop/bugs/typed.md", 4, "memory-frontmatter"),
    ]


def test_the_fixes_clear_their_findings(make_vault):
    vault = make_vault(FILES)
    for path in ("shop/bugs/bare.md", "shop/bugs/orphan.md", "shop/bugs/typed.md"):
        found = fixes_between(vault.open(), path, 0, 999)
        splices = [splice for _, fixes in found for splice in fixes[0].splices]
        vault.write(path, apply_splices(vault.read(path), splices))
    assert [problem[0] for problem in vault.problems()] == ["_registry.yaml"]


def test_a_broken_registry_is_reported_once(make_vault):
    vault = make_vault(FILES | {"_registry.yaml": "subgraphs:\n  - id: a\n   path: b\n"})
    assert vault.problems() == [("_registry.yaml", 3, "memory-registry", "")]


def test_the_editor_follows_typing_and_the_registry(make_vault, start_lsp):
    client, path = start_lsp(make_vault(FILES)), "shop/bugs/orphan.md"
    client.open(path)
    assert client.diagnostics(path, until=bool)[0]["code"] == "memory-orphan"
    client.change(path, FILES[path] + "[[good]]\n")
    assert client.diagnostics(path, until=lambda found: not found) == []
    client.open("_registry.yaml")
    assert client.diagnostics("_registry.yaml", until=bool)[0]["code"] == "memory-registry"
