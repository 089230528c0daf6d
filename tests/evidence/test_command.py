import json
import os
import subprocess
import sys

import jsonschema
import pytest

from tests.support.vaults import REPOSITORY, run
from wikiwright.api.session import Session
from wikiwright.api.table import all_operations
from wikiwright.errors import RefusedError
from wikiwright.vault.vault import Vault

EXAMPLE = REPOSITORY / "examples/memorylane"
SCHEMA = json.loads((REPOSITORY / "shared-schema/evidence.json").read_bytes())
PAGE = "---\ntitle: Café ☕\ntags: [a]\n---\n\n# Café\n\nOne\ntwo [[café]]\n"
OUTPUT = (
    '{"typeLabel":"memory · moment","title":"Café ☕","mediaTone":"#7b8a90",'
    '"frontmatter":{"title":"Café ☕","tags":["a"]},"body":[{"kind":"h1","text":"Café"},'
    '{"kind":"p","text":"One two [[café]]"}],"connected":["café"]}\n'
)


def call(name, **params):
    return all_operations()[name].call(Session(Vault(EXAMPLE)), params)


@pytest.mark.parametrize("text", [PAGE, "\ufeff" + PAGE.replace("\n", "\r\n"), PAGE.rstrip()])
def test_compact_utf8_in_any_locale_and_nothing_written(lane, home, text):
    vault = lane({"moments/café.md": text})
    before = vault.snapshot()
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    if not str(REPOSITORY).isascii():  # Python could not find this checkout in such a locale.
        ascii_only = {"PYTHONIOENCODING": "ascii"}
    assert vault.run("evidence", "café", "--json", env=os.environ | ascii_only) == (0, OUTPUT, "")
    assert vault.snapshot() == before
    assert list(home.iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ([], "missing block_id"),
        (["nope"], "block not found"),
        (["bad"], "frontmatter parse failed"),
        (["bad", "moment"], "memory, person, place, object, session, synthesis"),
        (["latin"], "moments/latin.md: line 1 is not UTF-8"),
        (["wide"], "moments/wide.md: it is UTF-16"),
        (["bad", "--pretty"], "unknown option --pretty"),
        (["a", "memory", "c"], "too many arguments"),
    ],
)
def test_every_failure_is_one_object(lane, arguments, error):
    files = {"bad": "---\n- a\n---\n", "latin": b"caf\xe9", "wide": "a".encode("utf-16")}
    result = lane({f"moments/{name}.md": x for name, x in files.items()}).run(
        "evidence", *arguments
    )
    assert (result.status, result.err) == (1, "")
    assert error in result.json["error"]
    jsonschema.validate(result.json, SCHEMA)


@pytest.mark.parametrize("files", [{}, {"AGENTS.md": "Frontend notes"}])
def test_a_vault_must_be_configured(make_vault, files):
    result = make_vault({"moments/a.md": "", **files}).run("evidence", "a")
    assert result == (1, '{"error":"vault not configured for evidence export"}\n', "")


def test_which_vault(make_vault, home):
    names = ["flag", "variable", "dot env", "config", "project"]
    top = make_vault({f"{name}/AGENTS.md": "FRONTEND TYPE MAPPING" for name in names})
    for name in names:
        top.write(f"{name}/moments/a.md", f"---\ntitle: {name}\n---\n")
    top.write("project/.wikiwright.toml", "")
    top.write("project/moments/.env", "OTHER=1\n# OBSIDIAN_VAULT_PATH=no\n")

    def title(*arguments, **variables):
        cwd = top.root / "project/moments"
        return run("evidence", "a", *arguments, cwd=cwd, env=os.environ | variables).json["title"]

    assert title() == "project"
    (home / ".obsidian-wiki").mkdir()
    (home / ".obsidian-wiki/config").write_text(f"OBSIDIAN_VAULT_PATH={top.root}/config # mine\n")
    assert title() == "config"
    top.write(".env", '\ufeffexport OBSIDIAN_VAULT_PATH="dot env"\r\n')
    assert title() == "dot env"
    variable = {"OBSIDIAN_VAULT_PATH": str(top.root / "variable")}
    assert title(**variable) == "variable"
    assert title(f"--vault={top.root / 'flag'}", **variable) == "flag"


def test_the_usual_path_loads_no_heavy_library():
    program = (
        "import sys; from wikiwright.cli.commands.evidence import main; main();"
        "sys.exit(bool({'msgspec', 'yaml', 'argparse'} & sys.modules.keys()))"
    )
    command = [sys.executable, "-c", program, "walk01_000012", "--vault", EXAMPLE]
    done = subprocess.run(command, capture_output=True, check=True)
    assert "millpond" in json.loads(done.stdout)["connected"]


def test_the_example_has_all_six_types_and_fits_the_schema():
    pages = [call("evidence", block_id=file.stem) for file in EXAMPLE.glob("*/**/*.md")]
    for page in pages:
        jsonschema.validate(page, SCHEMA)
    assert len({page["typeLabel"].split()[0] for page in pages}) == 6


def test_the_sheet_names_the_files_to_open():
    sheet = call("evidenceSheet", path="moments/walk01_000047.md")
    assert sheet["json"] + "\n" == run("evidence", "walk01_000047", "--vault", EXAMPLE).out
    assert sheet["status_warning"] == "pending"
    assert {"name": "tags", "value": "outdoor, birds"} in sheet["properties"]
    assert {"text": "Millpond", "path": "entities/places/millpond.md"} in sheet["connected"]
    assert sheet["blocks"][-1]["links"][0]["path"] == "moments/walk01_000012.md"
    with pytest.raises(RefusedError, match="has no evidence"):
        call("evidenceSheet", path="AGENTS.md")
