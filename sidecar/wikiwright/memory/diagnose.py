"""Orphan nodes, bad frontmatter, and registry entries that lead nowhere."""

import re
from collections.abc import Iterator
from datetime import date

from rapidfuzz.distance import Postfix, Prefix

from wikiwright.errors import WikiwrightError
from wikiwright.markdown.appending import add_links
from wikiwright.markdown.frontmatter import FrontmatterError, parse_frontmatter
from wikiwright.markdown.frontmatter_edit import set_list, set_property
from wikiwright.markdown.lines import line_end, line_start
from wikiwright.markdown.splice import Splice
from wikiwright.markdown.yaml_tree import Node
from wikiwright.memory.location import REGISTRY
from wikiwright.memory.merging import RELATED
from wikiwright.memory.nodes import FOLDERS
from wikiwright.memory.registry import (
    RegistryError,
    Subgraph,
    is_node,
    parse_registry,
    subgraph_holding,
    with_shared,
)
from wikiwright.store.store import stored
from wikiwright.vault.findings import Finding, Fix
from wikiwright.vault.paths import without_md
from wikiwright.vault.vault import Vault
from wikiwright.wiki.wiki import Wiki

ORPHAN, FRONTMATTER, BAD_ENTRY = "memory-orphan", "memory-frontmatter", "memory-registry"
_TYPE_OF_FOLDER = {folder: kind for kind, folder in FOLDERS.items()}


def diagnose_registry(vault: Vault, text: str) -> Iterator[Finding]:
    try:
        subgraphs = parse_registry(text)
    except RegistryError as error:
        span = line_start(text, error.offset), line_end(text, error.offset)
        message = f"No memory is loaded until this is corrected: {error.reason}."
        yield Finding(BAD_ENTRY, *span, message, severity="error")
        return
    for subgraph in subgraphs:
        assert subgraph.node is not None
        if not (vault.root / subgraph.path).is_dir():
            key, target, what = "path", subgraph.path, "folder"
        elif subgraph.entry not in vault.index.files:
            key, target, what = "entry", subgraph.entry, "entry note"
        else:
            continue
        place = subgraph.node.get(key) or subgraph.node.children[0]
        message = (
            f"Subgraph {subgraph.id} leads nowhere: its {what} {target} does not exist. "
            "Correct the entry, or enroll the repository again."
        )
        yield Finding(BAD_ENTRY, place.start, place.end, message, target)


def diagnose_node(vault: Vault, path: str, text: str) -> Iterator[Finding]:
    try:
        listed = [Subgraph(*row) for row in _places(Wiki(vault), REGISTRY)]
    except WikiwrightError:
        return  # Reported once, on the registry.
    subgraphs = with_shared(vault.root, listed)
    home = subgraph_holding(subgraphs, path)
    if home is None or not is_node(subgraphs, path):
        return
    yield from _frontmatter_findings(path, text, home)
    facts, find = vault.index.facts(path), vault.index.lookup.find
    reached = (find(link.path, path) for link in facts.links if not link.fault)
    others = (found.path for found in reached if found and found.path != path)
    if not any(
        other.endswith(".md") and subgraph_holding(subgraphs, other) == home for other in others
    ):
        heading = facts.headings[0] if facts.headings else None
        span = (heading.start, heading.end) if heading else (0, line_end(text, 0))
        linked = add_links(text, RELATED, [without_md(home.entry)])
        fixes = (_fix(f"Link to the index of {home.id}", text, linked),)
        message = f"This node is an orphan: it links to no other note in {home.id}."
        yield Finding(
            ORPHAN, *span, message, fixes=fixes if home.entry in vault.index.files else ()
        )


@stored
def _places(wiki: Wiki, registry: str) -> list[tuple[str, str, str, str]]:
    """The id, folder, entry note and namespace of each subgraph. Empty for a broken registry."""
    try:
        return [subgraph[:4] for subgraph in parse_registry(wiki.store.read(registry))]
    except RegistryError:
        return []


def _frontmatter_findings(path: str, text: str, home: Subgraph) -> Iterator[Finding]:
    first_line = 0, line_end(text, 0)
    try:
        root = parse_frontmatter(text)
    except FrontmatterError as error:
        yield Finding(FRONTMATTER, *first_line, f"This node is not usable: {error}.")
        return
    folder, today = path[len(home.path) + 1 :].partition("/")[0], date.today().isoformat()
    usual = {"type": _TYPE_OF_FOLDER.get(folder, ""), "project": home.id}
    usual |= {"created": today, "updated": today, "tags": ""}
    found = {key: root.get(key) if root else None for key in usual}
    if missing := [key for key, node in found.items() if node is None]:
        message = f"This node's properties lack {', '.join(missing)}."
        fixes = _setting("Add the missing properties", text, {key: usual[key] for key in missing})
        yield Finding(FRONTMATTER, *first_line, message, fixes=fixes)
    for key, node in found.items():
        if node and (expected := _expectation(key, node, home)):
            title = f"Set {key} to {usual[key]}"
            fixes = _setting(title, text, {key: usual[key]}) if key != "tags" else ()
            span = line_start(text, node.start), line_end(text, node.start)
            yield Finding(FRONTMATTER, *span, f"`{key}` should be {expected}.", key, fixes=fixes)


def _expectation(key: str, node: Node, home: Subgraph) -> str:
    """Empty where the value is good."""
    if key == "type":
        return "" if node.text in FOLDERS else f"one of {', '.join(FOLDERS)}"
    if key == "project":
        return "" if node.text in (home.id, home.path) else f"{home.id}, the subgraph it is in"
    if key == "tags":
        return "a list" if node.kind == "mapping" else ""
    try:
        date.fromisoformat(node.text[:10] if re.match(r"\d{4}-\d\d-", node.text) else "")
    except ValueError:
        return "a date, as YYYY-MM-DD"
    return ""


def _setting(title: str, text: str, values: dict[str, str]) -> tuple[Fix, ...]:
    edited = text
    try:
        for key, value in values.items():
            if key == "tags":
                edited = set_list(edited, key, [])
            elif value:
                edited = set_property(edited, key, value)
    except FrontmatterError:
        return ()
    return (_fix(title, text, edited),) if edited != text else ()


def _fix(title: str, text: str, edited: str) -> Fix:
    """As one splice over what differs, so that an editor keeps its cursor."""
    start = Prefix.similarity(text, edited)
    start -= text[start - 1 : start] == "\r"
    kept = Postfix.similarity(text[start:], edited[start:])
    return Fix(title, (Splice(start, len(text) - kept, edited[start : len(edited) - kept]),))
