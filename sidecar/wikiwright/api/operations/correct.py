"""Flagging a contradiction, and correcting a fact everywhere."""

from wikiwright.api.session import Outcome, Session
from wikiwright.api.table import Needs, Operation
from wikiwright.claims.corrections.search import CorrectReport
from wikiwright.kb.correct.workflow import CorrectRequest, plan_correction
from wikiwright.kb.flag.workflow import FlagReport, FlagRequest, plan_flag


def flag(session: Session, params: FlagRequest) -> Outcome[FlagReport]:
    """Record that a raw source or another page contradicts a claim on a page. Decides nothing."""
    return session.offer(plan_flag(session.vault, params))


def correct(session: Session, params: CorrectRequest) -> Outcome[CorrectReport]:
    """Correct a fact wherever it is stated. Raw sources, the log and titles are only listed."""
    return session.offer(plan_correction(session.vault, params, session.progress))


OPERATIONS = (
    Operation("kbFlag", flag, "plan", needs=Needs(shows=("page",))),
    Operation("kbCorrect", correct, "plan", needs=Needs()),
)
