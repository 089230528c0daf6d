"""A MemoryLane vault's pages as evidence, and its graph."""

from typing import Any

from msgspec import Struct

from wikiwright.api.session import Outcome, Session
from wikiwright.api.table import Needs, NoParams, Operation
from wikiwright.evidence import export
from wikiwright.evidence.graph import GraphReport, plan_graph
from wikiwright.evidence.pages import FOLDERS
from wikiwright.evidence.sheet import Sheet, read_sheet

_NEEDS = Needs(opens=tuple(FOLDERS.values()))


class EvidenceParams(Struct, frozen=True, forbid_unknown_fields=True):
    block_id: str = ""
    """The page's file name, without `.md`."""
    node_type: str | None = None
    """memory, person, place, object, session or synthesis; by default the first that has it."""


class SheetParams(Struct, frozen=True, forbid_unknown_fields=True):
    path: str


def evidence(session: Session, params: EvidenceParams) -> dict[str, Any]:
    """Give a MemoryLane page as its frontend's evidence JSON, or an object with `error`."""
    return export.evidence(params.block_id, params.node_type, session.vault.root)


def evidence_sheet(session: Session, params: SheetParams) -> Sheet:
    """Give the evidence of the page at a path, ready to draw, with the files that it links to."""
    return read_sheet(session.vault, session.vault.path_of(params.path))


def graph(session: Session, params: NoParams) -> Outcome[GraphReport]:
    """Plan writing a MemoryLane vault's nodes and edges to `_meta/graph.json`."""
    return session.offer(plan_graph(session.vault))


OPERATIONS = (
    Operation("evidence", evidence, needs=_NEEDS),
    Operation("evidenceSheet", evidence_sheet),
    Operation("graph", graph, "plan", needs=_NEEDS),
)
