"""Turns links into edges in Clew's direction, and finds what is wrong with the graph's shape."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from wikiwright.clew.cycles import following_of
from wikiwright.clew.linking import TopicLink
from wikiwright.clew.notes import TopicNote
from wikiwright.clew.relations import NEUTRAL, RELATIONS, Relation, relation_of

REVERSED = "required-by"
UNTYPED = "untyped"
_ISLAND = 3


class Connection(Struct, gc=False):
    source: TopicNote
    target: TopicNote
    relation: Relation
    link: TopicLink
    is_marked: bool


def connect(
    links: Sequence[TopicLink], meanings: Mapping[str, str], untyped: Relation
) -> list[Connection]:
    """`meanings` gives each other word a relation, REVERSED or UNTYPED."""
    connections = [
        _connection(link, meaning, is_marked=True)
        for link in links
        if (meaning := meanings.get(link.word, link.word)) in (*RELATIONS, REVERSED)
    ]
    marked = {(c.link.note, c.link.other) for c in connections}
    for link in links:
        if (link.note, link.other) not in marked:
            is_own_section = link.other.heading and link.other.path == link.note.path
            connections.append(_connection(link, NEUTRAL if is_own_section else untyped))
    first: dict[tuple[TopicNote, TopicNote, Relation], Connection] = {}
    for c in connections:
        first.setdefault((c.source, c.target, c.relation), c)
    return list(first.values())


def _connection(link: TopicLink, meaning: str, *, is_marked: bool = False) -> Connection:
    # The source of a `requires` edge is the prerequisite, so it runs against the link.
    is_against = meaning == (REVERSED if link.is_directed and is_marked else "requires")
    ends = (link.other, link.note) if is_against else (link.note, link.other)
    return Connection(*ends, relation_of(meaning) or "requires", link, is_marked)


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
    pairs = [(c.source, c.target) for c in connections]
    return following_of(pairs + [(target, source) for source, target in pairs])


def _distances(
    neighbours: Mapping[TopicNote, list[TopicNote]], start: TopicNote
) -> dict[TopicNote, int]:
    distance, queue = {start: 0}, [start]
    for note in queue:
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
