"""After any change, `check` with its last answer says what a fresh one says."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import knowledge_base as kb
from wikiwright.api import last_check
from wikiwright.api.problems import check_files
from wikiwright.progress import Progress
from wikiwright.vault import scanning
from wikiwright.vault.vault import Vault

PATHS = ["Heron.md", "a/Heron.md", "grey-heron.md", "a/Egret.md", "Other.md", "pic.png"]
LINES = [
    *("[[Heron]]", "[[Heron#Diet]]", "[[Heron#diet-facts]]", "[[Heron^id]]", "[[Grey heron]]"),
    *("[[Herron]]", "[[Wader | Birds]]", "[x](a/Grey%20Heron.md)", "![[pic.png]]", "[[b/Wader]]"),
    *("# Diet", "## Diet facts", "Fish. ^id", "[[#Diet]]", "[[Wader]]", "[[island-ferry]]"),
]
HEADS = ["", *(f"---\n{line}\n---\n" for line in ("title: Wader", "title: Wader | Birds"))]
HEADS += ["---\naliases: [Grey heron, Wader]\n---\n", "---\ntype: entity\ntags: []\n---\n"]
texts = st.builds(
    lambda head, lines: head + "\n\n".join(lines),
    st.sampled_from(HEADS),
    st.lists(st.sampled_from(LINES), max_size=5),
)


@pytest.fixture(autouse=True)
def trusting(monkeypatch):
    """Stamps that need no waiting."""

    def by_content(file):
        with open(file, "rb") as opened:
            return hash(opened.read()), 1, 1

    monkeypatch.setattr("wikiwright.vault.vault.stamp_of", by_content)


@pytest.mark.parametrize("base", [{}, kb.FILES], ids=["notes", "knowledge base"])
@settings(max_examples=60)
@given(data=st.data())
def test_it_equals_a_fresh_check(make_vault, base, data):
    paths = st.sampled_from(PATHS + list(base))
    vault = make_vault(base | {path: data.draw(texts) for path in PATHS[::2]})
    for path, text in data.draw(st.lists(st.tuples(paths, st.none() | texts), max_size=6)):
        last_check.check_vault(vault.open(), Progress())
        if text is None:
            (vault.root / path).unlink(missing_ok=True)
        else:
            vault.write(path, text)
        fresh = check_files(Vault(vault.root, cached=False), (), Progress())
        assert last_check.check_vault(vault.open(), Progress()) == fresh


def test_it_scans_only_what_the_edit_bears_on(make_vault, monkeypatch):
    files = {f"{n}.md": f"[[{n + 1}]] [[lost]]" for n in range(20)} | {"in.md": "[[3#Part]]"}
    vault, read, real = make_vault(files), [], scanning.read_bytes
    last_check.check_vault(vault.open(), Progress())
    vault.write("3.md", "# Part\n[[gone]]")
    monkeypatch.setattr(scanning, "read_bytes", lambda f, path: read.append(path) or real(f, path))
    last_check.check_vault(vault.open(), Progress())
    assert sorted(read) == ["3.md", "in.md"]
