"""Checking a vault."""

from msgspec import Struct

from wikiwright.api.last_check import check_vault
from wikiwright.api.problems import CheckResult, check_files
from wikiwright.api.session import Session
from wikiwright.api.table import Needs, Operation


class CheckParams(Struct, frozen=True, forbid_unknown_fields=True):
    paths: tuple[str, ...] = ()
    """Files or folders to report on; by default the whole vault."""


def check(session: Session, params: CheckParams) -> CheckResult:
    """Find broken links and other problems, each with its place and its likely target."""
    vault = session.vault
    if params.paths or vault.index.is_loaded or vault.buffers or not vault.cached:
        return check_files(vault, params.paths, session.progress)
    return check_vault(vault, session.progress)


OPERATIONS = (Operation("check", check, uses_index=True, needs=Needs(vault="either")),)
