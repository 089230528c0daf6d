"""Reads `_registry.yaml`, which says where each repository's memory is."""

import posixpath
from pathlib import Path
from typing import NamedTuple

from wikiwright.errors import WikiwrightError
from wikiwright.markdown.frontmatter import as_flag
from wikiwright.markdown.lines import BOM, LineTable
from wikiwright.markdown.yaml_tree import Node, YamlError, parse_yaml
from wikiwright.memory.location import INDEX, REGISTRY, holds_memory
from wikiwright.vault.paths import folder_of, is_note, is_within, locate
from wikiwright.vault.reading import decode, read_bytes

VERSION = 1
EMPTY = "subgraphs: []\n"
MATCH_KEYS = ("git_remote", "repo_name", "path_prefix")


class Subgraph(NamedTuple):
    id: str
    path: str
    entry: str
    namespace: str = ""
    always_in_namespace: bool = False
    git_remote: tuple[str, ...] = ()
    repo_name: tuple[str, ...] = ()
    path_prefix: tuple[str, ...] = ()
    node: Node | None = None
    """Its place in the registry. None for one that is not listed there."""


class RegistryError(WikiwrightError):
    def __init__(self, text: str, offset: int, reason: str) -> None:
        self.offset, self.reason = min(offset, len(text.rstrip())), reason
        line = LineTable(text).position(self.offset)[0] + 1
        advice = "Correct that line; the file is left as it is."
        super().__init__("bad-registry", f"{REGISTRY}, line {line}: {reason}. {advice}")


def load_registry(root: Path) -> list[Subgraph]:
    """Empty where there is no registry."""
    if not holds_memory(root):
        return []
    text = decode(read_bytes(locate(root, REGISTRY), REGISTRY), REGISTRY)
    return with_shared(root, parse_registry(text))


def with_shared(root: Path, listed: list[Subgraph]) -> list[Subgraph]:
    """A namespace's `shared` folder counts although it is not listed."""
    namespaces = dict.fromkeys(subgraph.namespace for subgraph in listed if subgraph.namespace)
    shared = (shared_subgraph(listed, namespace) for namespace in namespaces)
    return listed + [s for s in shared if s not in listed and (root / s.entry).is_file()]


def shared_subgraph(subgraphs: list[Subgraph], namespace: str) -> Subgraph:
    """Where what holds for several of a namespace's subgraphs goes. It may not exist yet."""
    path, name = f"{namespace}/shared", f"{namespace}-shared"
    name = path if any(subgraph.id == name for subgraph in subgraphs) else name
    new = Subgraph(name, path, f"{path}/{INDEX}", namespace, always_in_namespace=True)
    return next((subgraph for subgraph in subgraphs if subgraph.path == path), new)


def named_subgraph(subgraphs: list[Subgraph], name: str) -> Subgraph | None:
    by_path = (subgraph for subgraph in subgraphs if subgraph.path == name.strip("/"))
    return next((s for s in subgraphs if s.id == name), None) or next(by_path, None)


def subgraph_holding(subgraphs: list[Subgraph], path: str) -> Subgraph | None:
    holders = (subgraph for subgraph in subgraphs if is_within(path, subgraph.path))
    return max(holders, key=lambda subgraph: len(subgraph.path), default=None)


def is_node(subgraphs: list[Subgraph], path: str) -> bool:
    """A note in a subgraph, other than its index and the like, whose names start with `_`."""
    holder = subgraph_holding(subgraphs, path) if is_note(path) else None
    return holder is not None and path != holder.entry and "/_" not in path[len(holder.path) :]


def parse_tree(text: str) -> Node | None:
    try:
        return parse_yaml(text, int(text.startswith(BOM)))
    except YamlError as error:
        raise RegistryError(text, error.offset, error.reason) from None


def parse_registry(text: str) -> list[Subgraph]:
    tree = parse_tree(text)
    if tree is None or tree.value() is None:
        return []
    _check_mapping(text, tree, "it should hold `subgraphs:` and a list")
    if (version := tree.get("version")) and version.value() != VERSION:
        raise RegistryError(text, version.start, f"only version {VERSION} can be read")
    listed = tree.get("subgraphs")
    if listed is None or (listed.kind != "list" and listed.value() is not None):
        raise RegistryError(text, (listed or tree).start, "it should hold `subgraphs:` and a list")
    subgraphs: dict[str, Subgraph] = {}
    for node in listed.children:
        subgraph = _subgraph(text, node)
        if subgraphs.setdefault(subgraph.id, subgraph) is not subgraph:
            raise RegistryError(text, node.start, f"the id `{subgraph.id}` is used twice")
    return list(subgraphs.values())


def _subgraph(text: str, node: Node) -> Subgraph:
    _check_mapping(text, node, "an entry should be `key: value` lines")
    name, path = _one(text, node, "id"), _vault_path(text, node, "path")
    if not name or not path:
        raise RegistryError(text, node.start, f"the entry has no `{'path' if name else 'id'}`")
    rules = node.get("match")
    if rules and rules.value() is not None:
        _check_mapping(text, rules, f"`match` should hold {', '.join(MATCH_KEYS)}")
    remotes, names, prefixes = (_several(text, rules, key) for key in MATCH_KEYS)
    namespace = _vault_path(text, node, "namespace") or folder_of(path)
    always = node.get("always_in_namespace")
    is_always = as_flag(always.value()) if always else path == f"{namespace}/shared"
    entry = _vault_path(text, node, "entry") or f"{path}/{INDEX}"
    return Subgraph(name, path, entry, namespace, is_always, remotes, names, prefixes, node)


def _check_mapping(text: str, node: Node, expected: str) -> None:
    if node.kind != "mapping":
        raise RegistryError(text, node.start, expected)
    seen: set[str] = set()
    for key, _ in node.pairs():
        if key.text in seen:
            raise RegistryError(text, key.start, f"`{key.text}` is there twice")
        seen.add(key.text)


def _several(text: str, mapping: Node | None, key: str) -> tuple[str, ...]:
    found = mapping.get(key) if mapping else None
    items = [] if found is None else found.children if found.kind == "list" else [found]
    for item in items:
        if item.kind != "scalar":
            raise RegistryError(text, item.start, f"`{key}` should be text")
    return tuple(item.text.strip() for item in items if item.value() is not None and item.text)


def _one(text: str, mapping: Node, key: str) -> str:
    found = mapping.get(key)
    if found and found.kind != "scalar":
        raise RegistryError(text, found.start, f"`{key}` should be one value")
    return "".join(_several(text, mapping, key))


def _vault_path(text: str, mapping: Node, key: str) -> str:
    written = _one(text, mapping, key)
    path = posixpath.normpath(written.replace("\\", "/")) if written else ""
    if path.partition("/")[0] in (".", "..", "~") or path[:1] == "/" or path[1:2] == ":":
        reason = f"`{key}: {written}` leads outside the vault, or is the vault itself"
        raise RegistryError(text, (mapping.get(key) or mapping).start, reason)
    return path
