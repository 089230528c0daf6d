"""What a resolution records about each source that lost."""

from wikiwright.errors import UnreadableError
from wikiwright.kb.contradictions import source_paths
from wikiwright.kb.entries import Entry
from wikiwright.kb.log import insert_block
from wikiwright.kb.pages import LINT, properties_of, today
from wikiwright.kb.resolve.request import ResolveReport
from wikiwright.kb.resolve.settle import Settlement
from wikiwright.kb.source_index import mark_demoted
from wikiwright.markdown.frontmatter import as_flag, body_start, read_properties
from wikiwright.markdown.frontmatter_edit import set_property
from wikiwright.markdown.literal import inline_text
from wikiwright.vault.layout import Layout
from wikiwright.vault.link_paths import link_path
from wikiwright.vault.plan import Draft

DEMOTED_FLAG = "has_demoted_or_debunk_claim"


def demote_sources(
    draft: Draft, layout: Layout, entry: Entry, settled: Settlement, report: ResolveReport
) -> None:
    """A missing summary or index entry is reported and never blocks the resolution."""
    for raw in settled.verdict.demoted:
        summary = layout.summary_of(raw)
        if not draft.exists(summary):
            report.skipped.append(summary)
            report.notes.append(
                f"Source summary {layout.inner(summary)} missing — skipping preamble (run {LINT})."
            )
            continue
        page_link = link_path(draft.vault.index.lookup, report.page, summary)
        with properties_of(summary):
            text = draft.read(summary)
            if not as_flag(read_properties(text).get(DEMOTED_FLAG)):
                text = set_property(text, DEMOTED_FLAG, True)
        amendment = _amendment(layout, raw, page_link, entry, settled)
        draft.write(summary, insert_block(text, body_start(text), amendment, spaced=False))
        report.amended.append(summary)
    _mark_index(draft, layout, report)


def _amendment(layout: Layout, raw: str, page_link: str, entry: Entry, settled: Settlement) -> str:
    sides = {"existing": entry.existing, "new": entry.new}
    backed = [name for name, side in sides.items() if raw in source_paths(layout, side)]
    lost = [name for name in backed if name != settled.winner] or backed
    claim = " / ".join(sides[name].claim for name in lost) or entry.summary
    favoured = ", ".join(f"`{layout.inner(path)}`" for path in settled.verdict.endorsed)
    why = {"both": "both claims survive", "neither": "a third framing was chosen"}.get(
        settled.winner
    ) or f"the claim that stands: {sides[settled.winner].claim}"
    return (
        f"> **Amendment -- [{today()}]:** A claim from this source was demoted during "
        "contradiction resolution.\n"
        f"> - **Claim demoted/rejected:** {inline_text(claim)}\n"
        f"> - **Wiki page(s) affected:** [[{page_link}]]\n"
        f"> - **Resolution favored:** {favoured or 'none'} ({inline_text(why)})\n"
        f"> - **Rationale:** {inline_text(settled.rationale)}\n"
    )


def _mark_index(draft: Draft, layout: Layout, report: ResolveReport) -> None:
    if not report.amended:
        return
    try:
        text = draft.read(layout.source_index)
    except UnreadableError:
        if draft.exists(layout.source_index):
            raise
        report.markers.missing = len(report.amended)
        report.notes.append(
            f"source_index.md not found — refusing to update markers. Run {LINT} to recreate."
        )
        return
    for summary in map(layout.inner, report.amended):
        text, marking = mark_demoted(text, summary, today())
        setattr(report.markers, marking, getattr(report.markers, marking) + 1)
        if marking == "missing":
            report.notes.append(
                f"Source index entry for {summary} not found — skipping [demoted] marker "
                f"(run {LINT})."
            )
    draft.write(layout.source_index, text)
