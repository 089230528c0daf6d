"""Linting a knowledge base."""

from collections import Counter

from msgspec import Struct

from wikiwright.api.problems import (
    Problem,
    files_to_check,
    problems_in,
)
from wikiwright.api.session import Outcome, Session
from wikiwright.api.table import Needs, Operation
from wikiwright.errors import WikiwrightError
from wikiwright.kb.lint.codes import CODES
from wikiwright.kb.lint.workflow import Fault, label_of, run_lint
from wikiwright.vault.plan import Draft, Proposal
from wikiwright.vault.vault import Vault
from wikiwright.wiki.pages import require_layout

FIXABLE = [name for name, code in CODES.items() if code.remedy]


class LintParams(Struct, frozen=True, forbid_unknown_fields=True):
    fix: tuple[str, ...] = ()
    """The codes to fix, or "all". By default nothing is fixed."""


class LintCount(Struct, frozen=True):
    label: str
    count: int
    fix: str | None
    """The code to pass in `fix`, where there is a mechanical remedy."""
    remedy: str


class LintReport(Struct, frozen=True):
    pages: int
    fixed: int
    problems: list[Problem]
    """Those that remain once the plan is applied."""
    counts: list[LintCount]
    notes: list[str]


def kb_lint(session: Session, params: LintParams) -> Outcome[LintReport]:
    """Check the knowledge base's rules and links, and plan writing Orphan Watch and the log.

    Fixes only the kinds of drift named in `fix`.
    """
    layout, codes = require_layout(session.vault), _chosen_codes(params.fix)
    session.vault.index.load(session.progress)
    draft = Draft(session.vault)
    run = run_lint(draft, _find, codes, session.progress)
    problems = _problems(run.after)
    pages = sum(map(layout.is_content, run.after.index.files))
    report = LintReport(pages, run.fixed, problems, _counts(problems), run.notes)
    return session.offer(Proposal(plan=draft.plan("Lint the knowledge base"), report=report))


def _chosen_codes(asked: tuple[str, ...]) -> list[str]:
    codes = [name if name.startswith("kb-") else f"kb-{name}" for name in asked if name != "all"]
    for code in codes:
        if code not in FIXABLE:
            message = f"There is no fix {code}. Choose all, or from: {', '.join(FIXABLE)}."
            raise WikiwrightError("bad-params", message)
    return FIXABLE if "all" in asked else codes


def _problems(vault: Vault) -> list[Problem]:
    layout = require_layout(vault)
    paths = (
        path
        for path in files_to_check(vault)
        if layout.is_content(path) or layout.is_gated(path) or path in (layout.index, layout.log)
    )
    return problems_in(vault, paths)


def _find(vault: Vault) -> list[Fault]:
    return [(problem.path, problem.code, problem.target) for problem in _problems(vault)]


def _counts(problems: list[Problem]) -> list[LintCount]:
    counted = Counter((label_of(p.code), p.code if p.code in FIXABLE else None) for p in problems)
    return [
        LintCount(label, count, code, CODES[code].remedy if code else "")
        for (label, code), count in counted.most_common()
    ]


OPERATIONS = (Operation("kbLint", kb_lint, "plan", uses_index=True, needs=Needs()),)
