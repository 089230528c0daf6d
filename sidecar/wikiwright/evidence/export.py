"""One page's evidence object, or the error object that stands for it."""

import json
import os
from typing import Any

from wikiwright.errors import UnreadableError
from wikiwright.evidence.appearance import media_tone, type_label
from wikiwright.evidence.connections import Resolver
from wikiwright.evidence.location import find_vault
from wikiwright.evidence.nodes import load_nodes
from wikiwright.evidence.pages import FOLDERS, find_block, read_text
from wikiwright.evidence.properties import as_label, parse_properties
from wikiwright.markdown.memorylane import link_targets, read_blocks, split_page
from wikiwright.vault.reading import as_unicode

NOT_CONFIGURED = "vault not configured for evidence export"


def evidence(
    block_id: str | None,
    node_type: str | None = None,
    vault: str | os.PathLike[str] | None = None,
) -> dict[str, Any]:
    """The page `block_id` as `shared-schema/evidence.json` describes it. Nothing is written.

    A failure is an object with the key `error`. With no `vault`, it is found as the command does.
    """
    root = find_vault(vault)
    try:
        if not _is_configured(root):
            return {"error": NOT_CONFIGURED}
    except UnreadableError as error:
        return {"error": error.message}
    if not block_id:
        return {"error": "missing block_id"}
    if node_type and node_type not in FOLDERS:
        reason = f"unknown node_type: expected one of {', '.join(FOLDERS)}"
        return {"error": reason, "node_type": as_unicode(node_type)}
    found, block_id = find_block(root, block_id, node_type), as_unicode(block_id)
    if found is None:
        return {"error": "block not found", "block_id": block_id}
    try:
        return _describe(root, block_id, *found)
    except UnreadableError as error:
        return {"error": as_unicode(error.message), "block_id": block_id}


def to_json(result: dict[str, Any]) -> str:
    return json.dumps(result, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


def _is_configured(root: str) -> bool:
    if not os.path.isfile(f"{root}/AGENTS.md"):
        return False
    # Often a link to a repository's own instructions. None of its text reaches the result.
    words = read_text(root, "AGENTS.md", is_listed=True).lower().split()
    return "frontend type mapping" in " ".join(words)


def _describe(root: str, block_id: str, node_type: str, path: str) -> dict[str, Any]:
    block, body = split_page(read_text(root, path))
    try:
        properties = parse_properties(block)
    except ValueError:
        return {"error": "frontmatter parse failed", "block_id": block_id}
    targets = link_targets(body)
    connected = Resolver(root, load_nodes(root)).connected(targets) if targets else []
    result = {
        "typeLabel": type_label(node_type, properties),
        "title": as_label(properties.get("title")) or block_id,
        "mediaTone": media_tone(node_type, properties),
        "frontmatter": properties,
        "body": read_blocks(body),
        "connected": [node.id for node in connected],
    }
    status = as_label(properties.get("ingest_status")).strip().lower()
    if status in ("pending", "failed"):
        result["status_warning"] = status
    return result
