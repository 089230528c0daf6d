"""Reading a page, and writing one with a report on what is new in it."""

from msgspec import Struct

from wikiwright.api.operations.verify import VerifyParams, kb_verify
from wikiwright.api.problems import Problem, problems_in
from wikiwright.api.session import Outcome, Session
from wikiwright.api.table import Needs, Operation
from wikiwright.claims.leads import find_leads
from wikiwright.errors import RefusedError
from wikiwright.kb.review.queue import shown
from wikiwright.kb.verify.report import VerifiedClaim
from wikiwright.kb.write.workflow import Written, draft_page, existing_note
from wikiwright.places import TextPlace
from wikiwright.search.duplicates import DuplicatePair, doubles_of
from wikiwright.vault.plan import Proposal, digest
from wikiwright.vault.vault import Vault
from wikiwright.wiki.wiki import Wiki

_LEADS = 10


class ReadParams(Struct, frozen=True, forbid_unknown_fields=True):
    page: str
    """A slug or a path."""


class PageText(Struct, frozen=True):
    path: str
    text: str
    digest: str
    """For kbWrite, which then refuses if the page has changed meanwhile."""


class WriteParams(Struct, frozen=True, forbid_unknown_fields=True):
    page: str
    """A slug or a path. A new page with no folder goes where others of its `type` are."""
    text: str
    """The page's whole Markdown."""
    digest: str = ""


class WrittenLead(Struct, frozen=True):
    a: TextPlace
    b: TextPlace
    score: float


class WriteReport(Struct, frozen=True):
    """About what is new in the text, at its lines."""

    path: str
    problems: list[Problem]
    claims: list[VerifiedClaim]
    leads: list[WrittenLead]
    """Statements elsewhere that it may contradict, best first."""
    duplicates: list[DuplicatePair]
    """For a new page: those that may have its subject already."""


def kb_read(session: Session, params: ReadParams) -> PageText:
    """Read a page's whole Markdown."""
    if (path := existing_note(Wiki(session.vault), params.page)) is None:
        raise RefusedError("no-page", f"No page found for slug '{params.page}'.")
    text = session.vault.read(path)
    return PageText(path, text, digest(text))


def kb_write(session: Session, params: WriteParams) -> Outcome[WriteReport]:
    """Write a page whole, and keep the index and the log.

    Read the report before you apply: it has the broken links, the claims that differ from their
    sources, and the statements elsewhere that the new text may contradict.
    """
    written = draft_page(Wiki(session.vault), params.page, params.text, params.digest)
    plan = written.draft.plan(f"{'Create' if written.is_new else 'Write'} {written.path}")
    after = session.vault.with_texts({path: written.draft.read(path) for path in plan.paths()})
    return session.offer(Proposal(plan=plan, report=_report(session, after, written)))


def _report(session: Session, after: Vault, written: Written) -> WriteReport:
    path, lines, wiki = written.path, written.new_lines, Wiki(after)
    before = [] if written.is_new else problems_in(session.vault, [path])
    known = {(problem.code, problem.target) for problem in before}
    problems = [
        p for p in problems_in(after, [path]) if p.line in lines or (p.code, p.target) not in known
    ]
    if not wiki.layout.is_content(path) or not lines:
        return WriteReport(path, problems, [], [], [])
    verified = kb_verify(Session(after), VerifyParams((path,))).claims if after.layout else []
    leads = [
        WrittenLead(shown(x.a), shown(x.b), round(x.score, 3))
        for x in find_leads(Wiki(session.vault), [path], _LEADS, {path: after.read(path)}, lines)
    ]
    return WriteReport(
        path,
        problems,
        [c for c in verified if not lines.isdisjoint(range(c.line, c.end_line + 1))],
        leads,
        doubles_of(wiki, wiki.page(path)) if written.is_new else [],
    )


OPERATIONS = (
    Operation("kbRead", kb_read, needs=Needs(shows=("page",))),
    Operation("kbWrite", kb_write, "plan", needs=Needs(shows=("page",))),
)
