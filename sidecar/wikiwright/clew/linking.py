"""Follows every link and marker to a topic, and reports the ones that reach none."""

from collections.abc import Sequence
from typing import NamedTuple

from wikiwright.clew.content import NoteContent
from wikiwright.clew.findings import ClewError, ClewFindings
from wikiwright.clew.ids import name_hash
from wikiwright.clew.markers import Marker, describe_flaw
from wikiwright.clew.notes import TopicNote
from wikiwright.clew.targets import LinkTarget, LinkTargets, target_key
from wikiwright.markdown.facts import Link
from wikiwright.markdown.sections import heading_key, subpath_parts
from wikiwright.vault.paths import stem_of, without_md


class TopicLink(NamedTuple):
    note: TopicNote
    other: TopicNote
    line: int
    word: str = ""
    """Its marker's word in lower case, if it has one."""
    is_directed: bool = False
    """From Clew's own export, and so already in Clew's direction."""
    rationale: str = ""


class Linking:
    """Which notes link to which, before any setting is applied."""

    def __init__(
        self, notes: Sequence[TopicNote], targets: LinkTargets, findings: ClewFindings
    ) -> None:
        self._targets, self._findings = targets, findings
        self._by_path = {note.path: note for note in notes if not note.heading}
        self._by_id = {note.origin.topic_id: note for note in notes if note.origin}
        self._sections = {
            (note.path, heading_key(note.heading)): note for note in notes[::-1] if note.heading
        }
        self.links: list[TopicLink] = []
        self.placeholders: dict[str, TopicNote] = {}
        self.unresolved: list[tuple[TopicNote, int, str]] = []
        self.unknown_topics: list[tuple[TopicNote, int, str]] = []
        for note in notes:
            for link in note.links:
                other = self._follow(note, link.line + 1, link, is_marked=False)
                if other and other is not note:
                    self.links.append(TopicLink(note, other, link.line + 1))
            for line, marker in note.markers:
                self._follow_marker(note, line, marker)
            if note.heading:
                self.links.append(TopicLink(self._by_path[note.path], note, note.line))

    def _follow(
        self, note: TopicNote, line: int, link: Link, *, is_marked: bool
    ) -> TopicNote | None:
        target = self._targets.find(link.path, note.path)
        if target.kind == "no-edge":
            if is_marked:
                self._findings.warn("ignored-relation", note.path, line, link.target)
        elif link.fault and not is_marked:
            if link.fault != "raw-space" or target.kind != "missing":
                self._findings.warn("not-a-link", note.path, line, link.target)
        elif target.kind == "note":
            headings = reversed(subpath_parts(link.subpath)) if self._sections else ()
            sections = (self._sections.get((target.path, heading_key(h))) for h in headings)
            return next(filter(None, sections), self._by_path[target.path])
        elif target.kind == "ambiguous":
            self._findings.errors.append(_ambiguity(note, line, target))
        elif not (link.settled or is_marked):
            return None  # Perhaps no link at all, such as a template's `[[<% title %>]]`.
        elif target.kind == "missing":
            self.unresolved.append((note, line, link.target))
            return self._placeholder(target.path)
        else:
            self._findings.warn(target.kind, note.path, line, link.target)
        return None

    def _placeholder(self, name: str) -> TopicNote:
        name = without_md(name).lstrip("./") or name
        key = target_key(name)
        if key not in self.placeholders:
            title = stem_of(name).strip() or name
            self.placeholders[key] = TopicNote(
                name + ".md",
                name_hash(f"\0missing\0{key}"),
                title,
                NoteContent(),
                is_placeholder=True,
            )
        return self.placeholders[key]

    def _follow_marker(self, note: TopicNote, line: int, marker: Marker) -> None:
        link, other = marker.link, None
        if marker.topic_id:
            other = self._find_topic(note, line, marker)
        elif link is None:
            error = ClewError("malformed-relation", describe_flaw(marker), note.path, line)
            self._findings.errors.append(error)
        else:
            if marker.flaw:
                self._findings.warn("malformed-relation", note.path, line, link.target)
            other = self._follow(note, line, link, is_marked=not marker.flaw)
        if other is note:
            self._findings.warn("ignored-relation", note.path, line, note.title)
        elif other:
            word, is_directed = "" if marker.flaw else marker.word.lower(), bool(marker.topic_id)
            self.links.append(TopicLink(note, other, line, word, is_directed, marker.rationale))

    def _find_topic(self, note: TopicNote, line: int, marker: Marker) -> TopicNote | None:
        if other := self._by_id.get(marker.topic_id):
            return other
        link = marker.link
        if link and self._targets.find(link.path, note.path).kind not in ("missing", "no-edge"):
            return self._follow(note, line, link, is_marked=True)
        self.unknown_topics.append((note, line, marker.topic_id))
        return self._placeholder(link.path if link and link.path else marker.topic_id)

    def report_missing(self) -> None:
        """For when there are no placeholders."""
        for note, line, target in self.unresolved:
            self._findings.warn("unresolved-link", note.path, line, target)
        for note, line, topic_id in self.unknown_topics:
            message = (
                f'An edge leads to the topic "{topic_id}", which no note is.'
                " Remove the entry, restore the note, or turn placeholders on."
            )
            error = ClewError("unknown-topic", message, note.path, line, topic_id)
            self._findings.errors.append(error)


def _ambiguity(note: TopicNote, line: int, target: LinkTarget) -> ClewError:
    shown = ", ".join(target.candidates[:5]) + (", …" if len(target.candidates) > 5 else "")
    message = f'"{target.path}" could mean {shown}. Pick one, or write its path in the link.'
    return ClewError("ambiguous-link", message, note.path, line, target.path, target.candidates)
