"""The pages of a MemoryLane vault: where each type lives, and reading one."""

import os

from wikiwright.errors import UnreadableError
from wikiwright.vault.reading import decode, read_bytes

FOLDERS = {
    "memory": "moments",
    "person": "entities/people",
    "place": "entities/places",
    "object": "entities/objects",
    "session": "sessions",
    "synthesis": "synthesis",
}
"""Each node type's folder, in the order in which a block id is looked for."""


def read_text(root: str, path: str, *, is_listed: bool = False) -> str:
    """With no BOM, and LF line ends. A listed file is known to be inside the vault."""
    file = f"{root}/{path}"
    if not is_listed and not os.path.realpath(file).startswith(os.path.join(root, "")):
        raise UnreadableError(path, "it leads outside the vault. Put the file itself there.")
    text = decode(read_bytes(file, path), path).removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def find_block(root: str, block_id: str, node_type: str | None) -> tuple[str, str] | None:
    """The node type and the path of the first page with this id."""
    if "/" in block_id or "\\" in block_id:
        return None
    for kind in [node_type] if node_type else FOLDERS:
        path = f"{FOLDERS[kind]}/{block_id}.md"
        if os.path.isfile(f"{root}/{path}"):
            return kind, path
    return None
