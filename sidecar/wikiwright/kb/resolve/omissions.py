"""Where the new wording falls short of the decision: a figure it lacks, a claim it leaves."""

import re
from collections.abc import Sequence

from wikiwright.claims.figures import Figure, figures_in, gives
from wikiwright.claims.locating import RankedSentence, rank_sentences, very_words
from wikiwright.kb.resolve.case import Case
from wikiwright.kb.resolve.decision import Winner
from wikiwright.markdown.prose import plain_text
from wikiwright.markdown.splice import Splice, apply_splices

# As in "the new one" and "take it off first".
_NO_FIGURES = ("one", "first", "second")
_FRACTION = re.compile(r"[ -](?:quarters?|thirds?|fifths?|tenths?)\b")


def figures_lacking(decision: str, wording: str) -> list[str]:
    """The figures of the decision, as it writes them, that the wording does not give."""
    text, given = plain_text(decision), _figures(plain_text(wording))
    lacking = []
    for figure in _figures(text):
        if not any(_is_same(have, figure) for have in given):
            fraction = _FRACTION.match(text, figure.start + len(figure.written))
            lacking.append(figure.written + (fraction[0] if fraction else ""))
    return list(dict.fromkeys(lacking))


def left_standing(case: Case, winner: Winner, splices: Sequence[Splice]) -> list[str]:
    """The sentences that have a rejected claim's very words, and that no edit touches."""
    losing, winning = case.losing_and_winning(winner)
    if winner in ("both", "dispute"):
        return []
    claims = case.claims if winner == "neither" else (losing,)
    stating = (s for claim in claims for s in rank_sentences(case.text, claim) if s.holds_claim)
    # The winner's words may include the loser's, as when it adds a condition.
    is_within = winner != "neither" and very_words(losing) in very_words(winning)
    return [
        sentence.text
        for sentence in stating
        if not _edits_in(sentence, splices)
        and not (is_within and very_words(winning) in very_words(sentence.text))
    ]


def wording_warnings(case: Case, winner: Winner, splices: Sequence[Splice]) -> list[str]:
    if winner == "dispute":  # The decision itself is written on the page.
        return []
    standing = left_standing(case, winner, splices)
    warnings = [f"The page still states the rejected claim: “{text}”" for text in standing]
    rejected = {"both": (), "neither": case.claims}.get(winner, case.losing_and_winning(winner)[:1])
    wording = " ; ".join((*_new_wording(case, splices), *rejected))
    if lacking := figures_lacking(case.decision, wording):
        warnings.append(f"Your decision gives {', '.join(lacking)}, which the wording lacks.")
    if case.reading.is_condition and not splices:
        warnings.append(f"No wording changes for your condition: “{case.reading.remark}”")
    return warnings


def _new_wording(case: Case, splices: Sequence[Splice]) -> list[str]:
    """The edited sentences and those with a claim's words, as they will read; else all."""
    edited = apply_splices(case.text, splices)
    before = {sentence.id for sentence in rank_sentences(case.text, "")}
    after = [sentence for claim in case.claims for sentence in rank_sentences(edited, claim)]
    concerned = [s for s in after if s.holds_claim or s.id not in before]
    return [sentence.text for sentence in concerned or after]


def _is_same(have: Figure, decided: Figure) -> bool:
    """In any unit, but not rounded: 48 hours is not the 50 hours that the user decided on."""
    is_written = bool(decided.numbers) and decided.numbers <= have.numbers
    return gives(have, decided) and (is_written or gives(decided, have))


def _edits_in(sentence: RankedSentence, splices: Sequence[Splice]) -> bool:
    return any(splice.start < sentence.end and sentence.start < splice.end for splice in splices)


def _figures(text: str) -> list[Figure]:
    return [f for f in figures_in(text) if f.written.lower() not in _NO_FIGURES]
