"""Applying a previewed plan, and taking one back."""

from msgspec import Struct

from wikiwright.api.session import Applied, Outcome, Session
from wikiwright.api.table import Needs, NoParams, Operation, Reply
from wikiwright.links.breakage import broken_by_undo
from wikiwright.vault.history import Change, plan_undo, read_history
from wikiwright.vault.plan import Proposal
from wikiwright.vault.rewrite import LeftNote


class ApplyParams(Struct, frozen=True, forbid_unknown_fields=True):
    plan: str
    """The id of a plan that another operation returned."""


class UndoParams(Struct, frozen=True, forbid_unknown_fields=True):
    change: int | None = None
    """By default the last change that still stands."""


class UndoReport(Struct, frozen=True):
    undone: Change
    left: list[LeftNote]
    """Notes with a link, written since, that the undo breaks."""


class History(Struct, frozen=True):
    history: list[Change]


def apply(session: Session, params: ApplyParams) -> Applied:
    """Write exactly the plan that was previewed, whole or not at all. A stale plan is refused."""
    return session.apply(params.plan)


def undo(session: Session, params: UndoParams) -> Outcome[UndoReport]:
    """Plan restoring every byte that a change wrote. Refused if a file was edited since."""
    change, plan, undoing = plan_undo(session.vault.root, params.change)
    left = broken_by_undo(session.vault, plan)
    report, warnings = UndoReport(change, left), tuple(map(str, left))
    proposal = Proposal(plan=plan, report=report, digest=str(change.id), warnings=warnings)
    return session.offer(proposal, undoing=undoing)


def history(session: Session, params: NoParams) -> History:
    """List the changes applied to the vault on this device, newest first."""
    return History(read_history(session.vault.root))


OPERATIONS = (
    Operation("apply", apply, "write", needs=Needs(applies="plan", vault="none")),
    Operation("undo", undo, "plan", needs=Needs(consults_sources=True, vault="either")),
    Operation("history", history, needs=Needs(vault="either"), reply=Reply(paged="history")),
)
