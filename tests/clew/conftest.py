import json

import jsonschema
import pytest

from tests.support.clew import SCHEMA, Exported


@pytest.fixture
def export(make_vault, tmp_path):
    """Runs `clew --json --out`, and holds every package to the schema and the vault unchanged."""

    def run(files, *arguments, yes=True):
        vault = make_vault(files) if isinstance(files, dict) else files
        file, before = tmp_path / "package.json", vault.snapshot()
        file.unlink(missing_ok=True)
        done = vault.run("clew", "--json", "--out", file, *arguments, *["--yes"][:yes])
        assert vault.snapshot() == before
        package = json.loads(file.read_bytes()) if file.exists() else None
        assert (package is not None) == (done.status == 0), done
        if package:
            jsonschema.Draft202012Validator(SCHEMA).validate(package)
        return Exported(done.status, done.json, package)

    return run
