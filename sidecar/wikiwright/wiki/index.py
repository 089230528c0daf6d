"""`index.md`: its entries in any of the usual shapes, and a new entry in the wiki's own."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple
from urllib.parse import quote

from wikiwright.markdown.body import scan_body
from wikiwright.markdown.facts import Link
from wikiwright.markdown.lines import BOM, line_start, newline_at, next_line
from wikiwright.markdown.link_edit import wikilink
from wikiwright.markdown.lists import list_items
from wikiwright.markdown.literal import inline_text
from wikiwright.markdown.note import Note
from wikiwright.markdown.prose import Passage, plain_text, read_passages, table_cells
from wikiwright.markdown.sections import Section, read_sections
from wikiwright.markdown.splice import (
    Splice,
    apply_splices,
    follows_blank,
    insert_block,
    insert_lines,
)
from wikiwright.markdown.tables import table, table_row
from wikiwright.text.names import slug_key
from wikiwright.vault.layout import PAGE_FOLDERS, Layout
from wikiwright.vault.link_paths import relative_path
from wikiwright.vault.paths import folder_of, name_of, stem_of, without_md
from wikiwright.vault.plan import Draft
from wikiwright.vault.vault import Vault
from wikiwright.wiki.index_parts import (
    RECENT_ACTIVITY,
    TOTAL_PAGES,
    aside_sections,
    fillers,
    read_counts,
    with_last_updated,
)
from wikiwright.wiki.pages import CONFIDENCES, page_key, today

NEW_INDEX = (
    "# Knowledge Base Index\n\n> Total pages: 0 | Concepts: 0 | Entities: 0 | Comparisons: 0\n\n"
    "## Orphan Watch\n\n- (none)\n"
)

_AFTER_LINK = re.compile(
    r"[*_]*+(?P<badges>(?:\s*+\[[^\[\]]*+\](?!\())*+)(?P<dash>\s*(?:--|[-–—:])\s*)?"
)
_BADGE = re.compile(r"\[([^\[\]]*)\]")
_RECENT_BULLETS = 10


class IndexEntry(NamedTuple):
    target: str
    """The link's path, without a heading or an alias."""
    label: str
    headings: tuple[str, ...]
    type: str
    confidence: str
    summary: str
    shape: Literal["wiki", "markdown"]
    passage: Passage

    @property
    def topic(self) -> str:
        return self.headings[-1] if self.headings else ""

    def names(self, path: str, title: str = "") -> bool:
        """Whether it stands for the page, which many wikis link by its title."""
        return page_key(self.target) in (page_key(path), slug_key(title))


class Listing(NamedTuple):
    """What the index says of one page."""

    path: str
    title: str
    type: str
    confidence: str
    summary: str
    topics: Sequence[str] = ()
    """Usually its tags."""


def read_index(text: str) -> list[IndexEntry]:
    """List items and table rows that link a page. Orphan Watch and Recent Activity hold none."""
    asides = aside_sections(text)
    found = (
        _entry(text[passage.start : passage.end], passage)
        for passage in read_passages(text)
        if passage.kind in ("item", "row")
        if not any(aside.body_start <= passage.start < aside.end for aside in asides)
    )
    return list(filter(None, found))


def _entry(written: str, passage: Passage) -> IndexEntry | None:
    link, kind = _first_link(written), passage.kind
    if not link:
        return None
    after = _AFTER_LINK.match(written, link.end)
    assert after
    badges, summary = _BADGE.findall(after["badges"].lower()), written[after.end() :]
    if kind == "row":
        cells = table_cells(written[: link.start] + written[link.end :])
        badges, summary = [cell.lower() for cell in cells], max(cells, key=len, default="")
    types = (b for b in badges if b not in CONFIDENCES and b.replace("-", "").isalpha())
    return IndexEntry(
        link.path,
        link.alias or link.path,
        tuple(map(plain_text, passage.headings)),
        next((each for each in types if kind == "item" or each in PAGE_FOLDERS), ""),
        next((badge for badge in badges if badge in CONFIDENCES), ""),
        plain_text(summary),
        "wiki" if link.syntax == "wiki" else "markdown",
        passage,
    )


def _first_link(written: str) -> Link | None:
    return next((link for link in scan_body(written)[0] if link.path), None)


def linked_keys(text: str) -> set[str]:
    """The keys of all that an index links, in an entry or in its prose."""
    note, asides = Note("", text), aside_sections(text)
    links = (x for x in note.links if not any(s.heading.start <= x.start < s.end for s in asides))
    # A title may hold a slash, which in a path ends a folder's name.
    return {key for link in links for key in (page_key(link.path), slug_key(link.path))} - {""}


def list_pages(draft: Draft, layout: Layout, pages: Sequence[Listing]) -> None:
    """Add pages to the index under each of their topics, or bring their entries up to date."""
    text = draft.read(layout.index) if draft.exists(layout.index) else NEW_INDEX
    draft.write(layout.index, with_listings(text, pages, layout.index))


def note_activity(draft: Draft, layout: Layout, activity: str) -> None:
    """A dated bullet at the top of Recent Activity, if the index keeps that section."""
    if draft.exists(layout.index):
        draft.write(layout.index, with_activity(draft.read(layout.index), activity))


def with_listings(text: str, pages: Sequence[Listing], index_path: str) -> str:
    """The index is read a few times, however many pages there are."""
    entries = read_index(text)
    if not entries and len(pages) > 1:  # The first entry decides the shape of the others.
        return with_listings(with_listings(text, pages[:1], index_path), pages[1:], index_path)
    by_key: dict[str, list[IndexEntry]] = {}
    for entry in entries:
        by_key.setdefault(page_key(entry.target), []).append(entry)
    topics_of, updates, added = _topic_chooser(text, entries), set[Splice](), []
    wanted: dict[str, tuple[str, list[Listing]]] = {}
    for page in pages:
        own = [
            e for key in {page_key(page.path), slug_key(page.title)} for e in by_key.get(key, ())
        ]
        updates.update(splice for entry in own for splice in _updates(text, entry, page))
        added += [] if own else [page.type]
        for topic in topics_of(page, bool(own)):
            if not any(slug_key(entry.topic) == slug_key(topic) for entry in own):
                wanted.setdefault(slug_key(topic), (topic, []))[1].append(page)
    text = apply_splices(text, updates)
    if text.strip(BOM) and not text.endswith(("\n", "\r")):
        newline = newline_at(text)
        text = _with_entries(text + newline, wanted, index_path).removesuffix(newline)
    else:
        text = _with_entries(text, wanted, index_path)
    return _with_counts(text, added) if added else text


def without_listing(vault: Vault, path: str, relinked: str, page: Note, into: Note) -> str:
    """The index without the entries of a merged page, where the page that stays has its own.

    `relinked` is the index once its links to the one lead to the other.
    """

    def stands_for(entry: IndexEntry, note: Note) -> bool:
        found = vault.index.lookup.find(entry.target, path)
        return found.path == note.path if found else entry.names(note.path, note.title)

    entries = list(zip(read_index(vault.read(path)), read_index(relinked), strict=True))
    kept = [old for old, _ in entries if stands_for(old, into)][:1]
    gone = [new for old, new in entries if kept and old not in kept and stands_for(old, page)]
    spans = ((line_start(relinked, e.passage.start), e.passage.end) for e in gone)
    text = apply_splices(relinked, [Splice(a, next_line(relinked, b), "") for a, b in spans])
    return _with_counts(text, [page.word("type")], -1) if gone else text


def with_activity(text: str, activity: str) -> str:
    section = _section(text, RECENT_ACTIVITY)
    if section is None:
        return text
    old = list_items(text, section.body_start, section.end)
    bullet = f"[{today()}] {inline_text(activity)}\n"
    if not old:
        return _into_empty(text, section, "- " + bullet)
    cuts = fillers(text, old[0].start, old[-1].end) or [
        Splice(item.start, next_line(text, item.end), "") for item in old[_RECENT_BULLETS - 1 :]
    ]
    return insert_lines(apply_splices(text, cuts), old[0].start, old[0].marker + bullet)


def _updates(text: str, entry: IndexEntry, page: Listing) -> Iterable[Splice]:
    """Only where the entry has badges: any other wording is the author's own."""
    link = _first_link(text[entry.passage.start : entry.passage.end])
    after = link and _AFTER_LINK.match(text, entry.passage.start + link.end, entry.passage.end)
    if after and entry.confidence and entry.passage.kind == "item":
        for badge in _BADGE.finditer(text, *after.span("badges")):
            if page.confidence and badge[1].lower() in set(CONFIDENCES) - {page.confidence}:
                yield Splice(*badge.span(1), page.confidence)
        if after["dash"] and page.summary and plain_text(page.summary) != entry.summary:
            yield Splice(after.end(), entry.passage.end, inline_text(page.summary))


def _topic_chooser(text: str, entries: list[IndexEntry]) -> Callable[[Listing, bool], list[str]]:
    """Headings by type or folder, where the index has them; else the page's topics."""
    used = {slug_key(entry.topic) for entry in entries}
    kinds = {slug_key(folder) for folder in PAGE_FOLDERS.values()}
    has_badges = any(entry.type and entry.passage.kind == "item" for entry in entries)
    is_flat = all(len(entry.headings) < 2 for entry in entries) and len(used) == 1

    def topics_of(page: Listing, is_listed: bool) -> list[str]:
        folder = name_of(folder_of(page.path))
        by_type = (PAGE_FOLDERS.get(page.type, page.type), folder, page.type)
        typed = next((n for n in by_type if slug_key(n) in used), by_type[0]).capitalize()
        if used & kinds or (not entries and _section(text, typed)):
            return [] if is_listed else [typed]
        topics = [_heading_for(topic) for topic in page.topics if slug_key(topic)]
        if entries and not has_badges:
            known = [topic for topic in topics if slug_key(topic) in used]
            best = [entries[0].topic] if is_flat else (known or topics or [typed])[:1]
            return [] if is_listed else best
        return list(dict.fromkeys(topics)) or ([] if is_listed else ["General"])

    return topics_of


def _heading_for(tag: str) -> str:
    words = inline_text(re.sub(r"[-_#\[\]]", " ", tag)).split()
    return " ".join(word[0].upper() + word[1:] for word in words)


def _with_entries(text: str, wanted: dict[str, tuple[str, list[Listing]]], index_path: str) -> str:
    entries, sections = read_index(text), read_sections(text)
    peers_of: dict[str, list[IndexEntry]] = {}
    for entry in entries:
        peers_of.setdefault(slug_key(entry.topic), []).append(entry)
    named = {slug_key(section.heading.text): section for section in reversed(sections)}
    siblings = [s for s in sections if slug_key(s.heading.text) in peers_of and s.heading.level > 1]
    closing = aside_sections(text)
    end = siblings[-1].end if siblings else next((s.heading.start for s in closing), len(text))
    gap = "" if siblings and text[siblings[0].body_start :][:1] not in "\r\n" else "\n"
    sibling_keys = list(accumulate((slug_key(s.heading.text) for s in siblings), max))
    lines, blocks, filled = defaultdict[int, str](str), defaultdict[int, list[str]](list), {}
    for key, (topic, pages) in sorted(wanted.items()):
        pages.sort(key=lambda page: page_key(page.path))
        model = next(iter(peers_of.get(key) or entries), None)
        new = [_line(text, model, page, index_path) for page in pages]
        if key in peers_of:
            for offset, line in zip(_places(text, peers_of[key], pages), new, strict=True):
                lines[offset] += line
            continue
        if model and model.passage.kind == "row":
            new.insert(0, table(model.passage.header))
        if key in named:
            filled[named[key].body_start] = named[key], "".join(new)
        else:
            later = bisect_right(sibling_keys, key)
            offset = siblings[later].heading.start if later < len(siblings) else end
            marks = "#" * (siblings[0].heading.level if siblings else 3)
            blocks[offset].append(f"{marks} {topic}\n{gap}{''.join(new)}")
    for offset in sorted({*lines, *blocks, *filled}, reverse=True):
        if offset in blocks:
            spaced = not follows_blank(text, offset)
            text = insert_block(text, offset, "\n".join(blocks[offset]), spaced=spaced)
        if offset in filled:
            text = _into_empty(text, *filled[offset])
        if offset in lines:
            text = insert_lines(text, offset, lines[offset])
    return text


def _places(text: str, peers: list[IndexEntry], pages: list[Listing]) -> Iterable[int]:
    """In order where the entries are mostly in order, else after them."""
    keys = [entry.target.casefold() for entry in peers]
    is_sorted = sum(a > b for a, b in pairwise(keys)) * 5 < len(keys)
    highest = list(accumulate((page_key(entry.target) for entry in peers), max))
    for page in pages:
        later = bisect_right(highest, page_key(page.path)) if is_sorted else len(peers)
        if later < len(peers):
            yield line_start(text, peers[later].passage.start)
        else:
            yield next_line(text, peers[-1].passage.end)


def _line(text: str, model: IndexEntry | None, page: Listing, index_path: str) -> str:
    summary, name = inline_text(page.summary), stem_of(page.path)
    badges = "".join(f" [{badge}]" for badge in (page.type, page.confidence) if badge)
    if model is None:
        return f"- {wikilink(name)}{badges} -- {summary}".removesuffix(" -- ") + "\n"
    title = inline_text(re.sub(r"[\[\]|]", " ", page.title))
    if model.shape == "markdown":
        link = f"[{title}]({quote(relative_path(page.path, index_path))})"
    else:
        is_path = model.target.partition("/")[0] in page.path.split("/")[:-1]
        name = without_md(page.path) if is_path else name
        has_title = model.label != model.target or " " in model.target or model.target[0].isupper()
        link = wikilink(name, title if has_title else "")
    written = text[model.passage.start : model.passage.end]
    found = _first_link(written)
    assert found
    if model.passage.kind == "row":
        return _row(model, len(table_cells(written[: found.start] + "x")) - 1, link, page)
    after = _AFTER_LINK.match(written, found.end)
    dash = after["dash"] if after and after["dash"] else " -- "
    marker = text[line_start(text, model.passage.start) : model.passage.start]
    badges = badges if model.type or model.confidence else ""
    return f"{marker}{link}{badges}{dash + summary if summary else ''}\n"


def _row(model: IndexEntry, link_column: int, link: str, page: Listing) -> str:
    known = {"type": page.type, "confidence": page.confidence, "tags": ", ".join(page.topics)}
    known |= dict.fromkeys(("date", "updated", "created", "last updated"), today())
    names = [plain_text(name).lower() for name in model.passage.header]
    cells = [known.get(name, "") for name in names]
    free = [n for n, name in enumerate(names) if n != link_column and name not in known]
    free.sort(key=lambda n: not re.search("summ|desc|about|note", names[n]))
    if free:
        cells[free[0]] = page.summary
    cells[link_column : link_column + 1] = [link]
    return table_row(map(inline_text, cells))


def _section(text: str, heading: str) -> Section | None:
    named = (s for s in read_sections(text) if slug_key(s.heading.text) == slug_key(heading))
    return next(named, None)


def _into_empty(text: str, section: Section, lines: str) -> str:
    if cuts := fillers(text, section.body_start, section.end)[:1]:
        return insert_lines(apply_splices(text, cuts), cuts[0].start, lines)
    return insert_block(text, section.body_start, lines, spaced=True)


def _with_counts(text: str, added_types: list[str], step: int = 1) -> str:
    """Counted afresh where entries have type badges, else changed by `step` for each page."""
    text = with_last_updated(text) if added_types else text
    stated = read_counts(text, TOTAL_PAGES)
    if not stated:
        return text
    types = {page_key(entry.target): entry.type for entry in read_index(text)}
    counts = Counter(PAGE_FOLDERS.get(kind, "") for kind in types.values())
    counts[TOTAL_PAGES] = len(types)
    splices = []
    for name in stated.keys() & {TOTAL_PAGES, *PAGE_FOLDERS.values()}:
        added = sum(name in (TOTAL_PAGES, PAGE_FOLDERS.get(kind)) for kind in added_types)
        raised = max(stated[name].value + step * added, 0)
        splices.append(stated[name].set_to(counts[name] if all(types.values()) else raised))
    return apply_splices(text, splices)
