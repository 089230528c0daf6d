"""What differs on Windows and macOS. A test that needs such a disk or system skips elsewhere."""

import os
import sys
import threading
import unicodedata

import pytest

from tests.support.lsp_client import RequestError
from tests.support.vaults import run
from wikiwright.lsp.convert import Uris

NOTE = "Café/Crème brûlée 10\u202fAM.md"
ON_DISK = unicodedata.normalize("NFD", NOTE)
REPORTED = NOTE.replace("\u202f", " ")
FILES = {ON_DISK: "[[Sugar Crust]]\n", "sugar-crust.md": "Thin.\n", "Menu.md": "[[Dessert]]\n"}

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")


@pytest.fixture
def caseless(make_vault):
    vault = make_vault({"Notes/Plan.md": "[[Gone]]\n", "Home.md": "[[Plan]]\n"})
    if not (vault.root / "HOME.MD").exists():
        pytest.skip("needs a disk that ignores letter case")
    return vault


def test_a_decomposed_name_is_found_as_it_is_typed(make_vault):
    vault = make_vault(FILES)
    assert vault.problems(REPORTED) == [(ON_DISK, 1, "missing-file", "Sugar Crust")]
    assert vault.run("fix", "Café", "--yes", "--json").json["fixed"] == 1
    assert vault.run("rename", "Menu", "Café/Menu", "--yes").status == 0
    assert len(os.listdir(vault.root)) == 2


def test_a_name_that_would_be_a_twin_on_another_device_is_refused(make_vault):
    vault = make_vault({unicodedata.normalize("NFD", "Café.md"): "", "Menu.md": ""})
    for name in ("Café", "CAFÉ"):
        assert (
            vault.run("rename", "Menu", name, "--yes", "--json").json["error"]["code"] == "exists"
        )


@pytest.mark.parametrize("name", ["CON", "aux.old", "Why?", "a:b", "Dots./Note", "Blank /Note"])
def test_a_name_that_windows_cannot_hold_is_refused_everywhere(make_vault, name):
    vault = make_vault({"Menu.md": ""})
    before = vault.snapshot()
    assert vault.run("rename", "Menu", name, "--yes").status == 1
    assert vault.snapshot() == before


def test_an_editor_that_composes_names_still_guards_its_unsaved_text(make_vault, start_lsp):
    vault = make_vault(FILES)
    client = start_lsp(vault)
    client.open(REPORTED, "[[Sugar Crust]] and [[Typed]]\n")
    assert len(client.diagnostics(REPORTED)) == 2
    with pytest.raises(RequestError) as raised:
        client.call("fix")
    assert raised.value.code == "unsaved-changes"

    client.change(REPORTED, FILES[ON_DISK])
    place = {"path": REPORTED, "line": 1, "column": 1}
    title = client.call("fixes", **place)["fixes"][0]["title"]
    client.call("apply", plan=client.call("fixOne", **place, title=title)["plan"]["id"])
    assert vault.read(ON_DISK) == "[[sugar-crust|Sugar Crust]]\n"


def test_a_path_in_another_letter_case_is_the_same_file(caseless, start_lsp):
    for typed in ("notes/plan.md", "NOTES", f"notes{os.sep}PLAN.md"):
        assert caseless.problems(typed) == [("Notes/Plan.md", 1, "missing-file", "Gone")]
    client = start_lsp(caseless)
    client.open("home.md", "[[Plan]], typed on.\n")
    with pytest.raises(RequestError, match="unsaved"):
        client.call("rename", old="Plan", new="Aim")


def test_a_change_of_letter_case_alone_is_made_and_undone(caseless):
    before = caseless.snapshot()
    assert caseless.run("rename", "Notes/Plan.md", "notes/PLAN.md", "--yes").status == 0
    assert os.listdir(caseless.root / "Notes") == ["PLAN.md"]
    assert run("undo", "--yes", "--vault", str(caseless.root).upper()).status == 0
    assert caseless.snapshot() == before


@on_windows
def test_a_drive_letter_is_read_however_an_editor_writes_it(make_vault):
    root = make_vault({"My notes/é.md": ""}).root
    uris, drive, rest = Uris(root, root), root.drive[0], root.as_uri()[len("file:///C:") :]
    for written in (f"{drive.upper()}:", f"{drive.lower()}:", f"{drive.lower()}%3A"):
        assert uris.path(f"file:///{written}{rest}/My%20notes/%C3%A9.md") == "My notes/é.md"
        answering = Uris(root, root, f"file:///{written}{rest}")
        assert answering.uri("a.md") == f"file:///{written}{rest}/a.md"
    assert uris.path(uris.uri("My notes/é.md")) == "My notes/é.md"
    assert uris.path(f"file:///Q:{rest}/Other.md") is None


@on_windows
def test_a_note_that_another_program_holds_open(make_vault):
    vault = make_vault({"A.md": "[[Sugar Crust]]", "B.md": "[[Sugar Crust]]", "sugar-crust.md": ""})
    before = vault.snapshot()
    with open(vault.root / "B.md", "rb"):
        done = vault.run("fix", "--yes")
    assert (done.status, "B.md" in done.err, vault.snapshot()) == (2, True, before)

    with open(vault.root / "B.md", "rb") as held:
        fixing = threading.Thread(target=vault.run, args=("fix", "--yes"))
        fixing.start()
        while fixing.is_alive() and "|" not in vault.read("A.md"):
            fixing.join(0.05)
        held.close()
        fixing.join()
    assert vault.problems() == []


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "ascii"])
def test_a_pipe_gets_utf_8_whatever_the_console_has(make_vault, monkeypatch, encoding):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    vault = make_vault({"東京.md": "[[Ünknown — 名]]\n"})
    assert "東京.md:1:1" in vault.run("check").out
    assert vault.problems() == [("東京.md", 1, "missing-file", "Ünknown — 名")]
