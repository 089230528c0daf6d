"""Chooses the notes of an export and reads each into the makings of a topic."""

from collections.abc import Sequence

from msgspec import Struct

from wikiwright.clew import content, own_export
from wikiwright.clew.digest import Digest
from wikiwright.clew.digest_cache import read_digests
from wikiwright.clew.findings import Findings
from wikiwright.clew.ids import key_of
from wikiwright.clew.markers import Marker, body_markers
from wikiwright.errors import RefusedError
from wikiwright.markdown.facts import Link, NoteFacts
from wikiwright.markdown.lines import LineTable
from wikiwright.markdown.scan import scan_note
from wikiwright.progress import Progress
from wikiwright.vault.paths import is_within, stem_of
from wikiwright.vault.vault import Vault


class Note(Struct, eq=False, gc=False):
    """A note, a section of a split note, or a placeholder for a missing one."""

    path: str
    key: str
    title: str
    facts: NoteFacts = NoteFacts()
    vault: Vault | None = None
    own_text: str = ""
    """The text of a topic that is not a whole file of `vault`."""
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

    @property
    def text(self) -> str:
        """The whole note, which few need, so it is read again when asked for."""
        return self.vault.read_listed(self.path) if self.vault else self.own_text

    def take(self, digest: Digest) -> None:
        self.start, self.end, self.letters = digest.start, digest.end, digest.letters
        self.description, self.resources = digest.description, digest.resources
        self.tags = digest.tags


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
    return [_note(vault, digest, findings) for digest in read_digests(vault, paths, progress)]


def _note(vault: Vault, digest: Digest, findings: Findings) -> Note:
    path, facts = digest.path, digest.facts
    note = Note(path, key_of(path), stem_of(path).strip(), facts)
    if facts.unreadable:
        findings.warn("unreadable", path, 1, facts.unreadable)
        return note
    note.vault, note.links = vault, facts.links
    note.take(digest)
    if digest.may_have_markers:
        _read_markers(note, note.text, findings)
    return note


def as_unicode(name: str) -> str:
    """A file's name may hold bytes that are no text, and JSON cannot."""
    return name if name.isascii() else name.encode("utf-8", "replace").decode()


def _read_markers(note: Note, text: str, findings: Findings) -> None:
    has_clew_properties = text.find("mapmind_", 0, note.start) >= 0
    markers = _read_clew_properties(note, text, findings) if has_clew_properties else []
    in_body = list(body_markers(text, note.links))
    marked = {marker.link.start for marker in in_body if marker.link}
    note.links = [link for link in note.links if link.start not in marked]
    if note.origin:
        note.links = own_export.without_generated(text, note.links)
        note.description = own_export.original_description(text[note.start :])
    lines = LineTable(text)
    note.markers = [(lines.position(marker.start)[0] + 1, marker) for marker in markers + in_body]


def _read_clew_properties(note: Note, text: str, findings: Findings) -> list[Marker]:
    """The relation entries. Without them the other properties are valid YAML again."""
    from wikiwright.clew.relation_entries import relation_entries
    from wikiwright.markdown.frontmatter import FrontmatterError, read_properties

    markers, others = relation_entries(text)
    note.links = scan_note(others).links
    try:
        note.origin = own_export.read_origin(read_properties(others))
    except FrontmatterError as error:
        findings.warn("unreadable-properties", note.path, 1, str(error))
    if note.origin:
        note.title = own_export.original_title(note.title, note.facts)
    return markers
