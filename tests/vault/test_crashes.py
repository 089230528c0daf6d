"""The real process, stopped at every step of applying and of recovering."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

from tests.support import knowledge_base as kb
from tests.support.vaults import REPOSITORY, TestVault
from wikiwright import device
from wikiwright.vault.recovery import recover

DIED = 77
RESOLVE = ("resolve", "island-ferry", "--winner", "new", "--keep-body", "--rationale", "Newer.")
RENAME = ("rename", "island-ferry", "knowledge-base/wiki/boats/new/Ferry.md")
RECASE = pytest.param(
    ("rename", "island-ferry", "knowledge-base/wiki/entities/Island-Ferry.md"),
    marks=pytest.mark.skipif(sys.platform == "linux", reason="needs a disk that ignores case"),
)
MERGE = ("rename", "knowledge-base/wiki/entities", "knowledge-base/wiki/sources")
MERGE += ("--answer", "merge", "merge")
FILES = {path: text for path, text in kb.FILES.items() if path != kb.LOG}


def stopped(how, step, vault, *arguments):
    script = REPOSITORY / "tests/support/crashing.py"
    command = [sys.executable, "-P", script, how, str(step), *arguments, "--vault", vault.root]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def old_and_new(make_vault, command):
    vault = make_vault(FILES)
    old = vault.snapshot()
    assert vault.run(*command, "--yes").status == 0
    return old, vault.snapshot()


@pytest.mark.parametrize(
    "command", [RESOLVE, RENAME, MERGE, RECASE], ids=["resolve", "rename", "merge", "case"]
)
def test_killed_at_any_step_the_vault_is_wholly_old_or_wholly_new(make_vault, command):
    (old, new), torn = old_and_new(make_vault, command), 0
    for step in count(1):
        vault = make_vault(FILES)
        if stopped("kill", step, vault, *command, "--yes").returncode != DIED:
            break
        torn += vault.snapshot() not in (old, new)
        history = vault.run("history", "--json").json["history"]
        assert vault.snapshot() == (new if history else old)
    assert torn > 3


def test_killed_at_any_step_of_recovering_it_still_recovers(make_vault):
    old, new = old_and_new(make_vault, RESOLVE)
    for step in count(1):
        vault = make_vault(FILES)
        stopped("kill", step, vault, *RESOLVE, "--yes")
        if vault.snapshot() == new:
            break
    state = device.state_folder(vault.root)
    saved = shutil.copytree(state, state.with_name("saved"))
    for step in count(1):
        shutil.copytree(saved, state, dirs_exist_ok=True)
        for path, data in new.items():
            if data is not None:
                vault.write(path, data)
        status = stopped("kill", step, vault, "history").returncode
        recover(vault.root)
        assert vault.snapshot() == old
        if status != DIED:
            break
    assert step > 6


def test_a_full_disk_at_any_step_loses_nothing(make_vault):
    old, new = old_and_new(make_vault, RESOLVE)
    for step in count(1):
        vault = make_vault(FILES)
        done = stopped("fail", step, vault, *RESOLVE, "--yes")
        if "injected" not in done.stderr:
            break
        assert vault.snapshot() == (new if done.returncode == 0 else old)
        assert done.returncode == 0 or "No space left" in done.stderr
    assert step > 10


def _half_applied(make_vault):
    for step in count(1):
        vault = make_vault(FILES)
        stopped("kill", step, vault, *RESOLVE, "--yes")
        if vault.read(kb.PAGE) != kb.PAGE_TEXT:
            break
    return vault


def test_a_file_edited_after_a_crash_is_kept_and_named(make_vault):
    vault = _half_applied(make_vault)
    vault.write(kb.PAGE, "Rewritten by hand.\n")
    told = vault.run("check").err
    assert vault.snapshot() == make_vault(FILES | {kb.PAGE: "Rewritten by hand.\n"}).snapshot()
    (saved,) = (device.state_folder(vault.root) / "kept").glob("*/*")
    assert saved.read_text() == kb.PAGE_TEXT
    assert kb.PAGE in told and str(saved) in told


@pytest.mark.parametrize("tear", ["cut short", "not truncated", "sector of zeros"])
def test_a_half_written_note_is_restored(make_vault, tear):
    old, new = old_and_new(make_vault, RESOLVE)
    before, after, vault = old[kb.PAGE], new[kb.PAGE], _half_applied(make_vault)
    cut = after.index(b"has_contradiction") + 22
    torn = {
        "cut short": after[:cut] + before[cut:],
        "not truncated": after + before[len(after) :],
        "sector of zeros": bytes(cut) + after[cut:],
    }[tear]
    assert torn not in (before, after)
    vault.write(kb.PAGE, torn)
    assert "kept" not in vault.run("history").err
    assert vault.snapshot() == old


@pytest.mark.parametrize("carry", [shutil.move, shutil.copytree])
def test_a_vault_that_is_moved_or_copied_after_a_crash_is_recovered(make_vault, carry):
    old, vault = make_vault(FILES).snapshot(), _half_applied(make_vault)
    elsewhere = TestVault(Path(carry(vault.root, f"{vault.root}-elsewhere")), {})
    assert "rolled back" in elsewhere.run("check").err
    assert elsewhere.snapshot() == old
    assert bool(list(device.state_folder(vault.root).rglob("*.pending"))) == vault.root.exists()


def test_the_marker_of_another_device_is_left_to_it(make_vault):
    marker = {".wikiwright-writing.tmp": '{"version": 1, "root": "/far/away", "record": "0"}'}
    vault = make_vault(marker)
    assert vault.run("history").err == ""
    assert vault.snapshot().keys() == marker.keys()


def test_a_damaged_journal_is_named_and_leaves_no_temporary_file(make_vault):
    vault = _half_applied(make_vault)
    (record,) = (device.state_folder(vault.root) / "journal").glob("*.pending")
    record.write_bytes(record.read_bytes()[:-9])
    assert "damaged" in vault.run("history").err
    assert not list(vault.root.rglob("*.tmp"))
    assert vault.run("history").err == ""


def test_of_two_processes_on_one_entry_only_one_writes(make_vault):
    _, new = old_and_new(make_vault, RESOLVE)
    for _ in range(3):
        vault = make_vault(FILES)
        with ThreadPoolExecutor() as pool:
            runs = [pool.submit(vault.run, *RESOLVE, "--yes") for _ in range(2)]
        assert sorted(run.result().status for run in runs) == [0, 1]
        assert vault.snapshot() == new


def test_processes_on_different_pages_all_reach_the_shared_log(make_vault):
    slugs = [f"ferry-{number}" for number in range(4)]
    vault = make_vault(FILES | {kb.PAGE.replace("island-ferry", s): kb.PAGE_TEXT for s in slugs})
    with ThreadPoolExecutor() as pool:
        runs = [pool.submit(vault.run, "resolve", slug, *RESOLVE[2:], "--yes") for slug in slugs]
    assert [run.result().status for run in runs] == [0] * 4
    assert all(vault.read(kb.LOG).count(f"resolve | {slug}") == 1 for slug in slugs)
    assert vault.read(kb.OLD_SUMMARY).count("**Amendment") == 4
