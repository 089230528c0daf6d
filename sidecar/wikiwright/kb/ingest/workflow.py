"""One source, one plan."""

from contextlib import suppress

from msgspec.structs import replace

from wikiwright.dialogue import Understood
from wikiwright.errors import RefusedError, WikiwrightError
from wikiwright.kb.ingest.additions import Additions
from wikiwright.kb.ingest.bookkeeping import list_source, record_ingest, require_text
from wikiwright.kb.ingest.disputes import find_disputes
from wikiwright.kb.ingest.page_names import PageNames, TargetPage
from wikiwright.kb.ingest.placing import Placer
from wikiwright.kb.ingest.request import (
    Flagged,
    IngestReport,
    PlacedClaim,
    PlacedPassage,
    Reading,
    Wishes,
)
from wikiwright.kb.ingest.routing import Router
from wikiwright.kb.ingest.tldr import takeaways_of
from wikiwright.kb.ingest.writing import Writer
from wikiwright.markdown.note import Note
from wikiwright.markdown.prose import plain_text
from wikiwright.models.chat import ChatModel, ModelError
from wikiwright.progress import Progress
from wikiwright.search.duplicates import doubles_of
from wikiwright.vault.plan import Draft, Proposal
from wikiwright.vault.transaction import StalePlanError
from wikiwright.vault.vault import Vault
from wikiwright.wiki.page import Page
from wikiwright.wiki.pages import require_layout
from wikiwright.wiki.raw import RawSource, find_raw, pending_paths, read_raw
from wikiwright.wiki.wiki import Wiki

Reader = ChatModel | Reading | None
"""A model, what an agent has read, or nobody: then the source's own passages are taken."""


def plan_ingest(
    vault: Vault, name: str | None, reader: Reader, wishes: Wishes, progress: Progress
) -> Proposal[IngestReport]:
    """`name` is a raw source; by default the oldest pending one."""
    require_layout(vault)
    path = find_raw(vault, name) if name else _next_pending(vault)
    if path is None:
        return Proposal(report=IngestReport("", "", "nothing-pending"))
    source = read_raw(path, vault.read(path))
    if source.status == "ingested":
        return Proposal(report=IngestReport(path, source.title, "already-ingested"))
    require_text(source)
    try:
        return _plan(vault, source, reader, wishes, progress)
    except WikiwrightError as error:
        error.message += f" {path} stays {source.status or 'as it is'}, and the wiki is unchanged."
        raise


def _next_pending(vault: Vault) -> str | None:
    """The oldest; but one that cannot be read must not hold up those after it."""
    paths = pending_paths(vault)
    for path in paths:
        with suppress(WikiwrightError):
            if not read_raw(path, vault.read(path)).unread:
                return path
    return paths[0] if paths else None


def _plan(
    vault: Vault, source: RawSource, reader: Reader, wishes: Wishes, progress: Progress
) -> Proposal[IngestReport]:
    progress.report(f"Reading {source.title}")
    names, draft, understood = PageNames(Wiki(vault)), Draft(vault), None
    router = Router(source, names, wishes)
    subject, passages = router.route()
    read = None if reader is None else _read(source, reader, names, subject, progress)
    if read:
        # What the reader passed over may still contradict the wiki.
        read.items.extend(passage._replace(why_not="not a claim") for passage in passages)
    elif router.questions:
        return Proposal(questions=tuple(router.questions.values()))
    elif not wishes.page:
        page = "its page" if subject.path else "a new page"
        said = f"The source is about {subject.title}, and goes to {page}."
        understood = Understood("page", subject.path or subject.title, said)
    read = read or Additions("extractive", passages, takeaways_of(passages), [], [])
    progress.report("Looking for contradictions")
    # A question would have the model read it all again.
    note, answers = Note(source.path, source.text), None if reader else wishes.answered
    disputes, questions = find_disputes(note, read.items, names, answers)
    if questions:
        return Proposal(questions=tuple(questions))
    progress.report("Writing pages")
    report = _write(draft, source, read, names, Placer(read.items, disputes, names))
    record_ingest(draft, names.wiki.layout, source, report)
    report = replace(report, subject="" if reader else subject.title)
    doubles = tuple(
        str(pair)
        for path in report.created
        for pair in doubles_of(names.wiki, Page(path, draft.read(path)))
    )
    plan = draft.plan(f"Ingest {source.title}")
    report = replace(report, warnings=(*report.warnings, *doubles))
    return Proposal(plan=plan, report=report, understood=understood, warnings=doubles)


def _read(
    source: RawSource,
    reader: ChatModel | Reading,
    names: PageNames,
    subject: TargetPage,
    progress: Progress,
) -> Additions:
    from wikiwright.kb.ingest.by_model import read_with_model
    from wikiwright.kb.ingest.checking import check_readings

    if isinstance(reader, Reading):
        read = check_readings("agent", source, [reader], names, subject)
    else:
        readings = read_with_model(reader, source, names, progress)
        read = check_readings(reader.name, source, readings, names, subject)
    if not read.items:
        why = "".join(f' "{each.text}": {each.why}.' for each in read.rejected[:3])
        if isinstance(reader, Reading):
            raise RefusedError("unsupported-claims", f"The source bears out no claim.{why}")
        message = f"The model {reader.name} made no claim that the source bears out.{why}"
        raise ModelError("model-unsupported", f"{message} Try a larger model, or none.")
    return read


def _write(
    draft: Draft, source: RawSource, read: Additions, names: PageNames, placer: Placer
) -> IngestReport:
    wiki, note = names.wiki, Note(source.path, source.text)
    placements = placer.placements
    # A model takes minutes, and what was judged must be what is edited.
    existing = [page.path for page in placements if page.path]
    if changed := [path for path in existing if draft.read(path) != wiki.page(path).text]:
        raise StalePlanError(changed)
    writer = Writer(draft, names, source, placements)
    tags = source.tags or read.tags or writer.topics()
    writer.write_pages(tags)
    writer.write_summary(read.takeaways, tags)
    if wiki.mirrors_sources:
        list_source(draft, wiki.layout, source, read.takeaways[0], tags)
    passages = tuple(
        PlacedPassage(
            number,
            note.line_at(each.passage.start),
            each.heading,
            each.markdown or note.flat[each.passage.start : each.passage.end],
            "" if each.why_not else writer.paths.get(each.page, each.page.path),
            "" if each.why_not else each.page.title,
            *fate,
        )
        for number, (each, fate) in enumerate(zip(read.items, placer.fates, strict=True), 1)
        if each.passage and read.items[0].passage
    )
    return IngestReport(
        source.path,
        source.title,
        "ingested",
        read.reader,
        wiki.layout.summary_of(source.path),
        created=tuple(writer.paths[page] for page in placements if not page.path),
        updated=tuple(path for path in existing if draft.read(path) != wiki.page(path).text),
        claims=sum(len(placement.added) for placement in placements.values()),
        left_out=sum(passage.fate == "left-out" for passage in passages),
        contradictions=tuple(
            Flagged(page.path, dispute.existing.text, dispute.new.text)
            for page, placement in placements.items()
            for dispute in placement.disputes
        ),
        rejected=tuple(read.rejected),
        warnings=tuple(f"Not compared with {why}" for why in names.unreadable.values()),
        passages=passages,
        quoted=tuple(
            PlacedClaim(plain_text(e.markdown), e.page.title, e.quote, *e.around, fate.why_not)
            for e, fate in zip(read.items, placer.fates, strict=True)
            if not e.passage
        ),
    )
