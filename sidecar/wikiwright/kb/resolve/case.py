"""The contradiction in hand: its page, its entry, and what the user has said so far."""

from functools import cached_property

from wikiwright.errors import RefusedError, UnreadableError
from wikiwright.kb.resolve.decision import Reading, Winner, read_decision
from wikiwright.kb.resolve.request import ResolveRequest
from wikiwright.markdown.frontmatter import FrontmatterError, as_strings, read_properties
from wikiwright.markdown.prose import plain_text
from wikiwright.vault.paths import is_note
from wikiwright.vault.vault import Vault
from wikiwright.wiki.contradictions import Contradiction, located_source
from wikiwright.wiki.entries import Entry
from wikiwright.wiki.pages import keeps_flags, layout_of

_SIDES_OF: dict[Winner, tuple[str, ...]] = {
    "existing": ("existing",),
    "new": ("new",),
    "outdated": ("new",),
    "both": ("existing", "new"),
}


class Case:
    def __init__(
        self, vault: Vault, listed: Contradiction, text: str, entry: Entry, request: ResolveRequest
    ) -> None:
        self.vault, self.layout, self.page, self.text = vault, layout_of(vault), listed.page, text
        self.entry, self.request = entry, request
        self.sides = {"existing": listed.existing, "new": listed.new}
        self.keeps_flags = keeps_flags(vault, self.page, text)
        self.answers = {answer.id: answer.value for answer in request.answers}
        self.decision = (request.decision or self.answers.get("decision", "")).strip()
        self.claims = entry.existing.claim, entry.new.claim
        self.reading = self.read(self.decision)

    def read(self, decision: str) -> Reading:
        claims = [plain_text(claim) for claim in self.claims]
        return read_decision(decision, claims, [side.sources for side in self.sides.values()])

    def refuse_outside_sources(self) -> None:
        for path in (path for side in self.sides.values() for path in side.sources):
            if path.startswith(("../", "/")):
                message = (
                    f"The entry on {self.page} names the source {path}, which is outside the "
                    "vault. Add it with wikiwright kb drop, and correct the entry."
                )
                raise RefusedError("outside-vault", message)

    def located(self, written: str) -> str:
        return located_source(self.vault, self.page, written)

    @cached_property
    def on_page(self) -> list[str]:
        """The page's `sources`, as vault paths."""
        return self._sources_of(self.page, self.text)

    def raw_sources(self, *sides: str) -> list[str]:
        """Another page named as a source is neither endorsed nor demoted."""
        named = (path for side in sides for path in self.sides[side].sources)
        return list(dict.fromkeys(filter(self.layout.is_raw, named)))

    def winning_sources(self, winner: Winner) -> list[str]:
        return self.raw_sources(*_SIDES_OF.get(winner, ()))

    def rests_on(self, winner: Winner) -> set[str]:
        """The winner's raw sources, and those of the pages that it cites."""
        found = set(self.winning_sources(winner))
        for side in _SIDES_OF.get(winner, ()) if winner != "both" else ():
            for path in self.sides[side].sources:
                if is_note(path) and path != self.page and not self.layout.is_raw(path):
                    try:
                        found.update(self._sources_of(path, self.vault.read(path)))
                    except (UnreadableError, RefusedError, FrontmatterError):
                        continue
        return found

    def _sources_of(self, page: str, text: str) -> list[str]:
        written = as_strings(read_properties(text).get("sources"))
        return [located_source(self.vault, page, source) for source in written]

    def losing_and_winning(self, winner: Winner) -> tuple[str, str]:
        return self.claims[::-1] if winner == "existing" else self.claims

    def said_yes(self, question: str) -> bool | None:
        """None until the question has a plain yes or no."""
        answer = self.answers.get(question, "").strip().lower()
        return {"yes": True, "y": True, "no": False, "n": False}.get(answer)
