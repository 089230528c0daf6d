"""Which rules apply to which file."""

from collections.abc import Iterator

from wikiwright.kb.lint import index_rules, property_rules, provenance_rules
from wikiwright.kb.lint.context import LintedWiki
from wikiwright.kb.lint.conventions import conventions_for
from wikiwright.vault.findings import Finding
from wikiwright.vault.vault import Vault
from wikiwright.wiki.page import Page

_SHARED = (property_rules.check_keys, property_rules.check_dates, property_rules.check_sources)
_PAGE_RULES = (*_SHARED, provenance_rules.check_contradictions, provenance_rules.check_parity)
_SUMMARY_RULES = (*_SHARED, provenance_rules.check_demotion)


def lint_file(vault: Vault, path: str, text: str) -> Iterator[Finding]:
    wiki, page = LintedWiki(vault), Page(path, text)
    layout = wiki.layout
    if layout.is_raw(path):
        yield from property_rules.check_pending(page)
        return
    yield from index_rules.check_indexes_exist(wiki, page)
    if path == layout.index:
        yield from index_rules.check_index(wiki, text)
    elif path == layout.source_index:
        yield from index_rules.check_source_index(wiki, text)
    elif path != layout.log:
        yield from _lint_page(wiki, page)


def _lint_page(wiki: LintedWiki, page: Page) -> Iterator[Finding]:
    kept, is_summary = conventions_for(wiki, page.path), wiki.layout.is_summary(page.path)
    check_listed = index_rules.check_summary_listed if is_summary else index_rules.check_listed
    yield from check_listed(wiki, page, kept)
    if page.fault:
        yield page.finding("kb-bad-frontmatter", "", f"I{page.fault[1:]}. Correct them.")
        return
    for rule in _SUMMARY_RULES if is_summary else _PAGE_RULES:
        yield from rule(wiki, page, kept)
