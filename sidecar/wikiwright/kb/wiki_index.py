"""`index.md`: its entries in any of the usual shapes, and a new entry in the wiki's own."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple
from urllib.parse import quote, unquote

from wikiwright.kb.pages import CONFIDENCES, page_key, today
from wikiwright.markdown.lines import flatten, line_end, line_start, next_line
from wikiwright.markdown.literal import inline_text
from wikiwright.markdown.prose import Passage, plain_text, read_passages, table_cells
from wikiwright.markdown.sections import Section, heading_key, read_sections
from wikiwright.markdown.splice import Splice, apply_splices, insert_block, insert_lines
from wikiwright.vault.layout import PAGE_FOLDERS, Layout
from wikiwright.vault.link_paths import relative_path
from wikiwright.vault.names import slug_key
from wikiwright.vault.paths import folder_of, name_of, stem_of, without_md
from wikiwright.vault.plan import Draft

NEW_INDEX = (
    "# Knowledge Base Index\n\n> Total pages: 0 | Concepts: 0 | Entities: 0 | Comparisons: 0\n\n"
    "## Orphan Watch\n\n- (none)\n"
)

_LINK = re.compile(
    r"\[\[(?P<wiki>[^\[\]|#]+?)(?:#[^\[\]|]*?)?(?:\\?\|(?P<alias>[^\[\]]*))?\]\]"
    r"|\[(?P<label>[^\[\]]*+)\]\((?!\w+:)(?:<(?P<angled>[^<>#]++)|(?P<url>[^()#]++))[^()]*+\)"
)
_AFTER_LINK = re.compile(
    r"[*_]*+(?P<badges>(?:\s*+\[[^\[\]]*+\](?!\())*+)(?P<dash>\s*(?:--|[-–—:])\s*)?"
)
_BADGE = re.compile(r"\[([^\[\]]*)\]")
_NOT_TOPICS = ("orphan watch", "recent activity")
_PLACEHOLDER = re.compile(r"^\(Populated by.*\n?", re.MULTILINE)
_STATS = re.compile(r"^.*Total pages.*", re.MULTILINE | re.IGNORECASE)
_RECENT_BULLETS = 10

_EntryFields = tuple[str, str, tuple[str, ...], str, str, str, Literal["wiki", "markdown"]]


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
    return [
        IndexEntry(*fields, passage)
        for passage in read_passages(text)
        if passage.kind in ("item", "row")
        if (fields := _entry(text[passage.start : passage.end], passage.kind, passage.headings))
    ]


# Adding many pages reads the same lines again for each one.
@lru_cache(maxsize=1 << 13)
def _entry(written: str, kind: str, headings: tuple[str, ...]) -> _EntryFields | None:
    link = _LINK.search(written)
    if not link or any(heading_key(heading) in _NOT_TOPICS for heading in headings):
        return None
    after = _AFTER_LINK.match(written, link.end())
    assert after
    badges, summary = _BADGE.findall(after["badges"].lower()), written[after.end() :]
    if kind == "row":
        cells = table_cells(written[: link.start()] + written[link.end() :])
        badges, summary = [cell.lower() for cell in cells], max(cells, key=len, default="")
    types = (b for b in badges if b not in CONFIDENCES and b.replace("-", "").isalpha())
    target = (link["wiki"] or unquote(link["angled"] or link["url"])).strip()
    return (
        target,
        link["alias"] or link["label"] or target,
        tuple(map(plain_text, headings)),
        next((each for each in types if kind == "item" or each in PAGE_FOLDERS), ""),
        next((badge for badge in badges if badge in CONFIDENCES), ""),
        plain_text(summary),
        "wiki" if link["wiki"] else "markdown",
    )


def list_page(draft: Draft, layout: Layout, page: Listing) -> None:
    """Add the page to the index under each of its topics, or bring its entries up to date."""
    text = draft.read(layout.index) if draft.exists(layout.index) else NEW_INDEX
    draft.write(layout.index, with_listing(text, page, layout.index))


def note_activity(draft: Draft, layout: Layout, activity: str) -> None:
    """A dated bullet at the top of Recent Activity, if the index keeps that section."""
    if draft.exists(layout.index):
        draft.write(layout.index, with_activity(draft.read(layout.index), activity))


def with_listing(text: str, page: Listing, index_path: str) -> str:
    entries = read_index(text)
    own = [entry for entry in entries if entry.names(page.path, page.title)]
    text = apply_splices(text, [splice for entry in own for splice in _updates(text, entry, page)])
    for topic in _topics(text, entries, page, is_listed=bool(own)):
        if not any(slug_key(entry.topic) == slug_key(topic) for entry in own):
            text = _with_entry(text, topic, page, index_path)
    return text if own else _with_counts(text, page.type)


def with_activity(text: str, activity: str) -> str:
    section = _section(text, "Recent Activity")
    if section is None:
        return text
    old = [p for p in read_passages(text) if section.body_start <= p.start < section.end]
    old = [p for p in old if p.kind == "item"]
    gone = [p for p in old if text[p.start : p.end] == "(none)"] or old[_RECENT_BULLETS - 1 :]
    bullet = f"[{today()}] {inline_text(activity)}\n"
    if not old:
        return _into_empty(text, section, "- " + bullet)
    start = line_start(text, old[0].start)
    marker = text[start : old[0].start]
    cuts = [Splice(line_start(text, p.start), next_line(text, p.end), "") for p in gone]
    return insert_lines(apply_splices(text, cuts), start, marker + bullet)


def _updates(text: str, entry: IndexEntry, page: Listing) -> Iterable[Splice]:
    """Only where the entry has badges: any other wording is the author's own."""
    link = _LINK.search(text, entry.passage.start, entry.passage.end)
    after = link and _AFTER_LINK.match(text, link.end(), entry.passage.end)
    if after and entry.confidence and entry.passage.kind == "item":
        for badge in _BADGE.finditer(text, *after.span("badges")):
            if page.confidence and badge[1].lower() in set(CONFIDENCES) - {page.confidence}:
                yield Splice(*badge.span(1), page.confidence)
        if after["dash"] and page.summary and plain_text(page.summary) != entry.summary:
            yield Splice(after.end(), entry.passage.end, inline_text(page.summary))


def _topics(text: str, entries: list[IndexEntry], page: Listing, *, is_listed: bool) -> list[str]:
    """Headings by type or folder, where the index has them; else the page's topics."""
    by_type = (PAGE_FOLDERS.get(page.type, page.type), name_of(folder_of(page.path)), page.type)
    used = {slug_key(entry.topic) for entry in entries}
    kinds = {slug_key(folder) for folder in PAGE_FOLDERS.values()}
    typed = next((n for n in by_type if slug_key(n) in used), by_type[0]).capitalize()
    if used & kinds or (not entries and _section(text, typed)):
        return [] if is_listed else [typed]
    topics = [_heading_for(topic) for topic in page.topics if slug_key(topic)]
    if entries and not any(entry.type and entry.passage.kind == "item" for entry in entries):
        is_flat = all(len(entry.headings) < 2 for entry in entries) and len(used) == 1
        known = [topic for topic in topics if slug_key(topic) in used]
        return (
            [] if is_listed else [entries[0].topic] if is_flat else (known or topics or [typed])[:1]
        )
    return list(dict.fromkeys(topics)) or ([] if is_listed else ["General"])


def _heading_for(tag: str) -> str:
    words = inline_text(re.sub(r"[-_#\[\]]", " ", tag)).split()
    return " ".join(word[0].upper() + word[1:] for word in words)


def _with_entry(text: str, topic: str, page: Listing, index_path: str) -> str:
    entries = read_index(text)
    peers = [entry for entry in entries if slug_key(entry.topic) == slug_key(topic)]
    model = next(iter(peers or entries), None)
    line = _line(text, model, page, index_path)
    if peers:
        keys = [entry.target.casefold() for entry in peers]
        is_sorted = sum(a > b for a, b in pairwise(keys)) * 5 < len(keys)
        later = (e for e in peers if is_sorted and page_key(e.target) > page_key(page.path))
        after = next(later, None)
        start = line_start(text, after.passage.start) if after else None
        return insert_lines(text, start or next_line(text, peers[-1].passage.end), line)
    if model and model.passage.kind == "row":
        header = model.passage.header
        line = f"| {' | '.join(header)} |\n|{' --- |' * len(header)}\n{line}"
    if section := _section(text, topic):
        return _into_empty(text, section, line)
    sections = read_sections(text)
    used = {slug_key(entry.topic) for entry in entries}
    siblings = [s for s in sections if slug_key(s.heading.text) in used and s.heading.level > 1]
    closing = (s for s in sections if heading_key(s.heading.text) in _NOT_TOPICS)
    end = siblings[-1].end if siblings else next((s.heading.start for s in closing), len(text))
    offset = next(
        (s.heading.start for s in siblings if slug_key(s.heading.text) > slug_key(topic)), end
    )
    level = siblings[0].heading.level if siblings else 3
    is_tight = siblings and text[siblings[0].body_start :][:1] not in "\r\n"
    block = f"{'#' * level} {topic}\n{'' if is_tight else chr(10)}{line}"
    return insert_block(text, offset, block, spaced=not _follows_blank(text, offset))


def _line(text: str, model: IndexEntry | None, page: Listing, index_path: str) -> str:
    summary, name = inline_text(page.summary), stem_of(page.path)
    badges = "".join(f" [{badge}]" for badge in (page.type, page.confidence) if badge)
    if model is None:
        return f"- [[{name}]]{badges} -- {summary}".removesuffix(" -- ") + "\n"
    title = inline_text(re.sub(r"[\[\]|]", " ", page.title))
    if model.shape == "markdown":
        link = f"[{title}]({quote(relative_path(page.path, index_path))})"
    else:
        is_path = model.target.partition("/")[0] in page.path.split("/")[:-1]
        name = without_md(page.path) if is_path else name
        has_title = model.label != model.target or " " in model.target or model.target[0].isupper()
        link = f"[[{name}|{title}]]" if has_title and title != name else f"[[{name}]]"
    written = text[model.passage.start : model.passage.end]
    found = _LINK.search(written)
    assert found
    if model.passage.kind == "row":
        return _row(model, len(table_cells(written[: found.start()] + "x")) - 1, link, page)
    after = _AFTER_LINK.match(written, found.end())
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
    return "| " + " | ".join(inline_text(cell).replace("|", "\\|") for cell in cells) + " |\n"


def _section(text: str, heading: str) -> Section | None:
    named = (s for s in read_sections(text) if slug_key(s.heading.text) == slug_key(heading))
    return next(named, None)


def _into_empty(text: str, section: Section, lines: str) -> str:
    if found := _PLACEHOLDER.search(flatten(text), section.body_start, section.end):
        return insert_lines(text[: found.start()] + text[found.end() :], found.start(), lines)
    return insert_block(text, section.body_start, lines, spaced=True)


def _follows_blank(text: str, offset: int) -> bool:
    before = line_start(text, len(text[:offset].removesuffix("\n").removesuffix("\r")))
    return not text[before : line_end(text, before)].strip()


def _with_counts(text: str, added_type: str) -> str:
    """Counted afresh where entries have type badges, else raised by one."""
    stats = _STATS.search(flatten(text))
    if stats is None:
        return text
    types = {page_key(entry.target): entry.type for entry in read_index(text)}
    counts = Counter(PAGE_FOLDERS.get(kind, "") for kind in types.values())
    counts["total pages"] = len(types)
    splices = []
    for name in ("total pages", *PAGE_FOLDERS.values()):
        pattern = re.compile(rf"{name}\W*?(\d{{1,9}})", re.IGNORECASE)
        if found := pattern.search(text, *stats.span()):
            raised = int(found[1]) + (name in ("total pages", PAGE_FOLDERS.get(added_type)))
            count = counts[name] if all(types.values()) else raised
            splices.append(Splice(*found.span(1), str(count)))
    return apply_splices(text, splices)
