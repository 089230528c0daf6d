"""What every command promises to a script."""

import os
import subprocess

import pytest

from tests.support.vaults import COMMAND, run
from wikiwright import __version__


def test_help_and_version():
    assert run("--version").out == f"wikiwright {__version__}\n"
    assert "contradictions" in run("--help").out
    assert "--dry-run" in run("rename", "--help").out


@pytest.mark.parametrize(
    "arguments", [["nonsense"], ["check", "--nonsense"], ["rename"], ["kb", "x"]]
)
def test_a_usage_error_is_json_too(arguments):
    done = run(*arguments, "--json")
    assert (done.status, done.json["error"]["code"]) == (2, "usage")


def test_a_missing_vault_cannot_run(tmp_path):
    done = run("check", "--vault", tmp_path / "gone", "--json")
    assert done.status == 2 and "gone is not a folder" in done.json["error"]["message"]


def test_nothing_to_undo_is_a_refusal(make_vault):
    done = make_vault().run("undo", "--yes", "--json")
    assert (done.status, done.json["error"]["code"]) == (1, "nothing-to-undo")


def test_output_is_utf8_whatever_the_locale(make_vault):
    legacy = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "[[日本]]" in make_vault({"n.md": "[[日本]]"}).run("check", env=legacy).out


def test_a_reader_that_stops_early_causes_no_traceback(make_vault):
    vault, pipe = make_vault({"n.md": "[[no]]\n" * 5000}), subprocess.PIPE
    with subprocess.Popen(
        [*COMMAND, "check", "--vault", vault.root], stdout=pipe, stderr=pipe
    ) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
