"""Settles how the page should read: which passages change, and to what."""

from wikiwright.claims.corrections.change import ValueChange, changes_between
from wikiwright.claims.corrections.difference import added_phrases
from wikiwright.claims.corrections.words import stems
from wikiwright.claims.locating import RankedSentence, rank_sentences, replacement, reworded
from wikiwright.dialogue import Choice, Question
from wikiwright.errors import RefusedError
from wikiwright.kb.resolve.case import Case
from wikiwright.kb.resolve.decision import Winner, is_cancel
from wikiwright.kb.resolve.request import cancelled
from wikiwright.kb.resolve.sources import NONE, YES_NO
from wikiwright.markdown.literal import inline_text
from wikiwright.markdown.prose import plain_text
from wikiwright.markdown.splice import Splice, apply_splices

WORDING = "wording-"
_MAX_OFFERED = 8
_MAX_CHOICES = 12
_LONGEST_SWAPPED = 2000


def settle_wording(case: Case, winner: Winner) -> tuple[list[Splice], list[Question]]:
    """The edits, which count only if there is no question."""
    request = case.request
    if request.replace and winner == "both" and all(p.old == p.new for p in request.replace):
        message = (
            f"The replacement changes nothing, so {case.page} would not say both claims. Reword "
            "it, or give --keep-body if it says both already."
        )
        raise RefusedError("bad-replacement", message)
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
    splices, questions = reword(case, winner, sentences, "How should this passage read?")
    if winner == "both" and sentences and not splices and not questions:
        questions += _unchanged_question(case)
    return splices, questions


def reword(
    case: Case, winner: Winner, sentences: list[RankedSentence], text: str
) -> tuple[list[Splice], list[Question]]:
    splices, questions = [], []
    for sentence in sentences:
        answer = case.answers.get(WORDING + sentence.id)
        ready = _ready_edit(case, winner, sentence.text)
        if answer is None:
            why = "Edit it to say what you decided."
            questions.append(
                Question(WORDING + sentence.id, text, why, ready, context=sentence.text)
            )
        elif is_cancel(answer.removeprefix(ready)):  # Typed over, or after, the ready text.
            raise cancelled()
        elif answer != sentence.text:
            splices.append(reworded(case.text, sentence.start, sentence.end, answer))
    return splices, questions


def _unchanged_question(case: Case) -> list[Question]:
    """With the entry gone, the new claim would be nowhere."""
    if case.said_yes("keep-body"):
        return []
    if case.said_yes("keep-body") is False:
        message = "Both claims are to survive, but no passage changed. Reword one to say both."
        raise RefusedError("bad-replacement", message)
    why = "The entry is removed, so the new claim survives only if the page states it."
    text = "No wording has changed. Does the page say both claims already?"
    return [Question("keep-body", text, why, choices=YES_NO)]


def claim_change(case: Case, winner: Winner) -> ValueChange | None:
    """The losing value and the one that replaces it, where one claim wins."""
    losing, winning = (claim.rstrip(". ") for claim in case.losing_and_winning(winner))
    changes = changes_between(losing, winning) if winner in ("existing", "new", "outdated") else []
    return changes[0 if added_phrases(losing, winning) else -1] if changes else None


def likely_sentences(
    case: Case, winner: Winner
) -> tuple[list[RankedSentence], list[RankedSentence]]:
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


def _sentences_to_reword(case: Case, winner: Winner) -> list[RankedSentence] | Question:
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
    if winner not in ("existing", "new", "outdated") or len(sentence) > _LONGEST_SWAPPED:
        return sentence
    losing, winning = (claim.rstrip(". ") for claim in case.losing_and_winning(winner))
    # The most exact change carries the winner's conditions; a bare figure would drop them.
    for change in changes_between(losing, winning):
        swapped = sentence if change.states_new_value(sentence) else _swapped(change, sentence)
        if swapped != sentence:
            return _with_conditions(swapped, added_phrases(losing, winning))
    return sentence


def _with_conditions(sentence: str, conditions: list[str]) -> str:
    said, words = set(stems(plain_text(sentence))), sentence.rstrip(".!|: ")
    missing = [phrase for phrase in conditions if not set(stems(plain_text(phrase))) <= said]
    aside = f" ({inline_text('; '.join(missing))})" if missing else ""
    return words + aside + sentence[len(words) :]


def _swapped(change: ValueChange, sentence: str) -> str:
    swaps = (
        Splice(start, end, change.written_for(sentence[start:end]))
        for start, end in change.spans(sentence)
        if change.fit(plain_text(sentence[:start]), plain_text(sentence[end:])) in ("same", "alike")
        and sentence.rfind("[[", 0, start) <= sentence.rfind("]]", 0, start)
    )
    return apply_splices(sentence, swaps)
