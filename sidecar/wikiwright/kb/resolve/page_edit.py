"""What a resolution changes on the page itself."""

from wikiwright.errors import RefusedError
from wikiwright.kb.resolve.case import Case
from wikiwright.kb.resolve.settle import Settlement
from wikiwright.kb.resolve.sources import SourceOutcome
from wikiwright.markdown.frontmatter import as_flag, as_strings, read_properties
from wikiwright.markdown.frontmatter_edit import set_list, set_property
from wikiwright.markdown.link_edit import wikilink
from wikiwright.markdown.splice import apply_splices, without_lines
from wikiwright.vault.link_paths import link_path
from wikiwright.vault.paths import is_note, without_md
from wikiwright.vault.plan import Draft
from wikiwright.wiki.callouts import read_callouts
from wikiwright.wiki.entries import Entry, read_entries, with_status, without_entry
from wikiwright.wiki.pages import CONTRADICTION_FLAG, LINT, today


def pre_flight(draft: Draft, case: Case, verdict: SourceOutcome) -> None:
    """A source may join the page only if its summary exists to be mirrored."""
    layout = case.layout
    mirrors = "source_summaries" in read_properties(case.text)
    if mirrors or (case.keeps_flags and draft.exists(layout.source_index)):
        for raw in (raw for raw in verdict.endorsed if raw not in case.on_page):
            summary = layout.summary_of(raw)
            if not draft.exists(summary):
                raise RefusedError(
                    "missing-summary",
                    f"Winner source {layout.inner(raw)} has no summary page at "
                    f"{layout.inner(summary)} — refusing to proceed. Run {LINT} or reconcile "
                    "manually.",
                )
            draft.need(summary)
    _with_sources(case, case.text, verdict)  # Refuses now what it would refuse after the dialogue.


def resolved_page(case: Case, settled: Settlement) -> str:
    text, entry = _reworded(case, settled)
    if not settled.removes_entry:
        status = "standing dispute" if settled.winner == "dispute" else "resolved"
        text = with_status(text, entry, status, f"[{today()}] {settled.decision}")
    elif entry.is_callout:
        text = without_lines(text, entry.start, entry.end)
    else:
        text = without_entry(text, entry)
    properties = read_properties(text)
    still_open = [other for other in _all_entries(text) if other.is_open]
    # Where entries raise the flag, callouts do not keep it up.
    counted = [other for other in still_open if entry.is_callout or not other.is_callout]
    if as_flag(properties.get(CONTRADICTION_FLAG)) and not counted:
        text = set_property(text, CONTRADICTION_FLAG, False)
    text = _with_sources(case, text, settled.sources)
    is_dated = case.keeps_flags or "updated" in properties
    return set_property(text, "updated", today()) if is_dated else text


def _all_entries(text: str) -> list[Entry]:
    return sorted(read_entries(text) + read_callouts(text))


def _reworded(case: Case, settled: Settlement) -> tuple[str, Entry]:
    """The page with its new wording, and the entry where it then stands."""
    try:
        text = apply_splices(case.text, settled.splices)
    except ValueError:
        message = f"Two replacements overlap in {case.page}. Join them into one."
        raise RefusedError("bad-replacement", message) from None
    before, after = _all_entries(case.text), _all_entries(text)
    if [entry.text for entry in before] != [entry.text for entry in after]:
        message = f"The new wording would change the other sections of {case.page}. Reword it."
        raise RefusedError("bad-replacement", message)
    return text, after[before.index(case.entry)]


def _with_sources(case: Case, text: str, verdict: SourceOutcome) -> str:
    layout, properties = case.layout, read_properties(text)
    if "sources" not in properties and not case.keeps_flags:
        return text
    listed = as_strings(properties.get("sources"))
    kept = [p for p in listed if case.keeps_cited or case.located(p) not in verdict.demoted]
    added = [raw for raw in verdict.endorsed if raw not in case.on_page]
    if not added and kept == listed:
        return text
    text = set_list(text, "sources", kept + [_written(case, raw, listed) for raw in added])
    if "source_summaries" not in properties:
        return text
    before = as_strings(properties["source_summaries"])
    # Two raw files in different folders can share a name, and so a summary.
    staying = {layout.summary_of(case.located(path)) for path in kept}
    gone = {layout.summary_of(raw) for raw in (*verdict.demoted, *added)} - staying
    mirror = [path for path in before if case.located(path) not in gone]
    mirror += [_written(case, layout.summary_of(raw), before) for raw in added]
    if len(mirror) != len(kept) + len(added):
        raise RefusedError(
            "inconsistent-sources",
            f"{layout.inner(case.page)} has sources and source_summaries that do not mirror each "
            f"other — run {LINT} to surface and fix before resolving.",
        )
    return set_list(text, "source_summaries", mirror)


def _written(case: Case, path: str, neighbours: list[str]) -> str:
    """A path in the form that its list already uses."""
    if neighbours and all(item.startswith("[[") for item in neighbours):
        is_short = "/" not in neighbours[0]
        lookup, inner = case.vault.index.lookup, without_md(case.layout.inner(path))
        return wikilink(link_path(lookup, path, case.page) if is_short else inner)
    if neighbours and all("/" not in item and is_note(item) for item in neighbours):
        return path.rpartition("/")[2]
    return case.layout.inner(path)
