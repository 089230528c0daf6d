"""Drafts pages' new texts, with what the wiki's index and log then need."""

import posixpath
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from wikiwright.errors import RefusedError
from wikiwright.kb.write.change import PageChange, in_place_of
from wikiwright.markdown.lines import BOM, newline_at, with_newline
from wikiwright.markdown.references import bare_name
from wikiwright.text.names import slug_key
from wikiwright.text.parts import in_parts
from wikiwright.vault.layout import PAGE_FOLDERS, is_ledger
from wikiwright.vault.paths import folder_of, is_hidden, is_note, is_within, why_unusable
from wikiwright.vault.plan import Draft, digest
from wikiwright.wiki.index import linked_keys, list_pages, listing_of, read_index
from wikiwright.wiki.log import add_log_entry
from wikiwright.wiki.page import Page
from wikiwright.wiki.pages import page_key, properties_of, with_updated
from wikiwright.wiki.wiki import Wiki, spread

PART_BYTES = 24_000
_OF_PART = "part-"


class Replacement(Struct, frozen=True, forbid_unknown_fields=True):
    old: str
    new: str


class PageWrite(Struct, frozen=True, forbid_unknown_fields=True):
    page: str = ""
    """A slug or a path. A new page with no folder goes where others of its `type` are."""
    text: str = ""
    """The page's whole Markdown."""
    edits: tuple[Replacement, ...] = ()
    """In place of `text`. Each `old` must occur once in the page."""
    digest: str = ""
    """From reading it: the write is refused if the page has changed since."""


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


def part_digest(text: str) -> str:
    """The digest that comes with a part of this text. It is good for edits only."""
    return _OF_PART + digest(text)


def _as_paths(wiki: Wiki, name: str) -> list[str]:
    """In the vault, in the knowledge base, and among the pages."""
    path = wiki.vault.path_of(bare_name(name))
    path = path if is_note(path) else path + ".md"
    return [path, wiki.layout.outer(path), posixpath.join(wiki.layout.wiki, path)]


def draft_pages(
    wiki: Wiki, draft: Draft, writes: Sequence[PageWrite], named: str
) -> dict[str, str]:
    """Returns the old text of each page by its path: empty for a new one.

    Only the page `named` may be behind the source gate, since a door asks the user about no other.
    """
    wiki.vault.require_sure_layout()
    olds: dict[str, str] = {}
    for write in writes:
        path = _path_for(wiki, write)
        if path in olds:
            raise RefusedError("bad-params", f"{path} is given twice. Send it once.")
        if write.page != named and wiki.vault.is_behind_gate(path):
            message = f"{path} is behind the source gate. Write it in a call of its own."
            raise RefusedError("not-a-page", message)
        old = draft.read(path) if path in wiki.vault.index.files else ""
        text = _new_text(path, old, write)
        olds[path] = old
        (draft.write if path in wiki.vault.index.files else draft.create)(path, text)
        if text != old and _is_listed_kind(wiki, path):
            _keep_index(wiki, draft, Page(path, text))
    return olds


def log_writes(wiki: Wiki, draft: Draft, changes: Sequence[PageChange]) -> None:
    layout = wiki.layout
    for change in changes if layout.log in wiki.vault.index.files else ():
        if change.old != change.page.text and _is_listed_kind(wiki, change.path):
            verb, fields = "update" if change.old else "create", {"Page": layout.inner(change.path)}
            add_log_entry(draft, layout, verb, change.page.title, fields)


def _is_listed_kind(wiki: Wiki, path: str) -> bool:
    return wiki.vault.layout is not None and wiki.layout.is_content(path)


def _path_for(wiki: Wiki, write: PageWrite) -> str:
    if not write.page.strip() or (write.text and write.edits):
        raise RefusedError("bad-params", "Give a page, and either its whole text or edits.")
    found = existing_note(wiki, write.page)
    path = found or _new_path(wiki, write.page, Page(write.page, write.text))
    if wiki.vault.is_raw(path) or is_hidden(path) or is_ledger(path):
        message = f"{path} is a raw source, the ledger or a hidden file. Only pages are written."
        raise RefusedError("raw-source" if wiki.vault.is_raw(path) else "not-a-page", message)
    if found and write.text and not write.digest and not _is_meant(wiki, found, write):
        message = (
            f"{write.page} names {found}, which is no wiki page of that type. To replace it, give "
            "that whole path. For a new page, give the path that it should have."
        )
        raise RefusedError("exists", message)
    return path


def _is_meant(wiki: Wiki, path: str, write: PageWrite) -> bool:
    """A whole text replaces a note that is named by its path, or a page of its type by its name."""
    name = bare_name(write.page)
    if ("/" in name or is_note(write.page)) and path in _as_paths(wiki, name):
        return True
    kind = Page(path, write.text).word("type")
    return wiki.layout.is_content(path) and kind in ("", wiki.page(path).word("type"))


def _new_text(path: str, old: str, write: PageWrite) -> str:
    if write.digest and write.digest not in (digest(old), part_digest(old)):
        message = f"{path} has changed since it was read. Read it again, and redo your edit."
        raise RefusedError("stale-digest", message)
    is_part = write.text != old and write.text in in_parts(old, PART_BYTES)
    if write.text and (is_part or write.digest.startswith(_OF_PART)):
        message = (
            f"Only a part of {path} was read, and `text` would replace the whole page. Send "
            "`edits`, or read it whole with `part` 0."
        )
        raise RefusedError("partial-read", message)
    text = _edited(path, old, write) if write.edits else write.text
    if not text.strip(BOM + " \t\r\n"):
        raise RefusedError("bad-text", f"The text for {path} is empty. Give the page's whole text.")
    Page(path, text).require_properties()
    with properties_of(path):
        text = in_place_of(old, text)
        return text if text == old else with_updated(text)


def _edited(path: str, text: str, write: PageWrite) -> str:
    for number, edit in enumerate(write.edits, 1):
        old = edit.old if edit.old in text else with_newline(edit.old, newline_at(text))
        if (count := text.count(old) if old else 0) != 1:
            message = f"The `old` of edit {number} occurs {count} times in {path}, and must once."
            raise RefusedError("bad-edit", f"{message} Copy more of the page's text into it.")
        text = text.replace(old, edit.new)
    return text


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


def _keep_index(wiki: Wiki, draft: Draft, page: Page) -> None:
    layout, index = wiki.layout, wiki.layout.index_of(page.path)
    if not draft.exists(index):
        return
    text = draft.read(index)
    is_listed = not linked_keys(text).isdisjoint(map(page_key, page.names))
    if is_listed and not wiki.is_standard:
        return
    listing = listing_of(layout, page)
    if is_listed:
        listing = listing._replace(summary="")  # The index's own wording stays.
    elif not wiki.is_standard:
        listing = listing._replace(topics=_topics_in_use(wiki, index, text, page) or listing.topics)
    list_pages(draft, layout, [listing])


def _topics_in_use(wiki: Wiki, index: str, text: str, page: Page) -> list[str]:
    """Its tags that are headings of the index, else the heading over most pages of its folder."""
    entries = read_index(text)
    used = {slug_key(entry.topic) for entry in entries}
    found = ((wiki.vault.index.lookup.find(e.target, index), e.topic) for e in entries)
    beside = Counter(t for to, t in found if to and folder_of(to.path) == folder_of(page.path))
    tags = [tag for tag in page.strings("tags") if slug_key(tag) in used]
    return tags or [topic for topic, _ in beside.most_common(1) if topic]
