"""The part of the graph that a view draws: by zone, and in the order of study."""

from collections import Counter

from msgspec import Struct

from wikiwright.clew.cycles import study_steps
from wikiwright.clew.notes import TopicNote
from wikiwright.clew.relations import NEUTRAL, Relation
from wikiwright.clew.shaping import TopicGraph

_TOPICS = 60
_EDGES = 200


class ClewNode(Struct, frozen=True):
    title: str
    path: str
    line: int
    zone: int | None
    """An index into the picture's zones."""
    step: int
    """The length of its longest chain of prerequisites."""
    placeholder: bool


class ClewArrow(Struct, frozen=True):
    source: int
    target: int
    """`source` and `target` are indexes into the picture's topics."""
    relation: Relation
    in_cycle: bool
    path: str
    line: int
    """Where the link is written."""


class ClewLane(Struct, frozen=True):
    title: str
    color: str


class ClewPicture(Struct, frozen=True):
    topics: list[ClewNode] = []
    edges: list[ClewArrow] = []
    zones: list[ClewLane] = []


def draw(shape: TopicGraph, focus: str = "") -> ClewPicture:
    """Of a large graph it keeps the marked relations first, where a wrong direction does harm."""
    steps = study_steps((c.source, c.target) for c in shape.connections if c.relation == "requires")
    topics, connections, zones = shape.topics, shape.connections, shape.zones
    if members := {i for zone in zones if zone.title == focus for i in zone.topic_ids}:
        connections = [c for c in connections if c.source.id in members or c.target.id in members]
        ends = {end for c in connections for end in (c.source, c.target)}
        topics = [note for note in topics if note.id in members or note in ends]
    typed: Counter[TopicNote] = Counter()
    degree = Counter([end for c in connections for end in (c.source, c.target)])
    for c in connections:
        if c.relation != NEUTRAL:
            typed.update(dict.fromkeys((c.source, c.target), 2 if c.relation == "requires" else 1))
    ranked = sorted(topics, key=lambda n: (-typed[n], n.id not in members, -degree[n]))
    number = {note: index for index, note in enumerate(ranked[:_TOPICS])}
    shown = [c for c in connections if c.source in number and c.target in number]
    shown.sort(key=lambda c: (c.relation != "requires", c.relation == NEUTRAL))
    zone_of = {i: zone.id for zone in reversed(zones) for i in zone.topic_ids}
    used = {zone_of.get(note.id) for note in number}
    lanes = [zone for zone in zones if zone.id in used]
    lane_of = {zone.id: index for index, zone in enumerate(lanes)}
    nodes = [
        ClewNode(
            note.title,
            note.path,
            note.line,
            lane_of.get(zone_of.get(note.id, "")),
            steps.get(note, 0),
            note.is_placeholder,
        )
        for note in number
    ]
    arrows = [
        ClewArrow(
            number[c.source],
            number[c.target],
            c.relation,
            c.relation == "requires" and steps[c.source] == steps[c.target],
            c.link.note.path,
            c.link.line,
        )
        for c in shown[:_EDGES]
    ]
    return ClewPicture(nodes, arrows, [ClewLane(zone.title, zone.color) for zone in lanes])
