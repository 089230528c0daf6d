"""Reports what a vault's pages dispute, and what they may. Writes nothing."""

from collections.abc import Mapping, Sequence
from functools import cache

from msgspec import UNSET
from msgspec.structs import replace

from wikiwright.claims.leads import BEST_LEAD, Lead, Scan
from wikiwright.claims.pages import is_scanned, scanned_pages, statements_of
from wikiwright.errors import RefusedError
from wikiwright.kb.scan.facts import candidates_of, fact_of
from wikiwright.kb.scan.report import ScanLead, ScanResult
from wikiwright.places import TextPlace
from wikiwright.progress import Progress
from wikiwright.vault.vault import Vault
from wikiwright.wiki.ledger import read_ledger
from wikiwright.wiki.pages import page_date
from wikiwright.wiki.verdicts import conflict_id
from wikiwright.wiki.wiki import Wiki


def scan_vault(
    vault: Vault, pages: Sequence[str], limit: int, progress: Progress, *, heeds_model: bool
) -> ScanResult:
    """`limit` is that of the leads, which the chat model's verdicts rank if it `heeds_model`."""
    wiki = Wiki(vault)
    named, faults = sorted({_scanned_path(wiki, page) for page in pages}), list[str]()
    scan, paths = Scan(wiki, named or None, progress=progress), named or scanned_pages(wiki)
    statements_of.prepare(wiki, paths, progress, "Reading statements")
    counts = [len(found) for _, found in statements_of.of_each(wiki, paths, faults)]
    verdicts = read_ledger(vault).verdicts if heeds_model else {}
    by_model = {key: x.verdict for key, x in verdicts.items() if x.is_by_model and key[0] == "c"}
    leads = scan.leads(limit + len(by_model)) if limit else []
    leads = sorted((_judged(lead, by_model) for lead in leads), key=lambda x: -x.score)[:limit]
    date_of = cache(lambda path: page_date(vault, path, wiki.page(path).properties))
    candidates = [candidate for group in scan.facts for candidate in candidates_of(group, date_of)]
    return ScanResult(
        sorted(candidates, key=lambda candidate: -candidate.score),
        [fact_of(group, date_of) for group in scan.facts],
        len(counts),
        sum(counts),
        scan.dismissed,
        [*faults, *scan.notices],
        [_shown(lead) for lead in leads] if limit else UNSET,
    )


def _scanned_path(wiki: Wiki, written: str) -> str:
    path = written if written in wiki.vault.index.files else wiki.find(written)
    if not is_scanned(wiki, path):
        why = "Sources, their summaries, indexes, the log and ignored files are not scanned"
        raise RefusedError("no-page", f"{path} is not a page. {why}; name a page instead.")
    return path


def _judged(lead: Lead, verdicts: Mapping[str, str]) -> Lead:
    verdict = None if lead.is_finding else verdicts.get(conflict_id(lead.a.text, lead.b.text))
    return replace(lead, score=BEST_LEAD * (verdict == "conflict")) if verdict else lead


def _shown(lead: Lead) -> ScanLead:
    a, b = (TextPlace(side.path, side.line, side.text) for side in (lead.a, lead.b))
    return ScanLead(a, b, round(lead.score, 3), lead.is_finding)
