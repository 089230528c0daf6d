"""A page's evidence made ready to draw, with the file that each link opens."""

import json
from typing import Literal

from msgspec import Struct

from wikiwright.errors import RefusedError
from wikiwright.evidence.connections import Resolver
from wikiwright.evidence.export import NOT_CONFIGURED, evidence, to_json
from wikiwright.evidence.nodes import GraphNode, load_nodes
from wikiwright.evidence.pages import FOLDERS, find_block, read_text
from wikiwright.markdown.memorylane import Block, link_targets, split_at_links, split_page
from wikiwright.vault.paths import folder_of, stem_of
from wikiwright.vault.vault import Vault

_EXPLANATIONS = {
    NOT_CONFIGURED: 'This vault is not set up for evidence: AGENTS.md needs a "Frontend type '
    'mapping" table.',
    "frontmatter parse failed": "The properties of {path} are not valid YAML. Correct them first.",
    "block not found": "{path} is not on disk. Save it and try again.",
}


class SheetLink(Struct, frozen=True):
    text: str
    path: str | None
    """None where the link reaches no page."""


class SheetBlock(Struct, frozen=True):
    kind: Literal["h1", "h2", "p", "quote", "links"]
    text: str
    links: list[SheetLink]
    parts: list[str | SheetLink]
    """`text` as it is shown, with its links under their titles."""


class SheetProperty(Struct, frozen=True):
    name: str
    value: str


class Sheet(Struct, frozen=True):
    type_label: str
    title: str
    tone: str
    status_warning: str | None
    properties: list[SheetProperty]
    blocks: list[SheetBlock]
    connected: list[SheetLink]
    json: str
    """Exactly what the command prints."""


def read_sheet(vault: Vault, path: str) -> Sheet:
    root = str(vault.root)
    node_type = next((kind for kind, folder in FOLDERS.items() if folder == folder_of(path)), None)
    if node_type is None:
        folders = ", ".join(f"{folder}/" for folder in FOLDERS.values())
        raise RefusedError("no-evidence", f"{path} has no evidence. Open a page in {folders}.")
    found = evidence(stem_of(path), node_type, root)
    if reason := found.get("error"):
        explained = _EXPLANATIONS[reason].format(path=path) if reason in _EXPLANATIONS else reason
        raise RefusedError("no-evidence", explained)
    resolver = Resolver(root, load_nodes(root) if found["connected"] else ())
    connected = resolver.connected(link_targets(split_page(read_text(root, path))[1]))

    def link(item: str) -> SheetLink:
        node = next(map(resolver.find, link_targets(item)), None)
        target, _, alias = item[2:-2].partition("|")
        return SheetLink(alias or (node.label if node else target), node and _path_of(vault, node))

    def drawn(block: Block) -> SheetBlock:
        text = block.get("text", "")
        parts = [link(part) if n % 2 else part for n, part in enumerate(split_at_links(text))]
        return SheetBlock(block["kind"], text, [*map(link, block.get("items", ()))], parts)

    return Sheet(
        found["typeLabel"],
        found["title"],
        found["mediaTone"],
        found.get("status_warning"),
        [SheetProperty(name, _shown(value)) for name, value in found["frontmatter"].items()],
        [*map(drawn, found["body"])],
        [SheetLink(node.label, _path_of(vault, node)) for node in connected],
        to_json(found),
    )


def _path_of(vault: Vault, node: GraphNode) -> str | None:
    found = find_block(str(vault.root), node.id, node.type if node.type in FOLDERS else None)
    if found:
        return found[1]
    nested = vault.index.lookup.find(node.id, "")
    return nested.path if nested else None


def _shown(value: object) -> str:
    if isinstance(value, list) and not any(isinstance(item, list | dict) for item in value):
        return ", ".join(map(_shown, value))
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
