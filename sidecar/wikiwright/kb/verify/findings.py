"""What differs, as the findings of `check`. They quote no source, since anyone may run that."""

from collections.abc import Iterator

from wikiwright.kb.verify.cited import CitedSources
from wikiwright.kb.verify.differences import MAY_DIFFER
from wikiwright.kb.verify.judging import Judge, explain
from wikiwright.kb.verify.report import Difference
from wikiwright.kb.verify.stored import StoredResult
from wikiwright.vault.findings import Finding
from wikiwright.vault.plan import digest
from wikiwright.wiki.page import Page
from wikiwright.wiki.wiki import Wiki


def find_differences(wiki: Wiki, page: Page, code: str) -> Iterator[Finding]:
    cited = CitedSources(wiki, page)
    if not cited.all.texts:
        return
    # By sentence, so that typing in one compares no other again.
    stored = StoredResult(wiki.vault, "differences", page.path, cited.state)
    known, current = stored.read(dict[str, list[Difference]]) or {}, {}
    for claim in cited.claims(MAY_DIFFER):
        passage, judge = claim.sentence.passage, Judge(wiki, cited, claim)
        around = page.text[passage.start : passage.end]
        key = digest(repr([claim.text, around, judge.has_proof, claim.own_dates]))[:16]
        current[key] = known[key] if key in known else [m.difference for m in judge.findings()]
        for difference in current[key]:
            start = page.text.find(difference.page, claim.start, claim.end)
            is_placed = start >= 0 and claim.sentence.markdown.count(difference.page) == 1
            span = (start, start + len(difference.page)) if is_placed else (claim.start, claim.end)
            message = f"{explain(difference)} See wikiwright kb verify."
            yield Finding(code, *span, message, difference.page, "information")
    if current != known:
        stored.write(current)
