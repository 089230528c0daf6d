"""The contradiction in hand: its page, its entry, and what the user has said so far."""

from functools import cached_property

from wikiwright.claims.corrections.change import ValueChange, change_between
from wikiwright.errors import RefusedError
from wikiwright.kb.resolve.decision import Decision, Winner, read_decision
from wikiwright.kb.resolve.request import ResolveRequest
from wikiwright.markdown.prose import plain_text
from wikiwright.wiki.contradictions import claim_of
from wikiwright.wiki.entries import Entry
from wikiwright.wiki.wiki import Wiki

CHANGED = "changed-winner"
_SIDES_OF: dict[Winner, tuple[str, ...]] = {
    "existing": ("existing",),
    "new": ("new",),
    "outdated": ("new",),
    "both": ("existing", "new"),
}


class Case:
    def __init__(self, wiki: Wiki, page: str, entry: Entry, request: ResolveRequest) -> None:
        self.wiki, self.vault, self.layout = wiki, wiki.vault, wiki.layout
        self.page, self.text = page, wiki.page(page).text
        self.entry, self.request = entry, request
        sides = {"existing": entry.existing, "new": entry.new}
        self.sides = {name: claim_of(wiki, page, side) for name, side in sides.items()}
        self.keeps_flags = wiki.keeps_flags(wiki.page(page))
        self.answers = {answer.id: answer.value for answer in request.answers}
        self.claims = entry.existing.claim, entry.new.claim
        self.decision = (request.decision or self.answers.get("decision", "")).strip()
        self.reading = self.read(self.decision)
        is_overruled = self.reading.winner and self.chosen not in ("", self.reading.winner)
        if CHANGED in self.answers or is_overruled:
            # The user took it back, so it is neither their reason nor a thing to log.
            self.decision, self.reading = "", Decision()

    @property
    def chosen(self) -> str:
        """The answer to which claim wins: an outcome, or the user's words."""
        return self.answers.get(CHANGED, self.answers.get("winner", "")).strip().lower()

    def read(self, decision: str) -> Decision:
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
        return self.wiki.source_path(written, self.page)

    @cached_property
    def on_page(self) -> list[str]:
        """The page's `sources`, as vault paths."""
        return [self.located(written) for written in self.wiki.page(self.page).strings("sources")]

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
            cited = (
                p for p in self.sides[side].sources if p != self.page and not self.layout.is_raw(p)
            )
            for page in self.wiki.readable(cited):
                found.update(
                    self.wiki.source_path(name, page.path) for name in page.strings("sources")
                )
        return found

    def losing_and_winning(self, winner: Winner) -> tuple[str, str]:
        return self.claims[::-1] if winner == "existing" else self.claims

    def change_for(self, winner: Winner) -> ValueChange | None:
        """What turns the losing claim into the winning one, where one claim wins."""
        losing, winning = (claim.rstrip(". ") for claim in self.losing_and_winning(winner))
        return (
            change_between(losing, winning) if winner in ("existing", "new", "outdated") else None
        )

    @property
    def keeps_cited(self) -> bool | None:
        """Whether a demoted source stays among the page's sources. None until the user says."""
        stated = self.request.keep_cited
        return self.said_yes("keep-cited") if stated is None else stated

    def said_yes(self, question: str) -> bool | None:
        """None until the question has a plain yes or no."""
        answer = self.answers.get(question, "").strip().lower()
        return {"yes": True, "y": True, "no": False, "n": False}.get(answer)
