"""The plugin's sidecar, inside Obsidian's Flatpak, and the command line outside it."""

import os
import shutil
import sys

import pytest

from wikiwright import device, device_config

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Flatpak is for Linux")

FILES = {"a.md": "[[North quay]]", "b.md": "[[North quay]]", "north-quay.md": ""}
APP = "md.obsidian.Obsidian"


@pytest.fixture
def redirected(home):
    """As in flatpak-run(1). Without FLATPAK_ID, things go where the first release put them."""
    folders = {"CONFIG": "config", "CACHE": "cache", "STATE": ".local/state"}
    return {f"XDG_{kind}_HOME": f"{home}/.var/app/{APP}/{path}" for kind, path in folders.items()}


@pytest.fixture
def inside(redirected):
    return redirected | {"FLATPAK_ID": APP}


def changed(vault, env):
    changes = vault.run("history", "--json", env=os.environ | env).json["history"]
    return [path for change in changes for path in change["paths"]]


def within(env, function, *arguments):
    with pytest.MonkeyPatch.context() as patch:
        for name, value in env.items():
            patch.setenv(name, value)
        return function(*arguments)


def test_what_the_plugin_changed_is_undone_from_a_terminal(make_vault, inside):
    vault = make_vault(FILES)
    vault.run("fix", "a.md", "--yes", env=os.environ | inside)
    vault.run("fix", "b.md", "--yes")
    assert changed(vault, inside) == ["b.md", "a.md"]

    vault.run("undo", "--yes", env=os.environ | inside)
    vault.run("undo", "--yes")

    assert {path: vault.read(path) for path in FILES} == FILES


def test_both_share_a_lock(home, inside):
    assert within(inside, device.lock_file, home) == device.lock_file(home)


def test_a_history_in_the_sandbox_opens_once_it_is_moved(make_vault, home, inside, redirected):
    vault = make_vault(FILES)
    vault.run("fix", "a.md", "--yes", env=os.environ | redirected)
    shutil.move(f"{redirected['XDG_STATE_HOME']}/wikiwright", home / ".local/state/wikiwright")
    assert changed(vault, inside) == ["a.md"]


def test_both_read_one_config_file(home, inside):
    (home / ".config/wikiwright").mkdir(parents=True)
    (home / ".config/wikiwright/config.toml").write_text('model.name = "m"')
    name = device_config.MODEL_NAME
    assert (within(inside, name.value, {}), name.value({})) == ("m", "m")


def test_folders_that_the_user_moved_are_followed(home, inside):
    moved = {f"XDG_{kind}_HOME": f"{home}/{kind}" for kind in ("CONFIG", "CACHE", "STATE")}
    inside |= {f"HOST_{name}": value for name, value in moved.items()}

    def places():
        return device.config_file(), device.cache_folder(home), device.state_folder(home)

    assert within(inside, places) == within(moved, places)


def test_a_history_in_the_sandbox_moves_out_once(make_vault, home, redirected, inside):
    vault = make_vault(FILES)
    vault.run("fix", "a.md", "--yes", env=os.environ | redirected)

    assert changed(vault, inside) == changed(vault, {}) == ["a.md"]
    assert not list(home.glob(".var/**/journal"))
    vault.run("undo", "--yes")
    assert vault.read("a.md") == FILES["a.md"]


def test_two_histories_become_one_that_knows_what_was_undone(make_vault, redirected):
    vault = make_vault(FILES | {"c.md": FILES["a.md"]})
    vault.run("fix", "a.md", "--yes")
    for command in (("fix", "b.md"), ("fix", "c.md"), ("undo",)):
        vault.run(*command, "--yes", env=os.environ | redirected)

    history = [
        (c["id"], *c["paths"], c["undone"]) for c in vault.run("history", "--json").json["history"]
    ]
    assert history == [(3, "c.md", True), (2, "b.md", False), (1, "a.md", False)]
    vault.run("undo", "--yes")
    vault.run("undo", "--yes")
    assert vault.read("a.md") == vault.read("b.md") == FILES["a.md"]


def test_a_config_file_in_the_sandbox_moves_out_and_replaces_none(home, redirected):
    old = within(redirected, device.config_file)
    old.parent.mkdir(parents=True)
    old.write_text('[model]\nname = "first"\n')
    assert device_config.MODEL_NAME.value({}) == "first"
    assert (home / ".config/wikiwright/config.toml").is_file() and not old.exists()

    old.write_text('[model]\nname = "second"\n')
    assert device_config.MODEL_NAME.value({}) == "first" and old.exists()
