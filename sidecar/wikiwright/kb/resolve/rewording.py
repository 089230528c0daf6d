"""Settles how the page should read: which passages change, and to what."""

from wikiwright.dialogue import Choice, Question
from wikiwright.errors import RefusedError
from wikiwright.kb.correct.change import Change, changes_between
from wikiwright.kb.resolve.case import Case
from wikiwright.kb.resolve.decision import Winner, is_cancel
from wikiwright.kb.resolve.request import cancelled
from wikiwright.kb.resolve.sources import NONE
from wikiwright.kb.resolve.wording import Sentence, rank_sentences, replacement, reworded
from wikiwright.markdown.prose import plain_text
from wikiwright.markdown.splice import Splice, apply_splices

WORDING = "wording-"
_MAX_OFFERED = 8
_MAX_CHOICES = 12
_LONGEST_SWAPPED = 2000


def settle_wording(case: Case, winner: Winner) -> tuple[list[Splice], list[Question]]:
    """The edits, which count only if there is no question."""
    request = case.request
    if request.keep_body and request.replace:
        raise RefusedError("bad-replacement", "Give either replacements or --keep-body, not both.")
    if (
        request.keep_body
        or request.replace
        or (winner == "dispute" and not request.choose_passages)
    ):
        return [replacement(case.page, case.text, p.old, p.new) for p in request.replace], []
    sentences = _sentences_to_reword(case, winner)
    if isinstance(sentences, Question):
        return [], [sentences]
    splices, questions = [], []
    for sentence in sentences:
        answer = case.answers.get(WORDING + sentence.id)
        ready = _ready_edit(case, winner, sentence.text)
        if answer is None:
            why = "Edit it to say what you decided."
            text = "How should this passage read?"
            questions.append(
                Question(WORDING + sentence.id, text, why, ready, context=sentence.text)
            )
        elif is_cancel(answer.removeprefix(ready)):  # Typed over, or after, the ready text.
            raise cancelled()
        elif answer != sentence.text:
            splices.append(reworded(case.text, sentence.start, sentence.end, answer))
    return splices, questions


def claim_change(case: Case, winner: Winner) -> Change | None:
    """The losing value and the one that replaces it, where one claim wins."""
    changes = changes_between(*(claim.rstrip(". ") for claim in case.losing_and_winning(winner)))
    return changes[-1] if changes and winner in ("existing", "new", "outdated") else None


def likely_sentences(case: Case, winner: Winner) -> tuple[list[Sentence], list[Sentence]]:
    """Those that state the losing claim; and all, the most relevant first."""
    losing, winning = case.losing_and_winning(winner)
    ranked = rank_sentences(case.text, [losing or case.entry.text], [winning])
    holding = [
        sentence
        for number, sentence in enumerate(ranked if losing else ())
        if sentence.holds_claim
        or (number < _MAX_CHOICES and _ready_edit(case, winner, sentence.text) != sentence.text)
    ]
    if winner == "existing":
        # Sentences that state the winner lead the list, but are not at fault.
        stating = {s.id for s in rank_sentences(case.text, [winning], [losing]) if s.holds_claim}
        holding = [sentence for sentence in holding if sentence.id not in stating]
        ranked = rank_sentences(case.text, [winning or case.entry.text, losing], [])
    return holding[:_MAX_OFFERED], ranked


def _sentences_to_reword(case: Case, winner: Winner) -> list[Sentence] | Question:
    holding, ranked = likely_sentences(case, winner)
    if "passages" in case.answers:
        chosen = set(case.answers["passages"].split()) - {NONE}
        if chosen <= {sentence.id for sentence in ranked}:
            return sorted((s for s in ranked if s.id in chosen), key=lambda s: s.start)
    elif holding and not case.request.choose_passages:
        return sorted(holding, key=lambda sentence: sentence.start)
    why = "Choose none to keep the page's wording as it is."
    offered = {sentence.id: sentence.text for sentence in (*holding, *ranked[:_MAX_CHOICES])}
    if not offered:
        return []
    return Question(
        "passages",
        "Which passages should be reworded?",
        why if holding else f"No sentence seems to state the losing claim. {why}",
        "\n".join(sentence.id for sentence in holding) or ("" if winner == "existing" else None),
        tuple(Choice(*choice) for choice in offered.items()),
        multiple=True,
    )


def _ready_edit(case: Case, winner: Winner, sentence: str) -> str:
    """The sentence with the winning value in it, where that is a plain swap."""
    change = claim_change(case, winner)
    if change is None or len(sentence) > _LONGEST_SWAPPED or change.states_new_value(sentence):
        return sentence
    swaps = (
        Splice(start, end, change.written_for(sentence[start:end]))
        for start, end in change.spans(sentence)
        if change.fit(plain_text(sentence[:start]), plain_text(sentence[end:])) in ("same", "alike")
        and sentence.rfind("[[", 0, start) <= sentence.rfind("]]", 0, start)
    )
    return apply_splices(sentence, swaps)
