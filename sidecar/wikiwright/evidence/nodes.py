"""The vault's nodes, from the graph file or else from the pages themselves."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from wikiwright.errors import UnreadableError
from wikiwright.evidence.pages import FOLDERS, read_text
from wikiwright.evidence.properties import read_title
from wikiwright.markdown.memorylane import split_page
from wikiwright.vault.reading import as_unicode

GRAPH_FILE = "_meta/graph.json"
TITLE_PRIORITY = ("person", "place", "object", "memory", "synthesis", "session")
"""Of pages with one title, a link reaches the first: entity, moment, synthesis, session."""


class GraphNode(NamedTuple):
    id: str
    label: str
    type: str
    """Empty where a graph from another tool does not say."""


class ScannedPage(NamedTuple):
    node: GraphNode
    body: str
    fault: str = ""
    """Why it could not be read."""


def load_nodes(root: str) -> list[GraphNode]:
    nodes = _read_graph(root)
    return [page.node for page in scan_pages(root)] if nodes is None else nodes


def scan_pages(root: str) -> Iterator[ScannedPage]:
    """In order of priority. A page that cannot be read is still a node, named by its id."""
    from wikiwright.vault.walk import walk

    for node_type in TITLE_PRIORITY:
        listing = walk(root, FOLDERS[node_type])
        for path in sorted(listing.files):
            if not path.endswith(".md") or path in listing.refused:
                continue
            block = body = fault = ""
            try:
                block, body = split_page(read_text(root, path, is_listed=True))
            except UnreadableError as error:
                fault = as_unicode(error.message)
            node_id = as_unicode(path.rpartition("/")[2][:-3])
            node = GraphNode(node_id, read_title(block) or node_id, node_type)
            yield ScannedPage(node, body, fault)


def _read_graph(root: str) -> list[GraphNode] | None:
    try:
        nodes = [
            GraphNode(node["id"], str(node.get("label") or node["id"]), str(node.get("type", "")))
            for node in json.loads(read_text(root, GRAPH_FILE))["nodes"]
        ]
    except (UnreadableError, ValueError, KeyError, TypeError, RecursionError):
        return None
    return nodes if nodes and all(isinstance(node.id, str) for node in nodes) else None
