"""The wording that stands ready in the box: the winning claim, and what the decision adds to it."""

import re

from wikiwright.claims.corrections.change import ValueChange
from wikiwright.claims.locating import very_words
from wikiwright.kb.resolve.case import Case
from wikiwright.kb.resolve.decision import Winner
from wikiwright.markdown.literal import inline_text
from wikiwright.markdown.prose import plain_text
from wikiwright.markdown.splice import Splice, apply_splices
from wikiwright.markdown.tables import in_cell
from wikiwright.text.words import TOKEN

REMARK = "remark"
_LONGEST_SWAPPED = 2000
_LAST_WORDS = 3
_FULL_STOPS = ".!?。"


def offered_wording(case: Case, winner: Winner, sentence: str) -> str:
    """A condition joins the winning claim. After "neither", the remark takes the claim's place."""
    reading, swapped = case.reading, with_winning_value(case, winner, sentence)
    is_for_winner = reading.leaning in (None, winner, "new" if winner == "outdated" else None)
    is_limited = (
        reading.is_condition and is_for_winner and winner in ("existing", "new", "outdated")
    )
    if is_limited or (reading.remark and case.answers.get(REMARK) == "add"):
        return with_remark(case, winner, swapped)
    is_claim = very_words(sentence) in map(very_words, case.claims) and "|" not in sentence
    is_statement = reading.remark and not reading.is_reason and not reading.is_condition
    if winner == reading.winner == "neither" and is_claim and is_statement:
        return _as_sentence(reading.remark)
    return swapped


def with_remark(case: Case, winner: Winner, sentence: str) -> str:
    """The sentence with the decision's remark in the user's words, where it lacks them."""
    remark, is_row = case.reading.remark, sentence.startswith("|")
    if very_words(remark) in very_words(sentence):
        return sentence
    if not case.reading.is_condition and not is_row:
        stop = "." * sentence[-1:].isalnum()
        return f"{sentence}{stop} {_as_sentence(remark)}".lstrip()
    end = _end_of_claim(sentence, case.losing_and_winning(winner)[1])
    remark = inline_text(remark[0].lower() + remark[1:] if case.reading.is_condition else remark)
    remark = remark.rstrip(". ")
    is_last = not is_row and not very_words(sentence[end:].partition(". ")[0])
    added = f", {remark}" if is_last else f" ({in_cell(remark) if is_row else remark})"
    return sentence[:end] + added + sentence[end:]


def _end_of_claim(sentence: str, claim: str) -> int:
    """Past the claim's last words and the markup around them, or else past the sentence's."""
    words = TOKEN.findall(plain_text(claim).rstrip(_FULL_STOPS))[-_LAST_WORDS:]
    closing = r"(?!\w)(?:[^\[\]]*\](?:\]|\([^)]*\)))?[*_`]*"
    pattern = r"[\s*_`>]*".join(map(re.escape, words)) + closing
    found = re.search(pattern, sentence, re.IGNORECASE) if words else None
    return found.end() if found else len(sentence.rstrip(_FULL_STOPS + "|: "))


def _as_sentence(remark: str) -> str:
    text = inline_text(remark)
    return text[0].upper() + text[1:] + "." * (text[-1] not in _FULL_STOPS)


def with_winning_value(case: Case, winner: Winner, sentence: str) -> str:
    """The sentence with the winning value in it, where that is a plain swap."""
    change = case.change_for(winner)
    if change is None or len(sentence) > _LONGEST_SWAPPED:
        return sentence
    swapped = sentence if change.states_new_value(sentence) else _swapped(change, sentence)
    is_claim = very_words(sentence) == very_words(change.old) and "|" not in sentence
    return f"{inline_text(change.new)}." if is_claim and swapped == sentence else swapped


def _swapped(change: ValueChange, sentence: str) -> str:
    sides = {
        (start, end): (plain_text(sentence[:start]), plain_text(sentence[end:]))
        for start, end in change.spans(sentence)
        if sentence.rfind("[[", 0, start) <= sentence.rfind("]]", 0, start)
    }
    same = [span for span, around in sides.items() if change.has_same_words(*around)]
    alike = [span for span, around in sides.items() if change.may_be_meant(*around)]
    # In other words, a value that stands twice may be two facts.
    spans = same or (alike if len(alike) == 1 else [])
    swaps = (Splice(start, end, change.written_for(sentence[start:end])) for start, end in spans)
    return apply_splices(sentence, swaps)
