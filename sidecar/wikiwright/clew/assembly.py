"""Puts the topics and edges into Clew's format. No progress of any kind is made up."""

import os
import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from wikiwright.clew.ids import name_hash, topic_slug
from wikiwright.clew.notes import TopicNote
from wikiwright.clew.package import Artifact, Edge, Graph, Language, Package, Resource, Topic
from wikiwright.clew.shaping import TopicGraph
from wikiwright.markdown.skim import without_comments
from wikiwright.vault.reading import as_unicode
from wikiwright.vault.vault import Vault

_LANGUAGE_SAMPLE = 300


def guess_language(notes: Sequence[TopicNote]) -> Language:
    """Clew knows English, Ukrainian and Russian; any other language counts as English."""
    sample = notes[:: len(notes) // _LANGUAGE_SAMPLE + 1]
    text = " ".join(f"{note.title} {note.content.description}" for note in sample).lower()
    if text.isascii() or len(re.findall("[а-я]", text)) <= len(re.findall("[a-z]", text)):
        return "en"
    return "uk" if sum(map(text.count, "іїєґ")) > sum(map(text.count, "ыэъё")) else "ru"


def assemble(vault: Vault, shape: TopicGraph, subject: str) -> Package:
    settings = shape.settings
    zones_of: dict[str, list[str]] = {}
    for zone in shape.zones:
        for topic_id in zone.topic_ids:
            zones_of.setdefault(topic_id, []).append(zone.id)
    topics = {note: _topic(note, zones_of) for note in shape.topics}
    for note in shape.orphans if settings.orphans == "later" else ():
        topics[note].metadata["link_later"] = True
    for note in shape.topics if settings.artifacts else ():
        topics[note].artifacts = _artifacts(vault, note)
    edges = [
        Edge(
            f"edge-{c.source.key}-{c.relation}-{c.target.key}",
            topics[c.source].id,
            topics[c.target].id,
            c.relation,
            c.link.rationale
            or f"{'Marked' if c.is_marked else 'Linked'} in {topics[c.link.note].title}.",
        )
        for c in shape.connections
    ]
    graph_id = "obsidian-" + name_hash(f"{vault.root.name}/{settings.folder}")
    frame = {"learning_target": settings.target, "starting_point": settings.start}
    metadata = {"source": "obsidian", "untyped_links": settings.untyped}
    graph = Graph(
        graph_id=graph_id,
        subject=settings.target or subject or settings.title,
        title=settings.title,
        language=settings.language,
        topics=list(topics.values()),
        edges=edges,
        zones=shape.zones,
        metadata=metadata | {key: value for key, value in frame.items() if value},
    )
    now = datetime.now(UTC).isoformat(timespec="seconds")
    return Package("mapmind_graph_export", 1, now, graph_id, settings.title, False, graph)


def _topic(note: TopicNote, zones_of: Mapping[str, list[str]]) -> Topic:
    topic_id, origin, title = note.id, note.origin, as_unicode(note.title)
    metadata: dict[str, Any] = {
        "source": "obsidian",
        "relative_path": as_unicode(note.path),
        "aliases": note.content.facts.aliases,
        "tags": note.content.tags,
        "placeholder": note.is_placeholder,
    }
    if note.heading:
        metadata["heading"] = note.heading
    if origin:
        metadata |= origin.study
    return Topic(
        topic_id,
        title,
        (origin and origin.slug) or topic_slug(title) or note.key,
        note.content.description,
        zones=zones_of.get(topic_id, []),
        resources=[
            Resource(f"resource-{note.key}-{number}", label, url)
            for number, (url, label) in enumerate(note.content.resources.items(), 1)
        ],
        metadata=metadata,
    )


def _artifacts(vault: Vault, note: TopicNote) -> list[Artifact]:
    body = without_comments(note.text[note.content.start :])
    if not body:
        return []
    written = datetime.fromtimestamp(max(os.stat(vault.locate(note.path)).st_mtime, 0), UTC)
    time = written.isoformat(timespec="seconds")
    return [Artifact("artifact-" + note.key, as_unicode(note.title), "obsidian_note", body, time)]
