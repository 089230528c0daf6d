"""Turns links into edges in Clew's direction, and finds what is wrong with the graph's shape."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from wikiwright.clew.linking import Linking
from wikiwright.clew.notes import Note
from wikiwright.clew.relations import NEUTRAL, RELATIONS, Relation

REVERSED = "required-by"
UNTYPED = "untyped"
_ISLAND = 3


class Connection(Struct, gc=False):
    source: Note
    target: Note
    relation: Relation
    note: Note
    line: int
    """`note` and `line` say where the link is written."""
    is_marked: bool = False
    rationale: str = ""


def connect(linking: Linking, meanings: Mapping[str, str], untyped: Relation) -> list[Connection]:
    """`meanings` gives each other word a relation, REVERSED or UNTYPED."""
    explicit: dict[tuple[Note, Note, str], Connection] = {}
    typed: dict[Note, set[Note]] = {}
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


def lead_away_from(start: Note, connections: list[Connection]) -> list[Connection]:
    """Of two notes that link each other, the one nearer to the start is the prerequisite."""
    distance, far = _distances(_neighbours(connections), start), len(connections) + 1
    backwards = {
        id(c)
        for c in mutual_guesses(connections)
        if distance.get(c.source, far) > distance.get(c.target, far)
    }
    return [c for c in connections if id(c) not in backwards]


def _neighbours(connections: Iterable[Connection]) -> dict[Note, list[Note]]:
    neighbours: dict[Note, list[Note]] = {}
    for connection in connections:
        neighbours.setdefault(connection.source, []).append(connection.target)
        neighbours.setdefault(connection.target, []).append(connection.source)
    return neighbours


def _distances(neighbours: Mapping[Note, list[Note]], start: Note) -> dict[Note, int]:
    distance, queue = {start: 0}, deque([start])
    while queue:
        note = queue.popleft()
        for other in neighbours.get(note, ()):
            if other not in distance:
                distance[other] = distance[note] + 1
                queue.append(other)
    return distance


def find_orphans(notes: Sequence[Note], connections: Iterable[Connection]) -> list[Note]:
    """Notes with no edge, and islands that are small beside the main graph."""
    group_of = {note: [note] for note in notes}
    for connection in connections:
        larger, smaller = group_of[connection.source], group_of[connection.target]
        if larger is not smaller:
            if len(larger) < len(smaller):
                larger, smaller = smaller, larger
            larger += smaller
            for note in smaller:
                group_of[note] = larger
    main = max(map(len, group_of.values()), default=0)
    largest_island = max(1, min(main - 1, max(_ISLAND, main // 10)))
    return [note for note in notes if len(group_of[note]) <= largest_island and len(notes) > 1]
