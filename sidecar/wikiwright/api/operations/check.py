"""Checking a vault."""

from msgspec import Struct
from msgspec.structs import replace

from wikiwright.api.last_check import check_vault
from wikiwright.api.problems import CheckResult, check_files, label_of
from wikiwright.api.session import Session
from wikiwright.api.shortening import shorten_problems
from wikiwright.api.table import Needs, Operation, Reply
from wikiwright.links.causes import summarise
from wikiwright.vault.config import Severity


class CheckParams(Struct, frozen=True, forbid_unknown_fields=True):
    paths: tuple[str, ...] = ()
    """Files or folders to report on; by default the whole vault."""
    codes: tuple[str, ...] = ()
    """Only problems with these codes."""
    severity: Severity | None = None


def check(session: Session, params: CheckParams) -> CheckResult:
    """Find broken links and other problems, each with its place and its likely target."""
    vault = session.vault
    if params.paths or vault.index.is_loaded or vault.buffers or not vault.cached:
        result = check_files(vault, params.paths, session.progress)
    else:
        result = check_vault(vault, session.progress)
    if not params.codes and not params.severity:
        return result
    problems = [
        problem
        for problem in result.problems
        if problem.code in (params.codes or [problem.code])
        and params.severity in (None, problem.severity)
    ]
    causes = summarise(vault, ((problem.cause, problem.path) for problem in problems), label_of)
    return replace(result, problems=problems, causes=causes)


OPERATIONS = (
    Operation(
        "check",
        check,
        uses_index=True,
        needs=Needs(vault="either"),
        reply=Reply(paged="problems", lean=shorten_problems),
    ),
)
