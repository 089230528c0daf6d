"""Giving a source its new text, and naming the claims that rested on the old."""

from msgspec import Struct

from wikiwright.api.session import Outcome, Session
from wikiwright.api.table import Needs, Operation
from wikiwright.kb.drop.request import ReviseRequest
from wikiwright.places import TextPlace
from wikiwright.vault.plan import Proposal


class ReviseReport(Struct, frozen=True):
    path: str
    kept: str
    """The path of the old text."""
    reopened: list[TextPlace]
    warnings: tuple[str, ...]


def kb_revise(session: Session, params: ReviseRequest) -> Outcome[ReviseReport]:
    """Plan the new text of a raw source, given as to kbDrop. The old text is kept beside it.

    `reopened` lists the claims that rested on a changed or removed passage. Verify those again.
    """
    from wikiwright.kb.drop.revising import plan_revision
    from wikiwright.kb.verify.workflow import claims_reopened_by

    revision = plan_revision(session.vault, params, session.progress)
    claims = claims_reopened_by(session.vault, revision.path, revision.text)
    reopened = [TextPlace(claim.path, claim.line, claim.text) for claim in claims]
    report = ReviseReport(revision.path, revision.kept, reopened, revision.warnings)
    return session.offer(Proposal(plan=revision.plan, report=report))


OPERATIONS = (Operation("kbRevise", kb_revise, "plan", needs=Needs(sources="all", address="url")),)
