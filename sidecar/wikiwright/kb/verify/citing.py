"""Adds a raw source to those that a page cites."""

from msgspec import Struct

from wikiwright.errors import RefusedError
from wikiwright.markdown.frontmatter import as_strings, read_properties
from wikiwright.markdown.frontmatter_edit import set_list
from wikiwright.markdown.link_edit import fits_wikilink
from wikiwright.vault.paths import without_md
from wikiwright.vault.plan import Draft, Proposal
from wikiwright.vault.vault import Vault
from wikiwright.wiki.page import MIRROR
from wikiwright.wiki.pages import properties_of
from wikiwright.wiki.wiki import Wiki, raw_sources_of


class CiteReport(Struct, frozen=True):
    page: str
    source: str


def plan_citation(vault: Vault, name: str, source: str) -> Proposal[CiteReport]:
    """It goes into the property `sources`, as a link where the others there are links.

    Its summary goes into `source_summaries`, if the page has that.
    """
    wiki, draft = Wiki(vault), Draft(vault)
    path = wiki.find(name)
    raw = wiki.finder.by_name(source, path)
    if not wiki.layout.is_content(path):
        raise RefusedError("not-a-page", f"{path} is no page. Name the page that makes the claim.")
    if raw is None or not wiki.layout.is_raw(raw):
        raise RefusedError("no-source", f"{source} is no raw source of this vault. Give its path.")
    if raw in raw_sources_of(wiki, path):
        return Proposal(report=CiteReport(path, raw))
    text = draft.read(path)
    with properties_of(path):
        listed = as_strings(read_properties(text).get("sources"))
        is_linked = bool(listed) and all(each.startswith("[[") for each in listed)
        entry = (
            f"[[{without_md(raw)}]]" if is_linked and fits_wikilink(raw) else wiki.layout.inner(raw)
        )
        text = set_list(text, "sources", [*listed, entry])
        mirrored, summary = read_properties(text).get(MIRROR), wiki.summary_of(raw)
        if mirrored is not None and summary:
            text = set_list(text, MIRROR, [*as_strings(mirrored), wiki.layout.inner(summary)])
        draft.write(path, text)
    return Proposal(plan=draft.plan(f"Cite {raw} on {path}"), report=CiteReport(path, raw))
