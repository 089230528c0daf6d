"""Cycles of prerequisites, and the order of study. Iterative, so a long chain is no trouble."""

from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)

_SHOWN = 12


def find_cycles(pairs: Iterable[tuple[Node, Node]]) -> list[list[Node]]:
    """One shortest cycle for each group of nodes that can all reach each other."""
    following = _following(pairs)
    groups = [group for group in _components(following) if len(group) > 1]
    groups += [[node] for node, after in following.items() if node in after]
    return [_cycle_through(group[0], set(group), following) for group in groups]


def describe_cycle(titles: list[str]) -> str:
    shown = titles if len(titles) <= _SHOWN else [*titles[:_SHOWN], "…"]
    return " → ".join([*shown, titles[0]])


def study_steps(pairs: Iterable[tuple[Node, Node]]) -> dict[Node, int]:
    """How long each node's longest chain of prerequisites is. A cycle shares one step."""
    following = _following(pairs)
    steps = dict.fromkeys(following, 0)
    for group in _components(following):
        step = max(steps[node] for node in group)
        for after in (after for node in group for after in following[node]):
            steps[after] = max(steps[after], step + 1)
        steps |= dict.fromkeys(group, step)
    return steps


def _following(pairs: Iterable[tuple[Node, Node]]) -> dict[Node, list[Node]]:
    following: dict[Node, list[Node]] = {}
    for source, target in pairs:
        following.setdefault(source, []).append(target)
        following.setdefault(target, [])
    return following


def _components(following: Mapping[Node, list[Node]]) -> Iterator[list[Node]]:
    """Kosaraju's algorithm: the strongly connected groups, each before all that it reaches."""
    preceding = _following((after, node) for node in following for after in following[node])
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


def _cycle_through(
    start: Node, group: set[Node], following: Mapping[Node, list[Node]]
) -> list[Node]:
    came_from: dict[Node, Node] = {}
    queue = deque([start])
    while start not in came_from:
        node = queue.popleft()
        for after in following[node]:
            if after in group and after not in came_from:
                came_from[after] = node
                queue.append(after)
    cycle = [came_from[start]]
    while cycle[-1] != start:
        cycle.append(came_from[cycle[-1]])
    return cycle[::-1]
