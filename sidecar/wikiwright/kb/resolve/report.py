"""The report of a resolution, as the terminal prints it."""

from wikiwright.claims.corrections.search import report_text as correction_text
from wikiwright.kb.resolve.request import ResolveReport
from wikiwright.vault.layout import Layout
from wikiwright.wiki.pages import LINT


def listed(layout: Layout, paths: list[str]) -> str:
    return ", ".join(map(layout.inner, paths)) or "none"


def report_text(layout: Layout, report: ResolveReport) -> str:
    skipped = ", ".join(f"{layout.inner(path)} (missing)" for path in report.skipped)
    markers = report.markers
    lines = [
        *report.notes,
        "Resolution applied:",
        f"  Page:               {layout.inner(report.page)}",
        *(f"  Also settled on:    {layout.inner(page)}" for page in report.also_on),
        f"  Contradictions remaining on this page: {report.remaining}",
        f"  Sources endorsed:   {listed(layout, report.endorsed)}",
        f"  Sources demoted:    {listed(layout, report.demoted)}",
        f"  Summaries amended:  {listed(layout, report.amended)}",
        f"  Summaries skipped:  {skipped or 'none'}",
        f"  Source index:       {markers.added} [demoted] marker(s) added, {markers.present} "
        f"already present, {markers.missing} entries missing (see above)",
        *(["", correction_text(report.everywhere)] if report.everywhere else []),
        "",
        f"Next: run {LINT} to verify structural integrity.",
    ]
    return "\n".join(lines)
