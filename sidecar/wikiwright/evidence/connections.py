"""Which nodes a body's wikilinks reach. This follows the frontend's rule, not Obsidian's."""

import unicodedata
from collections.abc import Iterable

from wikiwright.evidence.nodes import TITLE_PRIORITY, GraphNode
from wikiwright.evidence.pages import find_block

_OTHER_TYPE_NAMES = {"moment": "memory", "entity": "person"}


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip().casefold()


class Resolver:
    def __init__(self, root: str, nodes: Iterable[GraphNode]) -> None:
        self._root = root
        self._titled: dict[str, list[GraphNode]] = {}
        self._named: dict[str, list[GraphNode]] = {}
        for node in nodes:
            self._titled.setdefault(_key(node.label), []).append(node)
            self._named.setdefault(_key(node.id), []).append(node)

    def find(self, target: str) -> GraphNode | None:
        """By title, else by id."""
        key = _key(target)
        named = self._named.get(key, [])
        found = self._titled.get(key) or [node for node in named if node.id == target] or named
        return min(found, key=self._rank) if len(found) > 1 else next(iter(found), None)

    def connected(self, targets: Iterable[str]) -> list[GraphNode]:
        """One for each id that is reached, in alphabetical order."""
        reached = {node.id: node for node in map(self.find, targets) if node}
        return sorted(reached.values(), key=lambda node: (node.id.casefold(), node.id))

    def _rank(self, node: GraphNode) -> tuple[int, str]:
        """Never the order in the graph file, which another tool may have written."""
        node_type = node.type
        if node_type not in TITLE_PRIORITY:
            on_disk = find_block(self._root, node.id, None)
            node_type = on_disk[0] if on_disk else _OTHER_TYPE_NAMES.get(node_type, "session")
        return TITLE_PRIORITY.index(node_type), node.id
