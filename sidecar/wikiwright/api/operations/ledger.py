"""Dismissing pairs of statements for good."""

from msgspec import Struct

from wikiwright.api.session import Outcome, Session
from wikiwright.api.table import Needs, Operation
from wikiwright.errors import RefusedError
from wikiwright.vault.layout import LEDGER
from wikiwright.vault.plan import Draft, Proposal
from wikiwright.wiki.ledger import DismissedStatement, record_dismissals


class DismissedPair(Struct, frozen=True):
    a: DismissedStatement
    b: DismissedStatement


class DismissParams(Struct, frozen=True, forbid_unknown_fields=True):
    pairs: tuple[DismissedPair, ...]
    """Candidates as the scan returns them."""


class DismissReport(Struct, frozen=True):
    dismissed: int
    """Pairs that were not dismissed before."""
    ledger: str


def dismiss(session: Session, params: DismissParams) -> Outcome[DismissReport]:
    """Record that pairs of statements do not contradict, so that no scan reports them again."""
    pairs = [(pair.a, pair.b) for pair in params.pairs]
    if not all(side.text.strip() for pair in pairs for side in pair):
        raise RefusedError("bad-text", "A statement is empty. Give both as the scan shows them.")
    draft = Draft(session.vault)
    report = DismissReport(record_dismissals(draft, pairs), LEDGER)
    return session.offer(Proposal(plan=draft.plan("Dismiss a disagreement"), report=report))


OPERATIONS = (Operation("kbDismiss", dismiss, "plan", needs=Needs()),)
