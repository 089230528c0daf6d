"""Where the wiki keeps its layers."""

from msgspec import Struct

from wikiwright.api.session import Outcome, Session
from wikiwright.api.table import Operation
from wikiwright.dialogue import Answer
from wikiwright.wiki.layout_choice import LAYOUT, LayoutReport, plan_layout


class LayoutParams(Struct, frozen=True, forbid_unknown_fields=True):
    answers: tuple[Answer, ...] = ()


def layout(session: Session, params: LayoutParams) -> Outcome[LayoutReport]:
    """Say which folders are pages and sources, and why. In doubt, ask and plan to save that."""
    answer = next((answer.value for answer in params.answers if answer.id == LAYOUT), "")
    return session.offer(plan_layout(session.vault, answer))


OPERATIONS = (Operation("kbLayout", layout, "plan"),)
