"""Says what is wrong with a set-up. One fault never hides the others."""

from collections.abc import Callable, Mapping
from pathlib import Path

from msgspec import Struct

from wikiwright.errors import WikiwrightError
from wikiwright.setup import device_checkups, vault_checkups
from wikiwright.setup.checkup import Checkup
from wikiwright.vault.config import Config
from wikiwright.vault.vault import Vault


class Diagnosis(Struct, frozen=True):
    ok: bool
    checks: list[Checkup]


def diagnose(root: str | Path, config_folder: str, settings: Mapping[str, object]) -> Diagnosis:
    try:
        vault = Vault(root, config_folder=config_folder)
    except WikiwrightError:
        vault = Vault(root, config_folder=config_folder, config=Config())
    checks: dict[str, Callable[[], Checkup]] = {
        "sidecar": device_checkups.check_sidecar,
        "vault": lambda: vault_checkups.check_files(vault),
        "config": lambda: vault_checkups.check_config(vault.root),
        "layout": lambda: vault_checkups.check_layout(vault),
        "journal": lambda: vault_checkups.check_journal(vault.root),
        "plugin": lambda: vault_checkups.check_plugin(vault),
        "record": device_checkups.check_record,
        "folders": lambda: device_checkups.check_folders(vault.root),
        "search": device_checkups.check_search,
        "local-models": device_checkups.check_model_runtime,
        "chat-model": lambda: device_checkups.check_chat_model(settings),
    }
    results = [_run(name, check) for name, check in checks.items()]
    return Diagnosis(all(result.status != "problem" for result in results), results)


def _run(name: str, check: Callable[[], Checkup]) -> Checkup:
    try:
        return check()
    except WikiwrightError as error:
        return Checkup(name, "problem", error.message)
    except OSError as error:
        message = f"{error.filename}: {error.strerror}. Check its permissions."
        return Checkup(name, "problem", message)
