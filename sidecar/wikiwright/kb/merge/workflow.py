"""One plan: the merged page, the links to it, the index and the log."""

from msgspec import Struct

from wikiwright.errors import RefusedError
from wikiwright.kb.merge.contradictions import with_disagreements, with_records_of, without_records
from wikiwright.kb.merge.links import MergedLinks
from wikiwright.kb.merge.properties import with_items, with_properties_of
from wikiwright.markdown.combining import combine, with_own_labels
from wikiwright.markdown.frontmatter import FrontmatterError
from wikiwright.markdown.frontmatter_edit import set_property
from wikiwright.markdown.lines import newline_at, with_newline
from wikiwright.markdown.note import Note
from wikiwright.places import TextPlace
from wikiwright.text.names import slug_key
from wikiwright.text.words import content_terms
from wikiwright.vault.plan import Draft, Proposal
from wikiwright.vault.vault import Vault
from wikiwright.wiki.index import without_listing
from wikiwright.wiki.log import add_log_entry
from wikiwright.wiki.page import Page
from wikiwright.wiki.pages import properties_of, today
from wikiwright.wiki.wiki import Wiki

_CLOSING = ("see also", "related", "sources", "references", "contradictions", "counterarguments")
_KEPT_SHARE = 0.7


class MergeRequest(Struct, frozen=True, forbid_unknown_fields=True):
    page: str
    """The page that goes, by slug or path."""
    into: str
    """The page that stays."""
    text: str = ""
    """The merged page in your own words. Without it, the passages of both are put together."""


class MergeReport(Struct, frozen=True):
    into: str
    links: int
    """Rewritten on other pages."""
    contradictions: int
    """Found between the two pages, and recorded."""
    left_out: list[TextPlace]
    """Properties that both had with different values, and sentences that `text` lacks."""


def plan_merge(vault: Vault, request: MergeRequest) -> Proposal[MergeReport]:
    wiki = Wiki(vault)
    page, into = _pages(wiki, request)
    links, left_out = MergedLinks(vault, page.path, into.path), list[TextPlace]()
    relabelled, links.blocks = with_own_labels(page, into)
    going = Note(page.path, links.within(page.path, relabelled))
    staying = Note(into.path, links.within(into.path, into.text))
    if request.text.strip():
        text = links.within(into.path, with_newline(request.text, newline_at(into.text)))
        text = text if Note("", text).body_start else staying.text[: staying.body_start] + text
        left_out += _missing(Note("", text), into, page)
    else:
        rest = Note(page.path, without_records(going.text, staying.text))
        text, repeats = combine(staying, rest, lambda key: key.startswith(_CLOSING))
        text = links.with_own_anchors(text, repeats)
    with properties_of(into.path):
        for note in (staying, going):
            text, values = with_properties_of(with_records_of(text, note.text), note)
            left_out += [TextPlace(note.path, 1, value) for value in values]
        if slug_key(page.title) not in map(slug_key, Note(into.path, text).names):
            text = with_items(text, "aliases", [page.title])
        text, disagreements = with_disagreements(wiki, text, page, into)
        text = set_property(text, "updated", today()) if "updated" in into.properties else text
    rewrite = links.elsewhere(text)
    draft = rewrite.draft()
    draft.write(into.path, text)
    draft.delete(page.path)
    _keep_lists(wiki, draft, page, into)
    warnings = (
        *map(str, rewrite.left.values()),
        *(f"{link} now leads to the top of the page." for link in links.shortened),
        *(f"Left out of {each.path}:{each.line}: {each.text}" for each in left_out),
    )
    return Proposal(
        plan=draft.plan(f"Merge {page.file_name} into {into.file_name}"),
        report=MergeReport(into.path, rewrite.links, disagreements, left_out),
        warnings=warnings,
    )


def _pages(wiki: Wiki, request: MergeRequest) -> tuple[Page, Page]:
    paths = [wiki.find_one(name) for name in (request.page, request.into)]
    if len({wiki.vault.locate(path) for path in paths}) == 1:
        message = f"Both names mean {paths[0]}. Give the two pages' paths."
        raise RefusedError("same-page", message)
    for path in paths:
        if wiki.layout.is_gated(path) or (wiki.vault.root / path).is_symlink():
            message = f"{path} is a source's summary or a symbolic link. Only pages are merged."
            raise RefusedError("not-a-page", message)
        with properties_of(path):
            if fault := wiki.page(path).fault:
                raise FrontmatterError(fault)
    if len(set(map(wiki.layout.wiki_of, paths))) > 1:
        message = f"{' and '.join(paths)} are in two languages of the wiki. Both are to stay."
        raise RefusedError("translation", message)
    return wiki.page(paths[0]), wiki.page(paths[1])


def _missing(merged: Note, *pages: Page) -> list[TextPlace]:
    """The sentences with a figure that it lacks, or with few of their words in any one passage."""
    held = [content_terms(merged.text[p.start : p.end]) for p in merged.passages]
    found = []
    for page in pages:
        for sentence in page.sentences:
            terms = content_terms(sentence.text)
            figures = {term for term in terms if term[0].isdigit()}
            if terms and not any(
                figures <= there and len(terms & there) >= _KEPT_SHARE * len(terms)
                for there in held
            ):
                found.append(TextPlace(page.path, page.line_at(sentence.start), sentence.text))
    return found


def _keep_lists(wiki: Wiki, draft: Draft, page: Page, into: Page) -> None:
    index, layout = wiki.layout.index_of(into.path), wiki.vault.layout
    if layout and draft.exists(index):
        draft.write(index, without_listing(wiki.vault, index, draft.read(index), page, into))
    if layout and draft.exists(layout.log):
        fields = {"Merged": layout.inner(page.path), "Into": layout.inner(into.path)}
        add_log_entry(draft, layout, "merge", into.title, fields)
