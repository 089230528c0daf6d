"""The words that open a new page, its index line and a summary. They are the source's own."""

from collections.abc import Sequence

from wikiwright.kb.ingest.additions import Addition
from wikiwright.kb.ingest.passages import SAME_SUBJECT, ends_sentence, points_back
from wikiwright.markdown.literal import quoted
from wikiwright.markdown.note import Note
from wikiwright.markdown.prose import plain_text

_SHORT_CHARACTERS = 500
_LINE_CHARACTERS = 160
_TAKEAWAYS = 8


def take_tldr(additions: Sequence[Addition]) -> tuple[str, list[Addition]]:
    """The TLDR, which may be empty, and the other additions. A passage is never cut for it."""
    first = min(additions, key=lambda each: (each.kind != "definition", each.kind != "fact"))
    if first.passage and (first.heading or not _is_short(first)):
        return "", list(additions)
    return first.markdown, [each for each in additions if each is not first]


def _is_short(addition: Addition) -> bool:
    """Whether it is a short paragraph of whole sentences, as a byline or a date is not."""
    passage = addition.passage
    is_prose = passage is not None and passage.is_paragraph and ends_sentence(passage.text)
    return is_prose and len(addition.markdown) <= _SHORT_CHARACTERS


def takeaways_of(additions: Sequence[Addition]) -> list[str]:
    """The TLDR, which may be empty, and then short paragraphs from all over the source."""
    kept = [addition for addition in additions if not addition.why_not]
    tldr, rest = take_tldr(kept) if kept else ("", [])
    lines = [
        (f"**{quoted(each.heading)}:** " if each.heading else "") + " ".join(each.markdown.split())
        for each in rest
        if _is_short(each)
    ]
    return [tldr, *lines[:: -(-len(lines) // _TAKEAWAYS) or 1]]


def index_line(tldr: str, title: str) -> str:
    """The TLDR if it is short, and has no figure, which would go stale there. Else the title."""
    first, *rest = [sentence.text for sentence in Note("", tldr).sentences] or [""]
    # "Owls are wise. Or so people say" must stay together.
    stands_alone = all(SAME_SUBJECT.match(each) and not points_back(each) for each in rest)
    text = first if stands_alone else plain_text(tldr)
    has_figure = any(map(str.isdigit, text.replace(title, "")))
    return quoted(text if text and len(text) <= _LINE_CHARACTERS and not has_figure else title)
