"""Chooses the notes of an export and reads each into the makings of a topic."""

from collections.abc import Sequence

from msgspec import Struct

from wikiwright.clew import content, own_export
from wikiwright.clew.findings import Findings
from wikiwright.clew.ids import key_of
from wikiwright.clew.markers import Marker, body_markers
from wikiwright.clew.relation_entries import relation_entries
from wikiwright.errors import RefusedError, UnreadableError
from wikiwright.markdown.facts import Link, NoteFacts
from wikiwright.markdown.frontmatter import body_start
from wikiwright.markdown.lines import LineTable, flatten
from wikiwright.progress import Progress
from wikiwright.vault.paths import is_within, stem_of
from wikiwright.vault.vault import Vault

_REPORT_EVERY = 500


class Note(Struct, eq=False, gc=False):
    """A note, a section of a split note, or a placeholder for a missing one."""

    path: str
    key: str
    title: str
    facts: NoteFacts = NoteFacts()
    text: str = ""
    start: int = 0
    end: int = 0
    """`start` to `end` is the part of `text` that the topic stands for."""
    line: int = 1
    links: Sequence[Link] = ()
    """Those without a marker."""
    markers: Sequence[tuple[int, Marker]] = ()
    """Each with its line."""
    description: str = ""
    letters: int = 0
    resources: dict[str, str] = {}
    tags: Sequence[str] = ()
    origin: own_export.Origin | None = None
    heading: str = ""
    is_placeholder: bool = False
    is_renamed: bool = False

    @property
    def id(self) -> str:
        return self.origin.topic_id if self.origin else "topic-" + self.key

    @property
    def is_stub(self) -> bool:
        is_judged = not (self.origin or self.is_placeholder or self.facts.unreadable)
        return is_judged and self.letters < content.MEANINGFUL_LETTERS

    def read_content(self) -> None:
        visible = content.visible_text(flatten(self.text[self.start : self.end]))
        prose = own_export.own_prose(visible) if self.origin else visible
        self.description, self.letters = content.describe(prose)
        if self.origin and not self.description:
            self.description = own_export.short_description(prose)
        self.resources = content.read_resources(visible)
        properties = "" if self.heading else flatten(self.text[: self.start])
        self.tags = content.read_tags(properties, visible)


def select_folder(vault: Vault, argument: str) -> str:
    folder = vault.path_of(argument or ".")
    if vault.exists(folder):
        raise RefusedError("not-a-folder", f"{folder} is a file. Name the folder to export.")
    return folder


def select_paths(vault: Vault, folder: str, findings: Findings) -> list[str]:
    """The folder's notes, without those that the vault's settings hide, unless that is all."""
    refused = vault.index.refused
    for path in sorted(refused):
        if is_within(path, folder):
            findings.warn("unreadable", path, 1, refused[path])
    paths = [p for p in vault.index.notes() if is_within(p, folder) and p not in refused]
    hidden = set(filter(vault.is_ignored, paths))
    if len(hidden) == len(paths):
        return paths
    for path in sorted(hidden):
        findings.warn("excluded", path, 1, "ignored in the vault's settings")
    return [path for path in paths if path not in hidden]


def read_notes(
    vault: Vault, paths: Sequence[str], findings: Findings, progress: Progress
) -> list[Note]:
    if 2 * len(paths) > len(vault.index.notes()):
        vault.index.load(progress)
    notes = []
    for done, path in enumerate(paths):
        if done % _REPORT_EVERY == 0:
            progress.report("Reading topics", done, len(paths))
        note = Note(path, key_of(path), stem_of(path).strip(), vault.index.facts(path))
        try:
            if note.facts.unreadable:
                raise UnreadableError(path, note.facts.unreadable)
            _fill(note, vault.read_listed(path), findings)
        except UnreadableError as error:
            findings.warn("unreadable", path, 1, error.reason)
        notes.append(note)
    return notes


def as_unicode(name: str) -> str:
    """A file's name may hold bytes that are no text, and JSON cannot."""
    return name if name.isascii() else name.encode("utf-8", "replace").decode()


def _fill(note: Note, text: str, findings: Findings) -> None:
    note.text, note.start, note.end = text, body_start(text), len(text)
    note.links = note.facts.links
    markers: list[Marker] = []
    if text.find("mapmind_", 0, note.start) >= 0:
        markers = _read_clew_properties(note, findings)
    if "::" in text or ":" in [text[link.end : link.end + 1] for link in note.links]:
        in_body = list(body_markers(text, note.links))
        marked = {marker.link.start for marker in in_body if marker.link}
        note.links = [link for link in note.links if link.start not in marked]
        markers += in_body
    if note.origin:
        note.links = own_export.without_generated(text, note.links)
    if markers:
        lines = LineTable(text)
        note.markers = [(lines.position(marker.start)[0] + 1, marker) for marker in markers]
    note.read_content()


def _read_clew_properties(note: Note, findings: Findings) -> list[Marker]:
    """The relation entries. Without them the other properties are valid YAML again."""
    from wikiwright.markdown.frontmatter import FrontmatterError, read_properties
    from wikiwright.markdown.scan import scan_note

    markers, others = relation_entries(note.text)
    note.links = scan_note(others).links
    try:
        note.origin = own_export.read_origin(read_properties(others))
    except FrontmatterError as error:
        findings.warn("unreadable-properties", note.path, 1, str(error))
    if note.origin:
        note.title = own_export.original_title(note.title, note.facts)
    return markers
