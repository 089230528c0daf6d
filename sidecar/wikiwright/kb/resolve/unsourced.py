"""The other claims of a page that lose their only source when a demoted one is taken off it."""

from typing import NamedTuple

from wikiwright.claims.figures import numbers_in
from wikiwright.claims.locating import rank_sentences, very_words
from wikiwright.dialogue import Question
from wikiwright.kb.resolve.case import Case
from wikiwright.kb.resolve.settle import Settlement
from wikiwright.kb.resolve.sources import YES_NO
from wikiwright.markdown.prose import plain_text

_EXAMPLES = 2
_LONGEST = 120
_FEWEST_WORDS = 4


class Unsourced(NamedTuple):
    sources: list[str]
    names: str
    """The sources, as the page lists them."""
    claims: list[str]

    def warning(self) -> str:
        shown = (plain_text(claim) for claim in self.claims[:_EXAMPLES])
        examples = " and ".join(f"“{s[:_LONGEST]}{'…' * (len(s) > _LONGEST)}”" for s in shown)
        return f"Without {self.names}, other claims of the page have no source, such as {examples}"

    def question(self) -> Question:
        why = f"{self.warning()} Its claim here is demoted either way."
        return Question("keep-cited", "Keep the demoted source cited?", why, "no", YES_NO)


def left_unsourced(case: Case, settled: Settlement) -> Unsourced | None:
    """A claim counts if only a demoted source has its words or one of its numbers.

    Where the page loses every source that it had, so does any claim that the winner's lack.
    """
    leaving = [path for path in case.on_page if path in settled.sources.demoted]
    if not leaving:
        return None
    staying = [path for path in case.on_page if path not in leaving]
    lost, kept = _texts(case, leaving), _texts(case, [*staying, *settled.sources.endorsed])
    only_lost = numbers_in(lost) - numbers_in(kept)
    lost, kept = very_words(lost), very_words(kept)
    shown, others = [], []
    for sentence in sorted(rank_sentences(case.text, case.claims[0]), key=lambda s: s.start):
        words = very_words(sentence.text)
        is_edited = any(s.start < sentence.end and sentence.start < s.end for s in settled.splices)
        if is_edited or sentence.holds_claim or words in kept or len(words.split()) < _FEWEST_WORDS:
            continue
        if words in lost or numbers_in(plain_text(sentence.text)) & only_lost:
            shown.append(sentence.text)
        elif not staying and not sentence.text.startswith("["):
            others.append(sentence.text)
    names = ", ".join(map(case.layout.inner, leaving))
    return Unsourced(leaving, names, shown or others) if shown or others else None


def _texts(case: Case, paths: list[str]) -> str:
    return "\n\n".join(page.text[page.body_start :] for page in case.wiki.readable(paths))
