"""A lint run: the repairs that were asked for, then Orphan Watch and the log."""

from collections import Counter
from collections.abc import Callable, Collection
from typing import NamedTuple

from wikiwright.errors import WikiwrightError
from wikiwright.kb.lint.codes import CODES
from wikiwright.kb.lint.context import LintedWiki
from wikiwright.kb.lint.index_repairs import add_pages, can_be_listed
from wikiwright.kb.lint.orphan_watch import with_orphan_watch
from wikiwright.kb.lint.repairs import repairs_for
from wikiwright.progress import Progress
from wikiwright.vault.plan import Draft
from wikiwright.vault.resolution import BROKEN_LINK_CODES
from wikiwright.vault.vault import Vault
from wikiwright.wiki.log import add_log_entry
from wikiwright.wiki.pages import content_pages

Fault = tuple[str, str, str]
"""The path, the code and the target of a problem."""
LINKS_LABEL = "Broken links"


class Run(NamedTuple):
    after: Vault
    """The vault as the draft leaves it."""
    fixed: int
    notes: list[str]
    """What could not be done, and why."""


def run_lint(
    draft: Draft, find: Callable[[Vault], list[Fault]], codes: Collection[str], progress: Progress
) -> Run:
    """`find` gives every problem, those of links included, which are another workflow's."""
    vault, notes = draft.vault, list[str]()
    found, tried = find(vault), set[Fault]()
    # One repair can uncover the next, as a mirrored source does its missing summary.
    while chosen := [fault for fault in found if fault[1] in codes and fault not in tried]:
        _repair(draft, LintedWiki(vault), chosen, notes, progress)
        tried.update(chosen)
        vault = _as_drafted(draft)
        found = find(vault)
    fixed = len(tried.difference(found))
    _record(draft, LintedWiki(vault), found, fixed, notes)
    return Run(_as_drafted(draft), fixed, list(dict.fromkeys(notes)))


def label_of(code: str) -> str:
    if code in CODES:
        return CODES[code].label
    return LINKS_LABEL if code in BROKEN_LINK_CODES else "Other problems"


def _repair(
    draft: Draft, wiki: LintedWiki, chosen: list[Fault], notes: list[str], progress: Progress
) -> None:
    order = list(CODES)
    unlisted = [
        path for path, code, _ in chosen if code == "kb-not-indexed" and can_be_listed(path)
    ]
    for done, (path, code, target) in enumerate(sorted(chosen, key=lambda x: order.index(x[1]))):
        progress.report("Fixing", done, len(chosen))
        try:
            if code != "kb-not-indexed" or not can_be_listed(path):
                for repair in repairs_for(wiki, path, code, target)[:1]:
                    repair.make(draft, wiki, repair.path)
            elif path == unlisted[0]:
                # All at once, so that the index is read once.
                add_pages(draft, wiki, *unlisted)
        except WikiwrightError as error:
            notes.append(f"Not fixed: {error.message}")


def _as_drafted(draft: Draft) -> Vault:
    return draft.vault.with_texts({path: draft.read(path) for path in draft.plan("").paths()})


def _record(
    draft: Draft, wiki: LintedWiki, found: list[Fault], fixed: int, notes: list[str]
) -> None:
    layout, may_add = wiki.layout, wiki.has_full_format
    for index, orphans in _orphans(wiki, found).items():
        if wiki.is_readable(index):
            draft.write(index, with_orphan_watch(draft.read(index), orphans, may_add=may_add))
        elif index in wiki.files:
            notes.append(f"{index} cannot be read, so its Orphan Watch is not written.")
    counts = Counter(label_of(code) for _, code, _ in found)
    fields = {"Pages": len(content_pages(wiki.vault)), "Summaries": len(wiki.summaries)}
    fields |= {"Problems": len(found), **counts, "Fixed": fixed}
    if wiki.is_readable(layout.log) or (may_add and layout.log not in wiki.files):
        figures = {name: str(count) for name, count in fields.items()}
        add_log_entry(draft, layout, "lint", "Health check", figures)
    elif layout.log in wiki.files:
        notes.append(f"{layout.log} cannot be read, so this run is not logged.")


def _orphans(wiki: LintedWiki, found: list[Fault]) -> dict[str, list[tuple[str, str]]]:
    """For each index, the names that it should watch, each with its reason."""
    layout = wiki.layout
    pages, sources, missing = [], [], set()
    for path, code, target in found:
        if code == "kb-not-indexed":
            pages.append((layout.inner(path), "not in the index"))
        elif code == "kb-summary-not-indexed":
            sources.append((layout.inner(path), "not in the source index"))
        elif code == "kb-dangling-entry" and path == layout.source_index:
            sources.append((target, "listed, but there is no such file"))
        elif code == "missing-file":
            missing.add(target.partition("#")[0])
    pages += [(name, "linked, but there is no such file") for name in sorted(missing)]
    return {layout.index: pages, layout.source_index: sources}
