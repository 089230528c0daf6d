"""Checking a vault."""

from msgspec import Struct

from wikiwright.api.problems import Problem, files_to_check, findings_in, label_of, locate_findings
from wikiwright.api.session import Session
from wikiwright.api.table import Operation
from wikiwright.links.causes import Cause, summarise
from wikiwright.links.diagnose import Diagnoser
from wikiwright.vault.answer_cache import remembered
from wikiwright.vault.paths import is_note


class CheckParams(Struct, frozen=True, forbid_unknown_fields=True):
    paths: tuple[str, ...] = ()
    """Files or folders to report on; by default the whole vault."""


class CheckResult(Struct, frozen=True):
    notes: int
    links: int
    problems: list[Problem]
    causes: list[Cause]


def check(session: Session, params: CheckParams) -> CheckResult:
    """Find broken links and other problems, each with its place and its likely target."""
    if params.paths or session.vault.index.is_loaded:
        return _check(session, params)
    return remembered(session.vault, "check", CheckResult, lambda: _check(session, params))


def _check(session: Session, params: CheckParams) -> CheckResult:
    vault, index = session.vault, session.vault.index
    paths = files_to_check(vault, params.paths)
    if not params.paths:
        index.load(session.progress)
    diagnoser, problems, links = Diagnoser(vault), [], 0
    for path in paths:
        links += sum([link.settled and not link.fault for link in index.facts(path).links])
        if findings := findings_in(vault, path, diagnoser):
            problems += locate_findings(vault, path, findings)
    causes = summarise(vault, ((problem.cause, problem.path) for problem in problems), label_of)
    return CheckResult(sum(map(is_note, paths)), links, problems, causes)


OPERATIONS = (Operation("check", check, uses_index=True),)
