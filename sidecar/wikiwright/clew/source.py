"""The notes of an export, reshaped as far as approved, with their links followed."""

from collections import Counter

from wikiwright.clew.findings import ClewFindings
from wikiwright.clew.linking import Linking
from wikiwright.clew.notes import TopicNote, read_notes, select_paths
from wikiwright.clew.own_export import read_readme
from wikiwright.clew.request import ClewRequest
from wikiwright.clew.splitting import split_note
from wikiwright.clew.targets import LinkTargets
from wikiwright.clew.titles import is_usable, judge_titles
from wikiwright.clew.zones import folder_below
from wikiwright.errors import RefusedError
from wikiwright.markdown.note import Note
from wikiwright.progress import Progress
from wikiwright.text.names import fold
from wikiwright.vault.paths import name_of, without_md
from wikiwright.vault.vault import Vault


class ExportedNotes:
    def __init__(self, vault: Vault, folder: str, request: ClewRequest, progress: Progress) -> None:
        self.folder, self.findings = folder, ClewFindings()
        self.contents: dict[str, str] = {}
        """The title, subject and language of the graph that Clew exported these notes from."""
        paths = select_paths(vault, folder, self.findings)
        self._read = read_notes(vault, paths, self.findings, progress)
        if any(note.origin for note in self._read.values()):
            self._take_contents()
        self.is_missing = not self._read
        self.notes = [] if self.is_missing else self._reshaped(request)
        self.targets = LinkTargets(vault, {note.path for note in self.notes}, request, folder)
        self.linking = Linking(self.notes, self.targets, self.findings)
        for target in self.targets.unused_picks():
            self.findings.warn("unused-pick", folder or ".", 1, target)
        self.titles = judge_titles(self.notes)
        self.folders = Counter([folder_below(note, folder) for note in self.notes])

    def _take_contents(self) -> None:
        for path, note in list(self._read.items()):
            may_be = not note.origin and name_of(path).lower() == "readme.md"
            if may_be and (contents := read_readme(Note(path, note.text))):
                self.contents = self.contents or contents
                del self._read[path]

    def _reshaped(self, request: ClewRequest) -> list[TopicNote]:
        """Changes only what was read into memory."""
        for rename in request.renames:
            if not is_usable(rename.title):
                message = f'"{rename.title}" is no usable title for {rename.path}. Give another.'
                raise RefusedError("bad-title", message)
            for note in self._find(rename.path):
                note.title, note.is_renamed = " ".join(rename.title.split()), True
        excluded = {note for path in request.exclude for note in self._find(path, or_below=True)}
        split = {note for path in request.split for note in self._find(path)}
        kept = []
        for note in self._read.values():
            if note in excluded:
                self.findings.warn("excluded", note.path)
            else:
                kept += [note, *(split_note(note) if note in split else ())]
        return kept

    def _find(self, path: str, *, or_below: bool = False) -> list[TopicNote]:
        """The notes that a typed path means, in any letter case and with or without `.md`."""
        if path in self._read:
            return [self._read[path]]
        wanted = fold(without_md(path.replace("\\", "/").removeprefix("./").strip("/")))
        found = [
            note
            for note in self._read.values()
            if (name := fold(without_md(note.path))) == wanted
            or (or_below and name.startswith(wanted + "/"))
        ]
        if not found:
            message = (
                f"{path} is not among the exported notes. Give its path from the vault's root."
            )
            raise RefusedError("no-file", message)
        return found
