"""What a resolution records about each source that lost."""

from wikiwright.kb.resolve.case import Case
from wikiwright.kb.resolve.request import ResolveReport
from wikiwright.kb.resolve.settle import Settlement
from wikiwright.markdown.frontmatter import (
    as_flag,
    body_start,
    read_properties,
)
from wikiwright.markdown.frontmatter_edit import set_property
from wikiwright.markdown.link_edit import wikilink
from wikiwright.markdown.literal import code_span, inline_text
from wikiwright.markdown.splice import insert_block
from wikiwright.vault.link_paths import link_path
from wikiwright.vault.plan import Draft
from wikiwright.wiki.pages import DEMOTED_FLAG, LINT, properties_of, today
from wikiwright.wiki.source_index import mark_demoted


def demote_sources(draft: Draft, case: Case, settled: Settlement, report: ResolveReport) -> None:
    """A missing summary or index entry is reported and never blocks the resolution."""
    layout = case.layout
    for raw in settled.sources.demoted:
        summary = layout.summary_of(raw)
        if not draft.exists(summary) and not case.keeps_flags:
            summary = case.wiki.summary_of(raw) or ""
        if not summary or summary in report.amended:
            continue
        if not draft.exists(summary):
            report.skipped.append(summary)
            report.notes.append(
                f"Source summary {layout.inner(summary)} missing — skipping preamble (run {LINT})."
            )
            continue
        with properties_of(summary):
            text = draft.read(summary)
            properties = read_properties(text)
            has_flag = case.keeps_flags or DEMOTED_FLAG in properties
            if has_flag and not as_flag(properties.get(DEMOTED_FLAG)):
                text = set_property(text, DEMOTED_FLAG, True)
        amendment = _amendment(case, raw, summary, settled)
        draft.write(summary, insert_block(text, body_start(text), amendment, spaced=False))
        report.amended.append(summary)
    if report.amended and (case.keeps_flags or draft.exists(layout.source_index)):
        _mark_index(draft, case, report)


def _amendment(case: Case, raw: str, summary: str, settled: Settlement) -> str:
    backed = [name for name, side in case.sides.items() if raw in side.sources]
    lost = [name for name in backed if name != settled.winner] or backed
    claim = " / ".join(case.sides[name].claim for name in lost) or case.entry.summary
    lookup, winner = case.vault.index.lookup, case.sides.get(settled.winner)
    favoured = [code_span(case.layout.inner(path)) for path in settled.sources.endorsed] or [
        wikilink(link_path(lookup, path, summary)) for path in (winner.sources if winner else ())
    ]
    why = "both claims survive" if settled.winner == "both" else "a third framing was chosen"
    why = f"the claim that stands: {winner.claim}" if winner else why
    return (
        f"> **Amendment -- [{today()}]:** A claim from this source was demoted during "
        "contradiction resolution.\n"
        f"> - **Claim demoted/rejected:** {inline_text(claim)}\n"
        f"> - **Wiki page(s) affected:** {wikilink(link_path(lookup, case.page, summary))}\n"
        f"> - **Resolution favored:** {', '.join(favoured) or 'none'} ({inline_text(why)})\n"
        f"> - **Rationale:** {inline_text(settled.rationale)}\n"
    )


def _mark_index(draft: Draft, case: Case, report: ResolveReport) -> None:
    layout = case.layout
    if not draft.exists(layout.source_index):
        report.markers.missing = len(report.amended)
        report.notes.append(
            f"source_index.md not found — refusing to update markers. Run {LINT} to recreate."
        )
        return
    text = draft.read(layout.source_index)
    for summary in map(layout.inner, report.amended):
        text, marking = mark_demoted(text, summary)
        setattr(report.markers, marking, getattr(report.markers, marking) + 1)
        if marking == "missing":
            report.notes.append(
                f"Source index entry for {summary} not found — skipping [demoted] marker "
                f"(run {LINT})."
            )
    draft.write(layout.source_index, text)
