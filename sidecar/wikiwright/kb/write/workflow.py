"""Plans one page's new text, with what the wiki's index and log then need."""

import posixpath
from collections import Counter
from difflib import SequenceMatcher
from typing import NamedTuple

from wikiwright.errors import RefusedError
from wikiwright.markdown.frontmatter import FrontmatterError
from wikiwright.markdown.frontmatter_edit import set_property
from wikiwright.markdown.lines import BOM, newline_at, split_lines, with_newline
from wikiwright.markdown.references import bare_name
from wikiwright.vault.layout import PAGE_FOLDERS, is_ledger
from wikiwright.vault.paths import folder_of, is_hidden, is_note, is_within, why_unusable
from wikiwright.vault.plan import Draft, digest
from wikiwright.wiki.index import Listing, linked_keys, with_listings
from wikiwright.wiki.log import add_log_entry
from wikiwright.wiki.page import Page, folder_type
from wikiwright.wiki.pages import page_key, properties_of, today
from wikiwright.wiki.wiki import Wiki, spread

_SUMMARY_LENGTH = 160


class Written(NamedTuple):
    draft: Draft
    path: str
    is_new: bool
    new_lines: set[int]
    """Counted from 1."""


def existing_note(wiki: Wiki, name: str) -> str | None:
    """Any note by its path, or a page by its name."""
    for path in _as_paths(wiki, name):
        if path in wiki.vault.index.files:
            return path
    try:
        return wiki.find_one(name)
    except RefusedError as error:
        if error.code != "no-page":
            raise
        return None


def _as_paths(wiki: Wiki, name: str) -> list[str]:
    """In the vault, in the knowledge base, and among the pages."""
    path = wiki.vault.path_of(bare_name(name))
    path = path if is_note(path) else path + ".md"
    return [path, wiki.layout.outer(path), posixpath.join(wiki.layout.wiki, path)]


def draft_page(wiki: Wiki, name: str, text: str, expected: str) -> Written:
    wiki.vault.require_sure_layout()
    if not text.strip(BOM + " \t\r\n"):
        raise RefusedError("bad-text", f"The text for {name} is empty. Give the page's whole text.")
    found, draft = existing_note(wiki, name), Draft(wiki.vault)
    path = found or _new_path(wiki, name, Page(name, text))
    if wiki.vault.is_raw(path) or is_hidden(path) or is_ledger(path):
        message = f"{path} is a raw source, the ledger or a hidden file. Only pages are written."
        raise RefusedError("raw-source" if wiki.vault.is_raw(path) else "not-a-page", message)
    old = draft.read(path) if found else ""
    if expected and expected != digest(old):
        message = f"{path} has changed since it was read. Read it again, and redo your edit."
        raise RefusedError("stale-digest", message)
    with properties_of(path):
        if fault := Page(path, text).fault:
            raise FrontmatterError(fault)
        text, new_lines = _in_place_of(old, text)
        if text != old and "updated" in Page(path, text).properties:
            text = set_property(text, "updated", today())
    (draft.write if found else draft.create)(path, text)
    if text != old and wiki.vault.layout and wiki.layout.is_content(path):
        _keep_lists(wiki, draft, Page(path, text), is_new=not found)
    return Written(draft, path, not found, new_lines)


def _new_path(wiki: Wiki, name: str, page: Page) -> str:
    layout, paths = wiki.layout, _as_paths(wiki, name)
    if "/" in paths[0]:
        tops = (layout.wiki, layout.raw, layout.sources, *layout.translations, *layout.more_raw)
        inside = (p for p in paths if any(is_within(p, top) for top in tops))
        is_placed = wiki.vault.locate(folder_of(paths[0])).is_dir()
        path = paths[0] if is_placed else next(inside, paths[0])
    else:
        kind, folders = page.word("type"), Counter[str]()
        if kind:
            samples = wiki.readable(spread(wiki.pages))
            folders.update(folder_of(each.path) for each in samples if each.word("type") == kind)
        usual = PAGE_FOLDERS.get(kind, "") if wiki.vault.layout else ""
        folder = max(folders, key=folders.__getitem__, default=posixpath.join(layout.wiki, usual))
        path = posixpath.join(folder, paths[0])
    if reason := why_unusable(path):
        raise RefusedError("bad-name", f"Cannot make {path}: {reason}.")
    return path


def _in_place_of(old: str, text: str) -> tuple[str, set[int]]:
    """Lines that stay keep their bytes; new ones get the file's line ends. And their numbers."""
    if not old:
        return text, set(range(1, len(split_lines(text)) + 1))
    before = split_lines(old.removeprefix(BOM))
    after = split_lines(with_newline(text.removeprefix(BOM), newline_at(old)))
    was, now = ([line.rstrip("\r\n") for line in lines] for lines in (before, after))
    new_lines = set(range(1, len(after) + 1))
    for start, at, length in SequenceMatcher(None, was, now, autojunk=False).get_matching_blocks():
        for step in range(length):
            new_lines.discard(at + step + 1)
            if all(
                line.endswith(("\r", "\n")) for line in (before[start + step], after[at + step])
            ):
                after[at + step] = before[start + step]
    return BOM * old.startswith(BOM) + "".join(after), new_lines


def _keep_lists(wiki: Wiki, draft: Draft, page: Page, *, is_new: bool) -> None:
    layout, index = wiki.layout, wiki.layout.index_of(page.path)
    if draft.exists(index):
        text = draft.read(index)
        is_listed = not linked_keys(text).isdisjoint(map(page_key, page.names))
        opening = next((s.text for s in page.sentences if s.passage.kind == "paragraph"), "")
        summary = "".join(page.strings("summary") or page.strings("description")) or opening
        summary = "" if is_listed or len(summary) > _SUMMARY_LENGTH else summary
        kind, tags = page.word("type") or folder_type(layout, page.path), page.strings("tags")
        if not is_listed or wiki.is_standard:
            listing = Listing(page.path, page.title, kind, page.word("confidence"), summary, tags)
            draft.write(index, with_listings(text, [listing], index))
    if draft.exists(layout.log):
        operation = "create" if is_new else "update"
        add_log_entry(draft, layout, operation, page.title, {"Page": layout.inner(page.path)})
