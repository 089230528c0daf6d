"""The ways to fix each finding. None is made unless the user chooses it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from wikiwright.errors import WikiwrightError
from wikiwright.kb.lint import index_repairs, page_repairs
from wikiwright.kb.lint.context import LintedWiki
from wikiwright.markdown.lines import split_lines
from wikiwright.markdown.splice import Splice
from wikiwright.vault.findings import Finding, Fix
from wikiwright.vault.plan import Draft
from wikiwright.vault.vault import Vault
from wikiwright.wiki.pages import DEMOTED_FLAG, page_key

_OF_THE_VAULT = {
    "kb-no-index": ("Make the index from the pages", index_repairs.make_index),
    "kb-no-source-index": ("Make the source index again", index_repairs.make_source_index),
}
_OF_THE_FILE: dict[str, tuple[str, Callable[[Draft, LintedWiki, str], None]]] = {
    "kb-contradiction-flag": ("Set the flag from the entries", page_repairs.set_contradiction_flag),
    "kb-source-parity": ("Mirror sources in source_summaries", page_repairs.mirror_sources),
    "kb-wrong-type": ("Set the folder's type", page_repairs.set_type),
    "kb-not-indexed": ("Add the page to the index", index_repairs.add_pages),
    "kb-summary-not-indexed": ("Add the summary to the source index", index_repairs.add_summary),
    "kb-count": ("Count again", index_repairs.recount),
}


class Repair(NamedTuple):
    title: str
    make: Callable[[Draft, LintedWiki], None]


def repairs_for(wiki: LintedWiki, path: str, finding: Finding) -> list[Repair]:
    """The one that `kb lint --fix` makes comes first."""
    code, target = finding.code, finding.target
    if code in _OF_THE_VAULT:
        return [Repair(*_OF_THE_VAULT[code])]
    if code in _OF_THE_FILE:
        title, make = _OF_THE_FILE[code]
        return [Repair(title, lambda draft, wiki: make(draft, wiki, path))]
    if code == "kb-dangling-entry":
        remove = partial(index_repairs.remove_entry, index=path, target=target)
        return [Repair("Remove the entry", remove)]
    if code == "kb-demoted-marker":
        summary = (target and wiki.locate(target, path)) or path
        return [
            Repair(
                "Match the marker and the flag", partial(page_repairs.match_marker, path=summary)
            )
        ]
    if code == "kb-demoted-flag":
        return _flag_repairs(wiki, path)
    return _summary_repairs(wiki, target) if code == "kb-missing-summary" else []


def _flag_repairs(wiki: LintedWiki, path: str) -> list[Repair]:
    demote = partial(page_repairs.set_demoted, path=path)
    if not wiki.page(path).flag(DEMOTED_FLAG):
        return [Repair("Flag the source as demoted", partial(demote, is_demoted=True))]
    clear = Repair("Clear the flag: nothing was demoted", partial(demote, is_demoted=False))
    keep = Repair(
        "Keep the flag and add an amendment", partial(page_repairs.add_amendment, path=path)
    )
    # Of the three records of a demotion, the two that agree are believed.
    line = wiki.source_line(path)
    return [keep, clear] if line and line.marker else [clear, keep]


def _summary_repairs(wiki: LintedWiki, summary: str) -> list[Repair]:
    wanted = page_key(summary)
    raws = (raw for raw in wiki.raws if page_key(wiki.layout.summary_of(raw)) == wanted)
    # Ingest writes a pending source's real summary, and would keep a stub in its place.
    if (raw := next(raws, None)) is None or wiki.page(raw).is_pending():
        return []
    return [Repair("Start a summary from the source", partial(page_repairs.start_summary, raw=raw))]


def editor_fixes(vault: Vault, path: str, finding: Finding) -> list[Fix]:
    """A repair within the open note is an edit to its buffer; any other is a plan."""
    wiki, text, fixes = LintedWiki(vault), vault.read(path), []
    for repair in repairs_for(wiki, path, finding):
        draft = Draft(vault)
        try:
            draft.write(path, text)
            repair.make(draft, wiki)
        except WikiwrightError:
            continue
        others = [edit.path for edit in draft.plan(repair.title).edits if edit.path != path]
        splices = _difference(text, draft.read(path))
        fixes.append(Fix(repair.title, splices, files=tuple((p, draft.read(p)) for p in others)))
    return fixes


def _difference(before: str, after: str) -> tuple[Splice, ...]:
    """One splice of whole lines, so that it cannot end inside a CRLF."""
    old, new = split_lines(before), split_lines(after)
    same = next((n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), None)
    same = min(len(old), len(new)) if same is None else same
    while len(old) > same and len(new) > same and old[-1] == new[-1]:
        del old[-1], new[-1]
    start, end = sum(map(len, old[:same])), sum(map(len, old))
    return (Splice(start, end, "".join(new[same:])),) if before != after else ()
