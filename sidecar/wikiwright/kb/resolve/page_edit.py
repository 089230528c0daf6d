"""What a resolution changes on the page itself."""

from wikiwright.errors import RefusedError
from wikiwright.kb.contradictions import source_path
from wikiwright.kb.entries import Entry, open_entries, without_entry
from wikiwright.kb.pages import LINT, today
from wikiwright.kb.resolve.sources import Verdict
from wikiwright.markdown.frontmatter import as_strings, read_properties
from wikiwright.markdown.frontmatter_edit import set_list, set_property
from wikiwright.markdown.splice import Splice, apply_splices
from wikiwright.vault.layout import Layout
from wikiwright.vault.plan import Draft


def check_summaries(draft: Draft, layout: Layout, text: str, verdict: Verdict) -> None:
    """The pre-flight: a source may join the page only if its summary exists to be mirrored."""
    properties = read_properties(text)
    if "source_summaries" not in properties and not draft.exists(layout.source_index):
        return  # This wiki does not mirror its sources.
    listed = [source_path(layout, path) for path in as_strings(properties.get("sources"))]
    for raw in (raw for raw in verdict.endorsed if raw not in listed):
        summary = layout.summary_of(raw)
        if not draft.exists(summary):
            raise RefusedError(
                "missing-summary",
                f"Winner source {layout.inner(raw)} has no summary page at {layout.inner(summary)} "
                f"— refusing to proceed. Run {LINT} or reconcile manually.",
            )
        draft.need(summary)


def resolved_page(
    layout: Layout, page: str, text: str, entry: Entry, splices: list[Splice], verdict: Verdict
) -> str:
    others = [other.text for other in open_entries(text) if other.start != entry.start]
    try:
        edited = apply_splices(text, splices)
    except ValueError:
        message = f"Two replacements overlap in {page}. Join them into one."
        raise RefusedError("bad-replacement", message) from None
    shift = sum(len(s.text) - (s.end - s.start) for s in splices if s.start < entry.start)
    moved = next((e for e in open_entries(edited) if e.start == entry.start + shift), None)
    edited = without_entry(edited, moved) if moved else edited
    if moved is None or [other.text for other in open_entries(edited)] != others:
        message = f"The new wording would change the other sections of {page}. Reword it."
        raise RefusedError("bad-replacement", message)
    if not others:
        edited = set_property(edited, "has_contradiction", False)
    return set_property(_with_sources(layout, page, edited, verdict), "updated", today())


def _with_sources(layout: Layout, page: str, text: str, verdict: Verdict) -> str:
    properties = read_properties(text)
    listed = as_strings(properties.get("sources"))
    kept = [path for path in listed if source_path(layout, path) not in verdict.demoted]
    present = {source_path(layout, path) for path in listed}
    added = [raw for raw in verdict.endorsed if raw not in present]
    if added or kept != listed:
        text = set_list(text, "sources", kept + [layout.inner(raw) for raw in added])
    if "source_summaries" not in properties:
        return text
    before = as_strings(properties["source_summaries"])
    gone = {layout.summary_of(raw) for raw in verdict.demoted}
    gone |= {layout.summary_of(raw) for raw in added}
    mirror = [path for path in before if source_path(layout, path) not in gone]
    mirror += [layout.inner(layout.summary_of(raw)) for raw in added]
    if len(mirror) != len(kept) + len(added):
        raise RefusedError(
            "inconsistent-sources",
            f"{layout.inner(page)} has sources and source_summaries that do not mirror each other "
            f"— run {LINT} to surface and fix before resolving.",
        )
    return set_list(text, "source_summaries", mirror) if mirror != before else text
