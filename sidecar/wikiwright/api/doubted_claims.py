"""Gives review the claims that verifying did not find, since neither workflow imports the other."""

from collections.abc import Iterator, Sequence

from wikiwright.kb.review.items import claim_item
from wikiwright.kb.review.report import ReviewItem
from wikiwright.kb.verify.tally import Doubt, doubts_of, verify_doubts
from wikiwright.places import TextPlace
from wikiwright.progress import Progress
from wikiwright.store.store import DETAIL, stored_gated
from wikiwright.wiki.wiki import Wiki

_EVIDENCE = 3


class DoubtedClaims:
    def __init__(self, wiki: Wiki, progress: Progress) -> None:
        self._wiki, self._progress = wiki, progress

    def doubts(self, pages: Sequence[str]) -> Iterator[tuple[str, list[Doubt]]]:
        """A plain vault has no sources, and so none."""
        pages = pages if self._wiki.vault.layout else ()
        doubts_of.prepare(
            self._wiki, pages, self._progress, "Checking claims against their sources"
        )
        return doubts_of.of_each(self._wiki, pages)

    def item(self, path: str, key: str) -> ReviewItem:
        return _item(self._wiki, path + DETAIL + key)


@stored_gated
def _item(wiki: Wiki, place: str) -> ReviewItem:
    path, _, key = place.partition(DETAIL)
    doubt = next(each for each in doubts_of(wiki, path) if each.id == key)
    [claim] = verify_doubts(wiki, path, [doubt])
    places = [TextPlace(claim.path, claim.line, claim.text)]
    places += [TextPlace(each.path, each.line, each.text) for each in claim.evidence[:_EVIDENCE]]
    return claim_item(key, places, claim.missing, is_finding=doubt.is_finding)
