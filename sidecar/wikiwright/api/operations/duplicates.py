"""Finding pages with one subject, and merging them."""

from msgspec import Struct

from wikiwright.api.session import Outcome, Session
from wikiwright.api.table import Needs, NoParams, Operation, Reply
from wikiwright.kb.merge.workflow import MergeReport, MergeRequest, plan_merge
from wikiwright.search.duplicates import DuplicatePair, find_duplicates
from wikiwright.wiki.ledger import read_ledger
from wikiwright.wiki.verdicts import duplicate_id
from wikiwright.wiki.wiki import Wiki


class DuplicatesResult(Struct, frozen=True):
    pairs: list[DuplicatePair]
    """Best first. `sure` marks a finding; the rest are leads."""
    notices: tuple[str, ...] = ()


def kb_duplicates(session: Session, params: NoParams) -> DuplicatesResult:
    """Rank the pairs of pages that may have one subject. Follow one with kbMerge."""
    wiki, ledger = Wiki(session.vault), read_ledger(session.vault)
    pairs = find_duplicates(wiki, progress=session.progress)
    judged = (ledger.verdicts.get(duplicate_id(wiki.page(p.a), wiki.page(p.b))) for p in pairs)
    kept = [p for p, v in zip(pairs, judged, strict=True) if not v or v.verdict != "different"]
    return DuplicatesResult(kept, ledger.faults)


def kb_merge(session: Session, params: MergeRequest) -> Outcome[MergeReport]:
    """Merge one page into another: its text and properties move, and links to it follow."""
    return session.offer(plan_merge(session.vault, params))


OPERATIONS = (
    Operation("kbDuplicates", kb_duplicates, needs=Needs(), reply=Reply(paged="pairs")),
    Operation(
        "kbMerge",
        kb_merge,
        "plan",
        uses_index=True,
        needs=Needs(consults_sources=True, shows=("page", "into")),
    ),
)
