"""A chat model proposes conflicts, and only those that it can point to in both texts count."""

import re
from collections.abc import Sequence

from msgspec import Struct

from wikiwright.claims.parsed import Parsed
from wikiwright.claims.rules.naming import describe
from wikiwright.claims.verdict import Verdict
from wikiwright.models.chat import ChatModel
from wikiwright.models.structured import as_material, ask_for
from wikiwright.progress import Progress

_SCORE = 0.55
_TASK = """\
You check a wiki for contradictions. Each numbered pair holds two statements from two pages.
List a pair only if both statements are about the same subject at the same time and cannot both be
true. Leave out different subjects, times or versions, rounding, bounds that fit, the same amount in
other units, lists that can both hold, and views that a page only reports.
When unsure, leave it out. For each pair that you list, copy the few words that conflict, exactly,
from A into `a` and from B into `b`."""


class Proposed(Struct):
    pair: int
    a: str
    b: str


class Proposals(Struct):
    conflicts: list[Proposed]


def judge_by_chat(
    model: ChatModel, pairs: Sequence[tuple[Parsed, Parsed]], progress: Progress
) -> dict[int, Verdict]:
    """The conflicts among the pairs, by their places in the list."""
    material = "\n\n".join(
        as_material(f"pair {number}", f"A{_quoted(a)}\nB{_quoted(b)}")
        for number, (a, b) in enumerate(pairs, 1)
    )
    verdicts = {}
    for proposed in ask_for(model, Proposals, _TASK, material, progress=progress).conflicts:
        if not 1 <= proposed.pair <= len(pairs):
            continue
        a, b = pairs[proposed.pair - 1]
        in_a, in_b = _as_written(proposed.a, a.text), _as_written(proposed.b, b.text)
        if in_a and in_b and in_a.casefold() != in_b.casefold():
            about = describe(a, b, [token for token in a.tokens if token.term in b.terms])
            verdicts[proposed.pair - 1] = Verdict("conflict", _SCORE, "model", about, in_a, in_b)
    return verdicts


def _quoted(parsed: Parsed) -> str:
    statement = parsed.statement
    place = dict.fromkeys((*statement.page[:1], *statement.headings))
    return f" (in {' > '.join(place)}): {statement.text}"


def _as_written(words: str, text: str) -> str:
    wanted = " ".join(words.split()).strip(" .")
    found = re.search(rf"(?<![a-z\d]){re.escape(wanted)}(?![a-z\d])", text, re.IGNORECASE)
    return found[0] if found else ""
