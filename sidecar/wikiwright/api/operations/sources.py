"""Starting a knowledge base, and dropping sources into it."""

from wikiwright.api.session import Outcome, Session
from wikiwright.api.shortening import without_dropped_text
from wikiwright.api.table import Needs, NoParams, Operation, Reply
from wikiwright.kb.drop.request import DropReport, DropRequest
from wikiwright.kb.scaffold import InitReport, plan_scaffold


def kb_init(session: Session, params: NoParams) -> Outcome[InitReport]:
    """Plan the folders, indexes and log of a new knowledge base. Overwrites nothing."""
    return session.offer(plan_scaffold(session.vault))


def kb_drop(session: Session, params: DropRequest) -> Outcome[DropReport]:
    """Plan a pending raw source from a vault file, text, a URL, or a file's bytes.

    A URL is fetched from the network. A duplicate is refused. Ingest the source afterwards.
    One that cannot be read now, such as a scan, is kept pending with the reason in `unread`.
    """
    from wikiwright.kb.drop.workflow import plan_drop

    return session.offer(plan_drop(session.vault, params, session.progress))


OPERATIONS = (
    Operation("kbInit", kb_init, "plan", needs=Needs(sources="pending")),
    Operation(
        "kbDrop",
        kb_drop,
        "plan",
        needs=Needs(consults_sources=True, sources="pending", shows=("note",), address="url"),
        reply=Reply(without_echo=without_dropped_text),
    ),
)
