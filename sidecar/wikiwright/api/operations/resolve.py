"""Listing and resolving contradictions."""

from msgspec import Struct

from wikiwright.api.session import Outcome, Session
from wikiwright.api.table import Needs, Operation, Reply
from wikiwright.errors import RefusedError
from wikiwright.kb.resolve.request import ResolveReport, ResolveRequest
from wikiwright.kb.resolve.workflow import plan_resolution
from wikiwright.wiki.contradictions import Contradictions, list_contradictions


class ContradictionsParams(Struct, frozen=True, forbid_unknown_fields=True):
    page: str | None = None
    """A slug or a path; by default every page."""
    as_saved: bool = False
    """Read the files on disk, as `resolve` does, and not an editor's text."""


class SourceParams(Struct, frozen=True, forbid_unknown_fields=True):
    page: str
    source: str
    """One of the sources of an open entry on that page."""


class SourceText(Struct, frozen=True):
    path: str
    text: str


def contradictions(session: Session, params: ContradictionsParams) -> Contradictions:
    """List the open contradictions, each with both claims and their sources."""
    vault = session.vault
    if params.as_saved:
        vault = vault.copy(with_buffers=False)
        vault.refresh()
    return list_contradictions(vault, params.page)


def contradiction_source(session: Session, params: SourceParams) -> SourceText:
    """Read a source that one side of an open contradiction rests on."""
    vault = session.vault
    entries = list_contradictions(vault, params.page).contradictions
    if not any(params.source in (*e.existing.sources, *e.new.sources) for e in entries):
        message = f"{params.source} is not a source of an open contradiction on {params.page}."
        raise RefusedError("bad-source", message)
    return SourceText(params.source, vault.read(params.source))


def resolve(session: Session, params: ResolveRequest) -> Outcome[ResolveReport]:
    """Settle one contradiction. Returns questions until all is settled, and then the plan."""
    return session.offer(plan_resolution(session.vault, params, session.settings, session.progress))


OPERATIONS = (
    Operation(
        "contradictions",
        contradictions,
        needs=Needs(shows=("page",)),
        reply=Reply(paged="contradictions"),
    ),
    Operation("contradictionSource", contradiction_source, needs=Needs(shows=("source",))),
    Operation("resolve", resolve, "plan", needs=Needs(shows=("page",))),
)
