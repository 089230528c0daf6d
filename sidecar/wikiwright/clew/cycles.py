"""Cycles of prerequisites, and the order of study. Iterative, so a long chain is no trouble."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)

_SHOWN = 12


def find_cycles(pairs: Iterable[tuple[Node, Node]]) -> Iterator[list[Node]]:
    """One cycle for each group of nodes that can all reach each other."""
    preceding = following_of((target, source) for source, target in pairs)
    for group in _components(preceding):
        try:
            TopologicalSorter({node: preceding[node] for node in group}).prepare()
        except CycleError as error:
            yield error.args[1][:-1]


def describe_cycle(titles: list[str]) -> str:
    shown = titles if len(titles) <= _SHOWN else [*titles[:_SHOWN], "…"]
    return " → ".join([*shown, titles[0]])


def study_steps(pairs: Iterable[tuple[Node, Node]]) -> dict[Node, int]:
    """How long each node's longest chain of prerequisites is. A cycle shares one step."""
    following = following_of(pairs)
    steps = dict.fromkeys(following, 0)
    for group in _components(following):
        step = max(steps[node] for node in group)
        for after in (after for node in group for after in following[node]):
            steps[after] = max(steps[after], step + 1)
        steps |= dict.fromkeys(group, step)
    return steps


def following_of(pairs: Iterable[tuple[Node, Node]]) -> dict[Node, list[Node]]:
    """Every node, with those that it leads to."""
    following: dict[Node, list[Node]] = {}
    for source, target in pairs:
        following.setdefault(source, []).append(target)
        following.setdefault(target, [])
    return following


def _components(following: Mapping[Node, list[Node]]) -> Iterator[list[Node]]:
    """Kosaraju's algorithm: the strongly connected groups, each before all that it reaches."""
    preceding = following_of((after, node) for node in following for after in following[node])
    seen: set[Node] = set()
    finished = [node for start in following for node in _finish_order(start, following, seen)]
    seen.clear()
    for start in reversed(finished):
        if group := _finish_order(start, preceding, seen):
            yield group[::-1]


def _finish_order(start: Node, following: Mapping[Node, list[Node]], seen: set[Node]) -> list[Node]:
    if start in seen:
        return []
    seen.add(start)
    order, stack = [], [(start, iter(following[start]))]
    while stack:
        for node in stack[-1][1]:
            if node not in seen:
                seen.add(node)
                stack.append((node, iter(following[node])))
                break
        else:
            order.append(stack.pop()[0])
    return order
