"""Plans: applied whole, refused when stale, and undone to the byte."""

import os
import stat
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.vaults import REPOSITORY
from wikiwright import device
from wikiwright.errors import RefusedError, UnreadableError, WikiwrightError
from wikiwright.vault import disk, journal
from wikiwright.vault.history import plan_undo, read_history
from wikiwright.vault.plan import Draft
from wikiwright.vault.preview import preview
from wikiwright.vault.transaction import transaction

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs modes and symbolic links")


def apply_plan(root, plan):
    with transaction(root) as locked:
        return locked.apply(plan)


def plan_writing(vault, files):
    draft = Draft(vault.open())
    for path, text in files.items():
        draft.write(path, text)
    return draft.plan("Edit")


def undo(vault, change=None):
    _, plan, undoing = plan_undo(vault.root, change)
    with transaction(vault.root) as locked:
        locked.apply(plan, undoing)


steps = st.lists(
    st.sampled_from(["edit", "delete", "move", "edit and move", "keep"]), min_size=3, max_size=3
)


@settings(max_examples=30)
@given(steps, st.text(max_size=20), st.booleans())
def test_apply_then_undo_is_the_identity(make_vault, steps, text, creates):
    files = {"a.md": "\ufeffa\r\nb", "x/b.md": "b\n", "x/y/c.md": ""}
    vault = make_vault(files)
    before, draft = vault.snapshot(), Draft(vault.open())
    draft.create("new/deep/d.md" if creates else "d.md", text.replace("\0", ""))
    for path, step in zip(files, steps, strict=True):
        if "edit" in step:
            draft.write(path, draft.read(path) + "more")
        if "move" in step:
            draft.move(path, "moved/" + path)
        if step == "delete":
            draft.delete(path)
    apply_plan(vault.root, draft.plan("Change"))
    assert vault.snapshot() != before
    undo(vault)
    assert vault.snapshot() == before


def test_a_stale_plan_is_refused_by_name(make_vault):
    vault = make_vault({"a.md": "a", "b.md": "b"})
    plan = plan_writing(vault, {"a.md": "A", "b.md": "B", "c.md": "C"})
    vault.write("b.md", "synced")
    vault.write("c.md", "arrived")
    before = vault.snapshot()
    with pytest.raises(RefusedError, match=r"b\.md, c\.md changed"):
        apply_plan(vault.root, plan)
    assert vault.snapshot() == before


def test_a_sync_client_that_writes_during_a_plan_wins(make_vault, monkeypatch):
    vault = make_vault({"a.md": "a", "b.md": "b"})
    plan, overwrite = plan_writing(vault, {"a.md": "A", "b.md": "B"}), disk.overwrite

    def overwrite_then_sync(file, data):
        overwrite(file, data)
        if data == b"A":
            vault.write("b.md", "synced")

    monkeypatch.setattr(disk, "overwrite", overwrite_then_sync)
    with pytest.raises(RefusedError, match=r"b\.md changed"):
        apply_plan(vault.root, plan)
    assert vault.snapshot() == {"a.md": b"a", "b.md": b"synced"}


@pytest.mark.parametrize(("locked_for", "text"), [(3, "A"), (10**6, "a")])
def test_a_file_that_another_program_holds_open(make_vault, monkeypatch, locked_for, text):
    vault, attempts = make_vault({"a.md": "a"}), []

    def locked(file, mode):
        attempts.append(mode)
        if attempts.count("r+b") <= locked_for and mode == "r+b":
            raise PermissionError(13, "The file is in use", str(file))
        return open(file, mode)

    monkeypatch.setattr(disk, "open", locked, raising=False)
    monkeypatch.setattr("time.sleep", lambda _: None)
    try:
        apply_plan(vault.root, plan_writing(vault, {"a.md": "A"}))
    except WikiwrightError as error:
        assert "a.md failed: The file is in use" in error.message
    assert vault.snapshot() == {"a.md": text.encode()}


def test_a_write_and_its_undo_keep_the_file_and_so_its_creation_time(make_vault):
    vault = make_vault({"a.md": "a long line"})
    inode = (vault.root / "a.md").stat().st_ino
    with open(vault.root / "a.md"):  # Held open, so that no new file can get its number.
        apply_plan(vault.root, plan_writing(vault, {"a.md": "short"}))
        assert (vault.read("a.md"), (vault.root / "a.md").stat().st_ino) == ("short", inode)
        undo(vault)
        assert (vault.root / "a.md").stat().st_ino == inode


def test_a_hard_link_elsewhere_keeps_the_old_text(make_vault, tmp_path):
    vault = make_vault({"a.md": "old"})
    os.link(vault.root / "a.md", tmp_path / "backup.md")
    apply_plan(vault.root, plan_writing(vault, {"a.md": "new"}))
    assert (vault.read("a.md"), (tmp_path / "backup.md").read_text()) == ("new", "old")


def test_a_read_only_file_refuses_the_plan(make_vault, monkeypatch):
    vault = make_vault({"a.md": "a", "b.md": "b"})
    # Simulated, because the superuser may write anything.
    monkeypatch.setattr(os, "access", lambda file, mode: file.name != "b.md")
    with pytest.raises(RefusedError, match=r"b\.md is read-only"):
        apply_plan(vault.root, plan_writing(vault, {"a.md": "A", "b.md": "B"}))
    assert vault.read("a.md") == "a"


def test_undo_goes_back_step_by_step_and_refuses_an_edited_file(make_vault):
    vault = make_vault({"a.md": "1", "b.md": "1"})
    for files in ({"a.md": "2"}, {"a.md": "3"}, {"b.md": "2"}):
        apply_plan(vault.root, plan_writing(vault, files))
    vault.write("b.md", "by hand")
    with pytest.raises(RefusedError, match=r"b\.md changed since"):
        undo(vault)
    undo(vault, 2)
    undo(vault, 1)
    assert vault.snapshot() == {"a.md": b"1", "b.md": b"by hand"}
    assert [change.undone for change in read_history(vault.root)] == [False, True, True]


def test_history_is_bounded_but_keeps_the_newest(make_vault, monkeypatch):
    monkeypatch.setattr(journal, "MAX_BYTES", 10)
    vault = make_vault({"a.md": "0"})
    for number in range(1, 4):
        apply_plan(vault.root, plan_writing(vault, {"a.md": str(number)}))
    assert [change.id for change in read_history(vault.root)] == [3]
    undo(vault)
    assert vault.read("a.md") == "2"


def test_a_journal_of_format_1_can_be_undone(make_vault):
    vault = make_vault({"new/b.md": "two\n", "c.md": "made\n"})
    folder = device.make_private(device.state_folder(vault.root) / "journal")
    (folder / "00000001.done").write_bytes((REPOSITORY / "tests/vault/journal-v1.bin").read_bytes())
    undo(vault)
    assert vault.snapshot() == {"a.md": b"one\n"}


def test_a_newer_journal_is_left_alone(make_vault):
    vault = make_vault()
    folder = device.make_private(device.state_folder(vault.root) / "journal")
    (folder / "00000001.pending").write_bytes(b'{"version": 99}\n')
    assert vault.run("history", "--json").json["error"]["code"] == "newer-journal"
    assert (folder / "00000001.pending").exists()


@posix_only
def test_modes_and_links_survive(make_vault):
    vault = make_vault({"real.md": "a", "gone.md": "b"})
    (vault.root / "link.md").symlink_to("real.md")
    (vault.root / "real.md").chmod(0o640)
    (vault.root / "gone.md").chmod(0o755)
    draft = Draft(vault.open())
    draft.write("link.md", "A")
    draft.delete("gone.md")
    apply_plan(vault.root, draft.plan("Edit"))
    assert (vault.root / "link.md").is_symlink() and vault.read("real.md") == "A"
    undo(vault)
    modes = [stat.S_IMODE((vault.root / name).stat().st_mode) for name in ("real.md", "gone.md")]
    assert modes == [0o640, 0o755]


@posix_only
@pytest.mark.parametrize("path", ["../out.md", "door/out.md", "/out.md"])
def test_nothing_is_written_outside_the_root(make_vault, tmp_path, path):
    vault = make_vault()
    (vault.root / "door").symlink_to(tmp_path)
    with pytest.raises(RefusedError, match="outside the vault"):
        plan_writing(vault, {path: "x"})


def test_a_note_that_cannot_be_decoded_is_never_written(make_vault):
    with pytest.raises(UnreadableError, match="Windows-1252"):
        plan_writing(make_vault({"a.md": "café".encode("cp1252")}), {"a.md": "x"})


def test_the_preview_is_a_unified_diff(make_vault):
    vault = make_vault({"a.md": "1\r\n2\r\n3\r\n"})
    edit, creation = preview(plan_writing(vault, {"a.md": "1\r\nII\r\n3\r\n", "b.md": "new\n"}))
    assert edit.diff == "@@ -1,3 +1,3 @@\n 1\n-2\n+II\n 3\n"
    assert (creation.kind, creation.diff) == ("create", "@@ -0,0 +1,1 @@\n+new\n")
