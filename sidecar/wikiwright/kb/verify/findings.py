"""What differs, as the findings of `check`. They quote no source, since anyone may run that."""

from wikiwright.kb.verify.cited import CitedSources
from wikiwright.kb.verify.differences import MAY_DIFFER
from wikiwright.kb.verify.judging import Judge, explain
from wikiwright.store.store import stored
from wikiwright.wiki.wiki import Wiki


@stored
def differences_in(wiki: Wiki, path: str) -> list[tuple[int, int, str, str]]:
    """Each with its start, its end, a message and the page's value."""
    cited, found = CitedSources(wiki, path), []
    for claim in cited.claims(MAY_DIFFER) if cited.all.texts else ():
        for difference, *_ in Judge(cited, claim).findings:
            start = cited.page.text.find(difference.page, claim.start, claim.end)
            is_placed = start >= 0 and claim.sentence.markdown.count(difference.page) == 1
            span = (start, start + len(difference.page)) if is_placed else (claim.start, claim.end)
            found.append(
                (*span, f"{explain(difference)} See wikiwright kb verify.", difference.page)
            )
    return found
