"""Turns links into edges in Clew's direction, and finds what is wrong with the graph's shape."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from wikiwright.clew.linking import Linking
from wikiwright.clew.notes import TopicNote
from wikiwright.clew.relations import NEUTRAL, RELATIONS, Relation

REVERSED = "required-by"
UNTYPED = "untyped"
_ISLAND = 3


class Connection(Struct, gc=False):
    source: TopicNote
    target: TopicNote
    relation: Relation
    note: TopicNote
    line: int
    """`note` and `line` say where the link is written."""
    is_marked: bool = False
    rationale: str = ""


def connect(linking: Linking, meanings: Mapping[str, str], untyped: Relation) -> list[Connection]:
    """`meanings` gives each other word a relation, REVERSED or UNTYPED."""
    explicit: dict[tuple[TopicNote, TopicNote, str], Connection] = {}
    typed: dict[TopicNote, set[TopicNote]] = {}
    for note, other, line, word, is_directed, rationale in linking.marked:
        meaning = meanings.get(word, word)
        relation = next((name for name in RELATIONS if name == meaning), None)
        if relation is None and meaning != REVERSED:
            linking.untyped[note].setdefault(other, line)
            continue
        # The source of a `requires` edge is the prerequisite, so it runs against the link.
        is_against = meaning == (REVERSED if is_directed else "requires")
        ends = (other, note) if is_against else (note, other)
        connection = Connection(*ends, relation or "requires", note, line, True, rationale)
        explicit.setdefault((*ends, connection.relation), connection)
        typed.setdefault(note, set()).add(other)
    connections = list(explicit.values())
    for note, reached in linking.untyped.items():
        marked = typed.get(note, ())
        for other, line in reached.items():
            if other in marked:
                continue
            if other.heading and other.path == note.path:
                connection = Connection(note, other, NEUTRAL, note, line)
            elif untyped == "requires":
                connection = Connection(other, note, untyped, note, line)
            else:
                connection = Connection(note, other, untyped, note, line)
            ends = connection.source, connection.target
            if not explicit or (*ends, connection.relation) not in explicit:
                connections.append(connection)
    return connections


def mutual_guesses(connections: Sequence[Connection]) -> list[Connection]:
    """Untyped links made prerequisites, where the other note is made one in return."""
    pairs = {(c.source, c.target) for c in connections if c.relation == "requires"}
    guesses = (c for c in connections if c.relation == "requires" and not c.is_marked)
    return [c for c in guesses if (c.target, c.source) in pairs]


def lead_away_from(start: TopicNote, connections: list[Connection]) -> list[Connection]:
    """Of two notes that link each other, the one nearer to the start is the prerequisite."""
    distance, far = _distances(_neighbours(connections), start), len(connections) + 1
    backwards = {
        id(c)
        for c in mutual_guesses(connections)
        if distance.get(c.source, far) > distance.get(c.target, far)
    }
    return [c for c in connections if id(c) not in backwards]


def _neighbours(connections: Iterable[Connection]) -> dict[TopicNote, list[TopicNote]]:
    neighbours: dict[TopicNote, list[TopicNote]] = {}
    for connection in connections:
        neighbours.setdefault(connection.source, []).append(connection.target)
        neighbours.setdefault(connection.target, []).append(connection.source)
    return neighbours


def _distances(
    neighbours: Mapping[TopicNote, list[TopicNote]], start: TopicNote
) -> dict[TopicNote, int]:
    distance, queue = {start: 0}, deque([start])
    while queue:
        note = queue.popleft()
        for other in neighbours.get(note, ()):
            if other not in distance:
                distance[other] = distance[note] + 1
                queue.append(other)
    return distance


def find_orphans(notes: Sequence[TopicNote], connections: Iterable[Connection]) -> list[TopicNote]:
    """Notes with no edge, and islands that are small beside the main graph."""
    neighbours, size = _neighbours(connections), dict[TopicNote, int]()
    for note in notes:
        if note not in size:
            group = _distances(neighbours, note)
            size |= dict.fromkeys(group, len(group))
    main = max(size.values(), default=0)
    largest_island = max(1, min(main - 1, max(_ISLAND, main // 10)))
    return [note for note in notes if size[note] <= largest_island and len(notes) > 1]
