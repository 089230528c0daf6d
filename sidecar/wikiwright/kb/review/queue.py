"""What waits for a verdict, best first.

By default that is the findings and the claims that were not found, which takes no search of the
wiki. Any two statements or pages make some lead, so those are ranked only when their kind is
asked for.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from heapq import nsmallest
from itertools import chain, zip_longest
from typing import Protocol

from msgspec.structs import replace

from wikiwright.claims.leads import Scan
from wikiwright.kb.review.items import conflict_item, duplicate_item, judged_pair
from wikiwright.kb.review.report import Judged, ReviewItem, ReviewKind, ReviewQueue
from wikiwright.progress import Progress
from wikiwright.search.duplicates import find_duplicates, sure_duplicates
from wikiwright.wiki.ledger import StoredVerdict, ledger_files, read_ledger
from wikiwright.wiki.wiki import Wiki

_CONFLICT_LEADS = 100
"""Only so many wait at a time."""


class Doubt(Protocol):
    """A claim that verifying did not find in its sources."""

    @property
    def id(self) -> str: ...
    @property
    def is_finding(self) -> bool: ...
    @property
    def rank(self) -> float: ...


class Claims(Protocol):
    """What review needs of verifying."""

    def doubts(self, pages: Sequence[str]) -> Iterable[tuple[str, Sequence[Doubt]]]: ...
    def item(self, path: str, key: str) -> ReviewItem: ...


class Review:
    def __init__(
        self, wiki: Wiki, claims: Claims, kind: ReviewKind | None, progress: Progress
    ) -> None:
        self._wiki, self._claims, self._kind, self._progress = wiki, claims, kind, progress
        self._ledger = read_ledger(wiki.vault)
        self._verdicts = self._ledger.verdicts

    def queue(self, limit: int) -> ReviewQueue:
        """The first `limit` items. Evidence is gathered for those alone."""
        doubts = [each for key, each in self._doubts.items() if key not in self._verdicts]
        best = nsmallest(
            limit, doubts, key=lambda x: (not x[1].is_finding, x[0] not in self._changed, x[1].rank)
        )
        pairs = [
            [item for item in items if item.id not in self._verdicts]
            for items in (self._conflicts, self._duplicates)
        ]
        claims = [self._claims.item(path, doubt.id) for path, doubt in best]
        items = sorted(filter(None, chain(*zip_longest(*pairs, claims))), key=self._rank)
        waiting = len(doubts) + sum(map(len, pairs))
        return ReviewQueue(
            waiting, items[:limit], list(self._to_act_on(self._kind)), self._ledger.faults
        )

    def duplicate_pairs(self) -> list[ReviewItem]:
        """Those that code is sure of and nobody has denied, and those judged to be the same."""
        unjudged = [item for item in self._duplicates if item.id not in self._verdicts]
        return unjudged + list(self._to_act_on("duplicate"))

    def find(self, key: str, pages: Sequence[str]) -> ReviewItem | None:
        """The item with this id, unless it has a verdict that settles it. A claim is on `pages`."""
        if (stored := self._verdicts.get(key)) and not _calls_for_action(stored):
            return None
        if self._kind != "support":
            return self._pair(key)
        doubts = self._claims.doubts(pages or self._wiki.pages)
        path = next((path for path, own in doubts if any(x.id == key for x in own)), None)
        return self._claims.item(path, key) if path else None

    def _pair(self, key: str) -> ReviewItem | None:
        listed = self._duplicates if key.startswith("d-") else self._conflicts
        found, stored = next((x for x in listed if x.id == key), None), self._verdicts.get(key)
        return found or (stored and judged_pair(self._wiki, stored)) or None

    def _rank(self, item: ReviewItem) -> tuple[bool, bool]:
        return not item.is_finding, self._changed.isdisjoint(place.path for place in item.places)

    @cached_property
    def _changed(self) -> set[str]:
        """The pages that were changed after the last verdict."""
        if not self._verdicts:
            return set()
        modified = self._wiki.vault.modified
        last = max(map(modified, ledger_files(self._wiki.vault)))
        return {path for path in self._wiki.pages if modified(path) > last}

    @cached_property
    def _conflicts(self) -> list[ReviewItem]:
        if self._kind not in (None, "conflict"):
            return []
        scan, limit = (
            Scan(self._wiki, progress=self._progress),
            _CONFLICT_LEADS + len(self._verdicts),
        )
        leads = scan.leads(limit) if self._kind else scan.findings()
        recent = scan.leads(limit, self._changed) if self._kind and self._changed else []
        return _each_once(conflict_item(x.a, x.b, is_finding=x.is_finding) for x in recent + leads)

    @cached_property
    def _duplicates(self) -> list[ReviewItem]:
        if self._kind not in (None, "duplicate"):
            return []
        wiki = self._wiki
        pairs = find_duplicates(wiki) if self._kind else sure_duplicates(wiki, self._progress)
        return _each_once(
            duplicate_item(wiki, x.a, x.b, is_finding=x.sure, why=x.why) for x in pairs
        )

    @cached_property
    def _doubts(self) -> dict[str, tuple[str, Doubt]]:
        """By id, each with the first page that has it."""
        found: dict[str, tuple[str, Doubt]] = {}
        pages = self._wiki.pages if self._kind in (None, "support") else []
        for path, doubts in self._claims.doubts(pages):
            for doubt in doubts:
                found.setdefault(doubt.id, (path, doubt))
        return found

    def _to_act_on(self, kind: ReviewKind | None) -> Iterator[ReviewItem]:
        for key, stored in self._verdicts.items():
            if not _calls_for_action(stored) or not key.startswith((kind or "")[:1]):
                continue
            if key.startswith("s-"):
                item = self._claims.item(self._doubts[key][0], key) if key in self._doubts else None
            else:
                item = self._pair(key)
            if item:
                yield replace(item, judged=Judged(stored.verdict, stored.by, stored.why))


def _calls_for_action(stored: StoredVerdict) -> bool:
    """The chat model edits no page, so a conflict that it saw is not recorded yet."""
    is_unrecorded = stored.verdict == "conflict" and stored.is_by_model
    return is_unrecorded or stored.verdict in ("same", "unsupported")


def _each_once(items: Iterable[ReviewItem]) -> list[ReviewItem]:
    found: dict[str, ReviewItem] = {}
    for item in items:
        found.setdefault(item.id, item)
    return list(found.values())
