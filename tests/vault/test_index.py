"""The lookup, the cache, and a live index that always equals a fresh one."""

import os
import shutil
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wikiwright.markdown.scan import scan_note
from wikiwright.store.folder import store_folder
from wikiwright.vault import scanning
from wikiwright.vault.index import Index
from wikiwright.vault.link_paths import link_path
from wikiwright.vault.lookup import Lookup
from wikiwright.vault.spelling import as_on_disk

FILES = [
    *("Top.md", "a/Top.md", "a/Twin.md", "longer/Twin.md", "deep/er/Leaf.md", "pic.png"),
    *("pic.png.md", "v1.2 notes.md", "Cafe\u0301.md", "no\xa0break.md", "board.canvas", "LICENSE"),
]


@pytest.mark.parametrize(
    ("written", "source", "reached"),
    [
        ("top", "a/x.md", "Top.md"),
        ("Twin", "longer/x.md", "longer/Twin.md"),
        ("Twin", "x.md", "a/Twin.md"),
        ("./Top", "a/x.md", "a/Top.md"),
        ("../Top.MD", "a/x.md", "Top.md"),
        ("../../a/Top", "deep/er/x.md", "a/Top.md"),
        ("./Leaf", "x.md", None),
        ("er/Leaf", "x.md", "deep/er/Leaf.md"),
        ("/er/Leaf", "x.md", None),
        ("wrong/Leaf", "x.md", None),
        ("pic.png", "x.md", "pic.png"),
        ("pic", "x.md", None),
        ("board", "x.md", None),
        ("LICENSE", "x.md", None),
        ("v1.2 notes", "x.md", "v1.2 notes.md"),
        ("CAFÉ", "x.md", "Cafe\u0301.md"),
        ("no break", "x.md", "no\xa0break.md"),
        ("", "x.md", "x.md"),
    ],
)
def test_which_file_a_link_reaches(written, source, reached):
    found = Lookup(FILES).find(written, source)
    assert (found and found.path) == reached


@pytest.mark.parametrize("style", ["shortest", "relative", "absolute"])
def test_a_written_path_reaches_its_file_from_anywhere(style):
    lookup = Lookup(FILES)
    for target in FILES[:-1]:
        for source in FILES:
            found = lookup.find(link_path(lookup, target, source, style), source)
            assert (found.path, found.rivals) == (target, ())


def knowledge(index):
    index.load()
    return {
        path: (
            index.facts(path),
            [(source, link.start) for source, link in index.backlinks(path)],
            [index.names.matching(name) for name in ("Title", "one", "TWO")],
            index.names.near("Titel"),
            [index.lookup.find(name, path) for name in ("one", "two", "x/one")],
        )
        for path in index.files
    }


paths = st.sampled_from(["one.md", "One.md", "two.md", "x/one.md", "x/y/two.md", "x/one.png"])
texts = st.sampled_from(
    ["", "# H\n[[one]]", "[[two#H]] [[x/one]] ![[one.png]]", "---\ntitle: Title\n---\n[[#H]]"]
)
events = st.one_of(
    st.tuples(st.just("write"), paths, texts),
    st.tuples(st.just("type"), paths, texts | st.none()),
    st.tuples(st.just("move"), paths | st.just("x"), paths | st.just("z")),
    st.tuples(st.just("delete"), paths | st.just("x"), st.none()),
)


@settings(max_examples=150)
@given(st.lists(events, max_size=10), st.integers(0, 12))
def test_the_live_index_equals_a_fresh_one(make_vault, events, steps_first):
    vault = make_vault({"one.md": "[[two]]", "x/y/two.md": "---\naliases: [one]\n---\n"})
    live, buffers = Index(vault.root), {}
    # The changes arrive at any point of the first indexing.
    building = (
        step for steps in (live.load_steps, live.name_steps, live.linking_steps) for step in steps()
    )
    for _ in zip(range(steps_first), building, strict=False):
        pass
    for kind, path, value in events:
        path = as_on_disk(vault.root, path)
        file = vault.root / path
        if kind == "type":
            buffers[path] = None if value is None else scan_note(value)
            live.set_buffer(path, buffers[path])
        elif kind == "write" and not file.is_dir():
            vault.write(path, value)
        elif kind == "move" and file.exists() and not (vault.root / value).exists():
            if not value.startswith(path + "/"):
                (vault.root / value).parent.mkdir(parents=True, exist_ok=True)
                file.rename(vault.root / value)
        elif kind == "delete" and file.exists():
            shutil.rmtree(file) if file.is_dir() else file.unlink()
        live.refresh([path, value] if kind == "move" else [path])
    list(building)
    fresh = Index(vault.root, cached=False)
    for path, facts in buffers.items():
        fresh.set_buffer(path, facts)
    assert knowledge(live) == knowledge(fresh) == knowledge(live.copy(with_buffers=True))
    assert knowledge(live.copy(with_buffers=False)) == knowledge(Index(vault.root, cached=False))


@pytest.mark.parametrize(
    ("typed", "near"), [("klin", ["kiln"]), ("filn", []), ("pump 32", []), ("pupm 31", ["pump 31"])]
)
def test_what_counts_as_a_close_spelling(make_vault, typed, near):
    index = Index(make_vault({"kiln.md": "", "pump 31.md": ""}).root)
    assert [name.text for name in index.names.near(typed)] == near


@pytest.fixture
def cached_vault(make_vault):
    vault = make_vault({f"{n}.md": f"[[{n + 1}]]" for n in range(300)})
    time.sleep(0.05)  # Files from the current tick of the clock are not cached.
    Index(vault.root).load()
    return vault


@pytest.mark.skipif(os.name == "nt", reason="Windows shows no change time")
def test_a_restart_reads_only_what_changed(cached_vault, monkeypatch):
    file, read = cached_vault.root / "7.md", []
    before = file.stat()
    file.write_text("[[x]]")
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    real = scanning.read_bytes
    monkeypatch.setattr(scanning, "read_bytes", lambda f, path: read.append(path) or real(f, path))
    index = Index(cached_vault.root)
    index.load()
    assert (read, index.facts("7.md").links[0].target) == (["7.md"], "x")


@pytest.mark.parametrize("damage", ["empty", "cut", "flip", "folder"])
def test_a_damaged_cache_changes_no_answer(cached_vault, damage):
    file = store_folder(cached_vault.root) / "links.chunks"
    data = file.read_bytes()
    file.write_bytes(
        {"cut": data[:-50], "flip": data.replace(b"\xa3150", b"\xa3999")}.get(damage, b"")
    )
    if damage == "folder":
        file.unlink()
        file.mkdir()
    assert cached_vault.problems() == [("299.md", 1, "missing-file", "300")]


def test_workers_find_what_one_process_finds(make_vault):
    vault = make_vault({f"{n}.md": f"# é{n}\n[[{n + 1}]]" for n in range(2000)})
    index = Index(vault.root, cached=False)
    index.load()
    assert len(index.scanned()) == 2000
    assert all(index.facts(path) == scan_note(vault.read(path)) for path in index.files)


def test_a_remembered_check_never_outlives_a_change(cached_vault):
    def missing():
        time.sleep(0.05)
        return [target for *_, target in cached_vault.problems()]

    assert missing() == missing() == ["300"]
    answer = store_folder(cached_vault.root) / "values.gated.sqlite"
    answer.write_bytes(answer.read_bytes().replace(b"300", b"301"))
    assert missing() == ["300"]
    cached_vault.write("299.md", "[[abc]]")
    assert missing() == ["abc"]
    (cached_vault.root / "5.md").rename(cached_vault.root / "abc.md")
    assert missing() == ["5"]
    cached_vault.write(".wikiwright.toml", 'ignore = ["4.md"]')
    assert missing() == []
