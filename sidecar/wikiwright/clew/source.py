"""The notes of an export, reshaped as far as approved, with their links followed."""

from collections import Counter

from wikiwright.clew import audit, own_export, reshape
from wikiwright.clew.findings import ClewFindings
from wikiwright.clew.linking import Linking
from wikiwright.clew.notes import TopicNote, read_notes, select_paths
from wikiwright.clew.report import ClewAmbiguity
from wikiwright.clew.request import ClewRequest
from wikiwright.clew.targets import LinkTargets, target_key
from wikiwright.clew.titles import judge_titles
from wikiwright.clew.zones import folder_below
from wikiwright.markdown.note import Note
from wikiwright.progress import Progress
from wikiwright.vault.paths import name_of
from wikiwright.vault.vault import Vault


class ExportedNotes:
    def __init__(
        self,
        vault: Vault,
        folder: str,
        request: ClewRequest,
        approved: reshape.ApprovedMoves,
        progress: Progress,
    ) -> None:
        self.folder, self.findings = folder, ClewFindings()
        self.contents: dict[str, str] = {}
        """The title, subject and language of the graph that Clew exported these notes from."""
        paths = select_paths(vault, folder, self.findings)
        notes = self._without_contents(read_notes(vault, paths, self.findings, progress))
        self.is_missing = not notes
        self.notes = notes
        if notes and any(approved):
            self.notes = reshape.apply_moves(notes, approved, self.findings)
        self._targets = LinkTargets(vault, {note.path for note in self.notes}, request, folder)
        self.linking = Linking(self.notes, self._targets, self.findings)
        for target in self._targets.unused_picks():
            self.findings.warn("unused-pick", folder or ".", 1, target)
        self.titles = judge_titles(self.notes)
        self.folders = Counter([folder_below(note, folder) for note in self.notes])
        self.audit = audit.measure(self.notes, self.folders, self.linking, self.titles)
        self.is_journal = audit.is_journal(self.notes, self.titles)

    def _without_contents(self, notes: list[TopicNote]) -> list[TopicNote]:
        if not any(note.origin for note in notes):
            return notes
        topics = []
        for note in notes:
            may_be = not note.origin and name_of(note.path).lower() == "readme.md"
            if (
                not may_be
                or (contents := own_export.read_readme(Note(note.path, note.text))) is None
            ):
                topics.append(note)
            else:
                self.contents = self.contents or contents
        return topics

    def weaknesses(self, *, has_placeholders: bool) -> list[str]:
        if self.is_journal or not self.notes:
            return []
        return audit.weaknesses(
            self.notes, self.audit, self.titles, has_placeholders=has_placeholders
        )

    def recommend(self, why: list[str]) -> reshape.ClewReshape:
        return reshape.recommend(why, self.notes, self.linking, self.titles)

    def ambiguities(self) -> list[ClewAmbiguity]:
        errors = self.findings.errors
        blocked = Counter(target_key(e.target) for e in errors if e.code == "ambiguous-link")
        return [
            ClewAmbiguity(target.path, sorted(target.candidates), blocked[key])
            for key, target in sorted(self._targets.ambiguous.items())
        ]
