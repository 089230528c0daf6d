"""Whether the best pages are about the question at all, and whether there are too many."""

from wikiwright.search.ranking import Page, Results

MANY = 10


def evidence(results: Results) -> float:
    """Above zero, the best page is taken to be about the question."""
    return results.pages[0].coverage - 0.4 if results.pages else -1.0


def matched_pages(results: Results) -> list[Page]:
    if evidence(results) <= 0:
        return []
    best = results.pages[0]
    return [page for page in results.pages if page.score >= 0.7 * best.score or page.is_named]


def too_many(results: Results) -> list[Page]:
    """The strong matches, if they are more than ten and none leads."""
    best, terms = results.pages[0], results.query.terms
    is_vague = sum(term.share for term in terms if term.share > 0.4 or term.is_pair) < 2.5
    strong = [
        page
        for page in results.pages
        if page.filed_under >= 0.75
        or (is_vague and page.coverage >= 0.75 and page.score >= 0.6 * best.score)
    ]
    if len(strong) <= MANY:
        return []
    leads = best.score >= 1.2 * results.pages[1].score
    return [] if leads or 0 < sum(page.is_named for page in strong) <= MANY else strong
