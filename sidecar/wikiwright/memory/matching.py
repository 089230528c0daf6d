"""Which subgraphs belong to a repository: by remote, then the longest path prefix, then name."""

import os
from pathlib import PurePath
from typing import Literal

from msgspec import Struct

from wikiwright.memory.identity import Repository, remote_key
from wikiwright.memory.registry import Subgraph

Rule = Literal["remote", "path", "name", "namespace"]
_ORDER: tuple[Rule, ...] = ("remote", "path", "name")


class Match(Struct, frozen=True):
    id: str
    path: str
    entry: str
    """The note to read first."""
    by: Rule


def match_subgraphs(subgraphs: list[Subgraph], identity: Repository) -> list[Match]:
    """Best first, and then those that are loaded with any sibling."""
    ranked = [(rank, subgraph) for subgraph in subgraphs if (rank := _rank(subgraph, identity))]
    ranked.sort(key=lambda pair: pair[0])
    matches = {s.id: Match(s.id, s.path, s.entry, _ORDER[rank[0]]) for rank, s in ranked}
    namespaces = {subgraph.namespace for _, subgraph in ranked if subgraph.namespace}
    for s in subgraphs:
        if s.always_in_namespace and s.namespace in namespaces:
            matches.setdefault(s.id, Match(s.id, s.path, s.entry, "namespace"))
    return list(matches.values())


def real_prefix(prefix: str) -> PurePath | None:
    """None for a relative path, whose meaning would change with the working folder."""
    expanded = os.path.expanduser(os.path.expandvars(prefix))
    is_usable = os.path.isabs(expanded) and "\0" not in expanded
    return PurePath(os.path.realpath(expanded)) if is_usable else None


def _rank(subgraph: Subgraph, identity: Repository) -> tuple[int, int, int] | None:
    """Lower is better. The path also settles between subgraphs that share a remote."""
    prefixes = filter(None, map(real_prefix, subgraph.path_prefix))
    folders = [PurePath(folder) for folder in identity.folders]
    holding = (p for p in prefixes if any(folder.is_relative_to(p) for folder in folders))
    depth = max((len(prefix.parts) for prefix in holding), default=0)
    known = set(map(remote_key, subgraph.git_remote))
    for position, remote in enumerate(identity.remotes):
        if remote_key(remote) in known:
            return 0, position, -depth
    if depth:
        return 1, 0, -depth
    return (2, 0, 0) if identity.name in subgraph.repo_name else None
