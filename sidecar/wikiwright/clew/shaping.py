"""Applies the settings to the notes, asking about each only where it changes the package."""

from wikiwright.clew import audit, edges, questions
from wikiwright.clew.edges import Connection
from wikiwright.clew.linking import TopicLink
from wikiwright.clew.notes import TopicNote
from wikiwright.clew.relations import NEUTRAL, RELATIONS, relation_of
from wikiwright.clew.report import ClewSettings
from wikiwright.clew.request import ClewRequest, Dialogue
from wikiwright.clew.reshape import recommend
from wikiwright.clew.source import ExportedNotes
from wikiwright.clew.zones import make_zones
from wikiwright.text.names import fold
from wikiwright.vault.paths import stem_of


class TopicGraph:
    """The topics, edges and zones of the package, and the settings that led to them."""

    def __init__(self, source: ExportedNotes, request: ClewRequest) -> None:
        self._source, self._request, self.dialogue = source, request, Dialogue(request)
        self.settings, self.audit = ClewSettings(source.folder), audit.measure(source)
        self.topics = list(source.notes)
        self.connections = self._connect()
        self.orphans: list[TopicNote] = []
        self._choose_placeholders()
        self._choose_zones()
        self._choose_artifacts()
        self.lacks_frame = self._choose_frame()
        self._choose_orphans()
        why = audit.weaknesses(source, self.audit, has_placeholders=self.settings.placeholders)
        self.reshape = recommend(source, why)
        # Last, because the reshape recommendation speaks of the titles as they are.
        self._choose_titles()
        self.zones = make_zones(self.topics, source.folder) if self.settings.zones else []

    def _connect(self) -> list[Connection]:
        source, settings, wanted = self._source, self.settings, self._request.untyped
        by_word: dict[str, list[TopicLink]] = {}
        for link in source.linking.links:
            by_word.setdefault(link.word, []).append(link)
        given = None if wanted == "ask" else wanted
        matters = "" in by_word and wanted == "ask"
        answer = self.dialogue.settle(questions.UNTYPED_LINKS, given, matters=matters)
        settings.untyped = relation_of(answer or "") or NEUTRAL
        normalised = []
        for word in sorted(by_word.keys() - {"", *RELATIONS}):
            uses = by_word[word]
            meaning = relation_of(word) or self.dialogue.settle(questions.relation(word, uses))
            if meaning:
                settings.relations[word] = meaning
                normalised.append(f"{word} → {meaning} ({len(uses):,})")
                for use in uses:
                    source.findings.warn("relation-alias", use.note.path, use.line, word)
        source.findings.details["relation-alias"] = f" {', '.join(normalised)}."
        return edges.connect(source.linking.links, settings.relations, settings.untyped)

    def _choose_placeholders(self) -> None:
        linking = self._source.linking
        missing = list(linking.placeholders.values())
        real = [
            c for c in self.connections if not (c.source.is_placeholder or c.target.is_placeholder)
        ]
        self.orphans = edges.find_orphans(self.topics, real)
        orphans_with = self.orphans
        if missing:
            found = edges.find_orphans(self.topics + missing, self.connections)
            orphans_with = [note for note in found if not note.is_placeholder]
        is_noticeable = (
            20 * len(missing) >= len(self.topics)
            or len(orphans_with) < len(self.orphans)
            or any(link.word and link.other.is_placeholder for link in linking.links)
        )
        question = questions.placeholders([note.title for note in missing])
        self.settings.placeholders = self.dialogue.confirm(
            question, self._request.placeholders, matters=bool(missing) and is_noticeable
        )
        if self.settings.placeholders:
            self.topics += missing
            self.orphans = orphans_with
        else:
            self.connections = real
            linking.report_missing()

    def _choose_zones(self) -> None:
        source = self._source
        folders = sorted(filter(None, source.folders))
        came_with_zones = any(note.origin and note.origin.zones for note in source.notes)
        is_meaningful = self.audit.meaningful_folders
        choices = {"on": True, "off": False, "auto": is_meaningful or came_with_zones}
        given = choices.get(self._request.zones or ("auto" if came_with_zones else ""))
        question = questions.zones(folders)
        self.settings.zones = self.dialogue.confirm(question, given, matters=is_meaningful)
        for folder in () if self.settings.zones else folders:
            source.findings.warn("folders-ignored", f"{source.folder}/{folder}".lstrip("/"))

    def _choose_artifacts(self) -> None:
        long_notes = self.audit.long_notes
        matters = 4 * long_notes >= len(self._source.notes)
        question, given = questions.artifacts(long_notes), self._request.artifacts
        self.settings.artifacts = self.dialogue.confirm(question, given, matters=matters)

    def _choose_titles(self) -> None:
        source, kept = self._source, set(self.topics)
        poor = {note: judged for note, judged in source.titles.items() if note in kept}
        better = {note: judged.better for note, judged in poor.items() if judged.better}
        question = questions.clean_titles([f"{n.title} → {title}" for n, title in better.items()])
        matters = bool(better) and 10 * len(better) >= len(source.notes)
        cleans = self.dialogue.confirm(question, self._request.clean_titles, matters=matters)
        self.settings.clean_titles = cleans
        for note in poor:
            if cleans and note in better:
                note.title = better[note]
            else:
                source.findings.warn("noisy-title", note.path, 1, note.title)

    def _choose_frame(self) -> bool:
        source, settle = self._source, self.dialogue.settle
        # Links that wait for a pick would connect notes, so the frame is judged after that.
        is_lacking = not source.findings.errors and audit.lacks_frame(source, len(self.orphans))
        self.settings.target = settle(questions.TARGET, matters=is_lacking) or ""
        is_upgraded = self.settings.untyped == "requires"
        is_undirected = is_upgraded and bool(edges.mutual_guesses(self.connections))
        question = questions.start(decides_direction=is_undirected)
        self.settings.start = settle(question, matters=is_lacking or is_undirected) or ""
        name = fold(stem_of(self.settings.start.strip("[]")))
        named = (note for note in self.topics if fold(note.title) == name)
        if is_undirected and (start := next(named, None)):
            self.connections = edges.lead_away_from(start, self.connections)
        return is_lacking and not self.settings.target

    def _choose_orphans(self) -> None:
        source = self._source
        self.audit.orphans = len(self.orphans)
        question = questions.orphans([note.path for note in self.orphans])
        matters = 0 < len(self.orphans) < len(source.notes) and not source.findings.errors
        answer = self.dialogue.settle(question, self._request.orphans, matters=matters)
        self.settings.orphans = answer or "keep"
        code = "excluded" if answer == "exclude" else "orphan"
        for note in self.orphans:
            source.findings.warn(code, note.path, note.line)
        if answer == "exclude" and self.orphans:
            left_out = set(self.orphans)
            self.connections = [c for c in self.connections if c.link.note not in left_out]
            linked = {end for c in self.connections for end in (c.source, c.target)}
            self.topics = [
                note
                for note in self.topics
                if note not in left_out and (note in linked or not note.is_placeholder)
            ]
