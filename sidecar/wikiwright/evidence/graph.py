"""Writing `_meta/graph.json`, which saves `evidence` a scan of every page."""

import json

from msgspec import Struct

from wikiwright.errors import RefusedError
from wikiwright.evidence.connections import Resolver
from wikiwright.evidence.nodes import GRAPH_FILE, TITLE_PRIORITY, scan_pages
from wikiwright.evidence.pages import FOLDERS
from wikiwright.markdown.memorylane import link_targets
from wikiwright.vault.plan import Draft, Proposal
from wikiwright.vault.vault import Vault

GRAPH_VERSION = 1


class GraphReport(Struct, frozen=True):
    path: str
    nodes: int
    edges: int
    skipped: tuple[str, ...] = ()
    """Why a page's title and links could not be read, for each such page."""


def plan_graph(vault: Vault) -> Proposal[GraphReport]:
    root = str(vault.root)
    pages = list(scan_pages(root))
    if not pages and not vault.exists(GRAPH_FILE):
        folders = ", ".join(f"{folder}/" for folder in FOLDERS.values())
        message = f"{root} has no page in {folders}. Name a MemoryLane vault with --vault."
        raise RefusedError("no-pages", message)
    nodes = [page.node for page in pages]
    resolver = Resolver(root, nodes)
    edges = {
        (page.node.id, other.id)
        for page in pages
        for other in resolver.connected(link_targets(page.body))
    }
    members = {
        "version": str(GRAPH_VERSION),
        "title_priority": json.dumps(TITLE_PRIORITY),
        "nodes": _one_a_line([node._asdict() for node in nodes]),
        "edges": _one_a_line([{"source": a, "target": b} for a, b in sorted(edges)]),
    }
    lines = ",\n".join(f'"{name}": {value}' for name, value in members.items())
    draft = Draft(vault)
    draft.write(GRAPH_FILE, f"{{\n{lines}\n}}\n")
    report = GraphReport(
        GRAPH_FILE, len(nodes), len(edges), tuple(p.fault for p in pages if p.fault)
    )
    return Proposal(plan=draft.plan("Export the graph"), report=report)


def _one_a_line(items: list[dict[str, str]]) -> str:
    """So that a diff shows just the nodes and edges that changed."""
    lines = (json.dumps(item, ensure_ascii=False, separators=(",", ":")) for item in items)
    return "[\n" + ",\n".join(lines) + "\n]"
