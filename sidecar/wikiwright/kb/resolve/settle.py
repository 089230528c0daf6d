"""The four things to settle before writing: who wins, the wording, the sources, the rationale."""

from typing import NamedTuple

from wikiwright.dialogue import Choice, Question
from wikiwright.errors import RefusedError
from wikiwright.kb.contradictions import source_path
from wikiwright.kb.entries import Entry
from wikiwright.kb.resolve import sources, wording
from wikiwright.kb.resolve.decision import Winner, read_decision
from wikiwright.kb.resolve.request import ResolveRequest
from wikiwright.kb.resolve.sources import Verdict
from wikiwright.markdown.frontmatter import as_strings, read_properties
from wikiwright.markdown.splice import Splice
from wikiwright.vault.layout import Layout
from wikiwright.vault.vault import Vault

_OUTCOMES: dict[Winner, str] = {
    "existing": "The existing claim stands",
    "new": "The new claim replaces the existing one",
    "both": "Both claims survive",
    "neither": "Neither claim stands as it is",
}
_MAX_OFFERED = 5
_MAX_CHOICES = 12
NONE = "none"


class Settlement(NamedTuple):
    decision: str
    winner: Winner
    splices: list[Splice]
    verdict: Verdict
    rationale: str


class Settler:
    """Each step returns what is settled, or adds to `questions` and returns None."""

    def __init__(
        self,
        vault: Vault,
        layout: Layout,
        page: str,
        text: str,
        entry: Entry,
        request: ResolveRequest,
    ) -> None:
        self.vault, self.layout, self.page, self.text, self.entry = vault, layout, page, text, entry
        self.request = request
        self.answers = {answer.id: answer.value for answer in request.answers}
        self.decision = (request.decision or self.answers.get("decision", "")).strip()
        self.reading = read_decision(self.decision)
        self.questions: list[Question] = []
        self.verdict: Verdict | None = None

    def settle(self) -> Settlement | None:
        winner = self._winner()
        if winner is None:
            return None
        splices, self.verdict = self._wording(winner), self._sources(winner)
        rationale = self._rationale() if self.verdict and self.verdict.demoted else ""
        if splices is None or self.verdict is None or rationale is None:
            return None
        return Settlement(
            self.decision or _OUTCOMES[winner], winner, splices, self.verdict, rationale
        )

    def _winner(self) -> Winner | None:
        answer = self.answers.get("winner", "").strip().lower()
        named = next((winner for winner in _OUTCOMES if winner == answer), None)
        winner = self.request.winner or named or read_decision(answer).winner or self.reading.winner
        if winner is None and not self.decision and not answer:
            why = "In your own words. Whatever it leaves open is asked next."
            self.questions.append(Question("decision", "What is your decision?", why))
        elif winner is None:
            why = "Your decision does not settle this beyond doubt."
            choices = tuple(Choice(*outcome) for outcome in _OUTCOMES.items())
            question = Question("winner", "Which claim wins?", why, self.reading.leaning, choices)
            self.questions.append(question)
        return winner

    def _wording(self, winner: Winner) -> list[Splice] | None:
        if self.request.keep_body and self.request.replace:
            raise RefusedError(
                "bad-replacement", "Give either replacements or --keep-body, not both."
            )
        if self.request.keep_body or self.request.replace:
            pairs = self.request.replace
            return [wording.replacement(self.page, self.text, pair.old, pair.new) for pair in pairs]
        sentences = self._sentences_to_reword(winner)
        if sentences is None:
            return None
        splices = []
        for sentence in sentences:
            answer = self.answers.get(f"wording-{sentence.id}")
            if answer is None:
                self.questions.append(_wording_question(sentence))
            else:
                splices.append(wording.reworded(self.text, sentence.start, sentence.end, answer))
        return splices if len(splices) == len(sentences) else None

    def _sentences_to_reword(self, winner: Winner) -> list[wording.Sentence] | None:
        existing, new = self.entry.existing.claim, self.entry.new.claim
        losing, winning = ([new], [existing]) if winner == "existing" else ([existing], [new])
        ranked = wording.rank_sentences(self.text, losing, winning)
        holding = [sentence for sentence in ranked if sentence.holds_claim][:_MAX_OFFERED]
        if winner == "existing":
            # Sentences that state the winner lead the list, but are not at fault.
            holding = [s for s in holding if s.id not in self._stating(existing, new)]
            ranked = wording.rank_sentences(self.text, [existing, new], [])
        if "passages" in self.answers:
            chosen = set(self.answers["passages"].split()) - {NONE}
            if chosen <= {sentence.id for sentence in ranked}:
                return sorted((s for s in ranked if s.id in chosen), key=lambda s: s.start)
        elif holding and not self.request.choose_passages:
            return sorted(holding, key=lambda sentence: sentence.start)
        self.questions.append(_passages_question(ranked, holding, winner))
        return None

    def _stating(self, claim: str, other: str) -> set[str]:
        return {s.id for s in wording.rank_sentences(self.text, [claim], [other]) if s.holds_claim}

    def _sources(self, winner: Winner) -> Verdict | None:
        sides, request = sources.raw_sources(self.layout, self.entry), self.request
        default = sources.default_verdict(sides, winner)
        named = [*default.endorsed, *default.demoted]
        if request.endorse or request.demote:
            listed = as_strings(read_properties(self.text).get("sources"))
            on_page = [source_path(self.layout, path) for path in listed] + named
            default = Verdict([], []) if winner == "neither" else default
            return sources.stated_verdict(
                self.vault, self.layout, default, request.endorse, request.demote, on_page
            )
        if "sources" in self.answers:
            lines = (line.strip() for line in self.answers["sources"].splitlines())
            kept = [source_path(self.layout, line) for line in lines if line not in ("", NONE)]
            if set(kept) <= set(named):
                return sources.keeping(sides, kept)
        elif not named or self._sources_follow(winner):
            return default
        self.questions.append(
            Question(
                "sources",
                "Which sources stay on this page?",
                "The others are demoted: taken off the page, and marked in their summaries.",
                "\n".join(default.endorsed) or None,
                tuple(Choice(path, self.layout.inner(path)) for path in named),
                multiple=True,
            )
        )
        return None

    def _sources_follow(self, winner: Winner) -> bool:
        """Whether the winner alone says what happens to the sources."""
        if winner in ("both", "neither"):
            return self.request.winner == "both"
        return self.request.winner is not None or not self.reading.mentions_sources

    def _rationale(self) -> str | None:
        stated = (self.request.rationale or self.answers.get("rationale", "")).strip()
        is_decisive = self.reading.winner or self.request.winner
        if stated or (is_decisive and self.reading.explains):
            return stated or self.decision
        why = "One line. It stays for good on the summary of each demoted source."
        suggested = self.decision if self.reading.explains else None
        self.questions.append(Question("rationale", "Why did the other side lose?", why, suggested))
        return None


def _wording_question(sentence: wording.Sentence) -> Question:
    why = "Edit it to say what you decided, or leave it as it is."
    text = "How should this passage read?"
    return Question(f"wording-{sentence.id}", text, why, sentence.text, context=sentence.text)


def _passages_question(
    ranked: list[wording.Sentence], holding: list[wording.Sentence], winner: Winner
) -> Question:
    why = "Choose none to keep the page's wording as it is."
    if not holding:
        why = f"No sentence seems to state the losing claim. {why}"
    offered = {sentence.id: sentence.text for sentence in (*holding, *ranked[:_MAX_CHOICES])}
    return Question(
        "passages",
        "Which passages should be reworded?",
        why,
        "\n".join(sentence.id for sentence in holding) or ("" if winner == "existing" else None),
        tuple(Choice(*choice) for choice in offered.items()),
        multiple=True,
    )
