"""The flags, file names and identifiers of a claim that no source has."""

import re
from collections.abc import Callable, Iterator, Sequence

from wikiwright.claims.words import terms_in
from wikiwright.kb.verify.matching import Mismatch
from wikiwright.kb.verify.own_figures import is_example
from wikiwright.kb.verify.page_claims import PageClaim
from wikiwright.kb.verify.report import Difference
from wikiwright.kb.verify.source_text import Source
from wikiwright.markdown.not_prose import asides

_FLAG = re.compile(r"(?<![\w-])--[a-z][a-z\d]+(?:-[a-z\d]+)*")
_IDENTIFIER = re.compile(
    r"""(?:[\w.~-]*/)*(?P<name>[\w.-]*[A-Za-z]{2}\.[a-z]{2,5}
    | [A-Za-z]{2,}(?:_[A-Za-z\d]+)+ | [A-Za-z][a-z]+(?:[A-Z][a-z]+)+)(?:\(\))?""",
    re.VERBOSE,
)
"""A whole code span. Of a path, the file's name is compared."""
_BETWEEN_WORDS = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")


def unknown_identifiers(
    claim: PageClaim, sources: Sequence[Source], is_in_vault: Callable[[str], bool]
) -> Iterator[Mismatch]:
    markdown = claim.sentence.markdown
    code = (markdown[a.start : a.end].strip("` ") for a in asides(markdown) if a.kind == "code")
    named = (found["name"] for span in code if (found := _IDENTIFIER.fullmatch(span)))
    for name in dict.fromkeys([*_FLAG.findall(claim.text), *named]):
        is_known = name not in claim.text or any(source.spells(name) for source in sources)
        if not is_known and not is_in_vault(name):
            is_own = is_example(claim, name, claim.text.index(name))
            # A transcript has its words, but seldom as they are typed.
            words = terms_in(_BETWEEN_WORDS.sub(" ", name.rsplit(".", 1)[0]), claim.language)
            is_spoken = any(s.is_speech and all(map(s.has, words)) for s in sources)
            yield Mismatch(Difference("identifier", name), is_certain=not (is_own or is_spoken))
