"""One source, one plan."""

from contextlib import suppress

from wikiwright.errors import RefusedError, WikiwrightError
from wikiwright.kb.ingest.bookkeeping import list_source, record_ingest
from wikiwright.kb.ingest.catalogue import Catalogue
from wikiwright.kb.ingest.extractive import read_extractively
from wikiwright.kb.ingest.facts import Findings
from wikiwright.kb.ingest.placing import place
from wikiwright.kb.ingest.request import Flagged, IngestReport, Reading
from wikiwright.kb.ingest.sentences import source_sentences
from wikiwright.kb.ingest.writing import Writer
from wikiwright.models.chat import ChatModel, ModelError
from wikiwright.progress import Progress
from wikiwright.vault.plan import Draft, Proposal
from wikiwright.vault.transaction import StalePlanError
from wikiwright.vault.vault import Vault
from wikiwright.wiki.ledger import read_ledger
from wikiwright.wiki.pages import require_layout
from wikiwright.wiki.raw import RawSource, find_raw, pending_paths, read_raw, way_to_fill

Reader = ChatModel | Reading | None
"""A model, what an agent has read, or nobody: then the source's own sentences are taken."""


def plan_ingest(
    vault: Vault, name: str | None, reader: Reader, progress: Progress
) -> Proposal[IngestReport]:
    """`name` is a raw source; by default the oldest pending one."""
    require_layout(vault)
    path = find_raw(vault, name) if name else _next_pending(vault)
    if path is None:
        return Proposal(report=IngestReport("", "", "nothing-pending"))
    draft = Draft(vault)
    source = read_raw(path, vault.read(path))
    if source.status == "ingested":
        return Proposal(report=IngestReport(path, source.title, "already-ingested"))
    if source.unread:
        message = f"{source.unread} {path} stays {source.status}, and the wiki is unchanged."
        raise RefusedError("unread", f"{message} {way_to_fill(path)}")
    try:
        report = _compile(draft, source, reader, progress)
    except WikiwrightError as error:
        error.message += f" {path} stays {source.status or 'as it is'}, and the wiki is unchanged."
        raise
    return Proposal(plan=draft.plan(f"Ingest {source.title}"), report=report)


def _next_pending(vault: Vault) -> str | None:
    """The oldest; but one that cannot be read must not hold up those after it."""
    paths = pending_paths(vault)
    for path in paths:
        with suppress(WikiwrightError):
            if not read_raw(path, vault.read(path)).unread:
                return path
    return paths[0] if paths else None


def _compile(draft: Draft, source: RawSource, reader: Reader, progress: Progress) -> IngestReport:
    vault, layout = draft.vault, require_layout(draft.vault)
    progress.report(f"Reading {source.title}")
    catalogue = Catalogue(vault, layout)
    findings = _read(source, reader, catalogue, progress)
    placements = place(source.path, findings.facts, catalogue, read_ledger(vault), progress)
    # A model takes minutes, and what was judged must be what is edited.
    existing = [page.path for page in placements if page.path]
    if changed := [path for path in existing if draft.read(path) != catalogue.texts.get(path)]:
        raise StalePlanError(changed)
    progress.report("Writing pages")
    writer = Writer(draft, layout, catalogue, source, placements)
    tags = source.tags or findings.tags or writer.topics()
    writer.write_pages(tags)
    writer.write_summary(findings.takeaways, tags)
    if writer.is_mirrored:
        list_source(draft, layout, source, findings.takeaways[0], tags)
    report = IngestReport(
        source.path,
        source.title,
        "ingested",
        findings.reader,
        layout.summary_of(source.path),
        created=tuple(writer.paths[page] for page in placements if not page.path),
        updated=tuple(path for path in existing if draft.read(path) != catalogue.texts[path]),
        claims=sum(len(placement.added) for placement in placements.values()),
        left_out=sum(not fact.is_kept for fact in findings.facts) if reader is None else 0,
        contradictions=tuple(
            Flagged(page.path, dispute.existing, dispute.new)
            for page, placement in placements.items()
            for dispute in placement.disputes
        ),
        rejected=tuple(findings.rejected),
        warnings=tuple(f"Not compared with {why}" for why in catalogue.unreadable.values()),
    )
    record_ingest(draft, layout, source, report)
    return report


def _read(source: RawSource, reader: Reader, catalogue: Catalogue, progress: Progress) -> Findings:
    sentences = source_sentences(source.path, source.text)
    if not sentences:
        message = "It has no sentences to take claims from. Add its text, or set status: skipped."
        raise RefusedError("no-text", message)
    if reader is None:
        return read_extractively(source.title, sentences, catalogue, progress)
    from wikiwright.kb.ingest.by_model import read_with_model
    from wikiwright.kb.ingest.checking import check_readings

    if isinstance(reader, Reading):
        findings = check_readings("agent", source, [reader], catalogue)
    else:
        readings = read_with_model(reader, source, catalogue, progress)
        findings = check_readings(reader.name, source, readings, catalogue)
    if not findings.facts:
        why = "".join(f' "{each.text}": {each.why}.' for each in findings.rejected[:3])
        if isinstance(reader, Reading):
            raise RefusedError("unsupported-claims", f"The source bears out no claim.{why}")
        message = f"The model {reader.name} made no claim that the source bears out.{why}"
        raise ModelError("model-unsupported", f"{message} Try a larger model, or none.")
    # What the reader passed over may still contradict the wiki.
    passed = read_extractively(source.title, sentences, catalogue, progress).facts
    return findings._replace(facts=findings.facts + [f._replace(is_kept=False) for f in passed])
