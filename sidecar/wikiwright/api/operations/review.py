"""The review queue, and verdicts on it."""

from collections.abc import Collection, Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from wikiwright.api.operations.verify import VerifyParams, kb_verify
from wikiwright.api.session import Outcome, Session
from wikiwright.api.shortening import shorten_queue
from wikiwright.api.table import Needs, Operation, Reply
from wikiwright.errors import RefusedError
from wikiwright.kb.review.queue import (
    VERDICTS,
    Doubted,
    ReviewKind,
    ReviewQueue,
    review_queue,
)
from wikiwright.kb.review.verdicts import VerdictRequest, VerdictsReport, plan_verdict
from wikiwright.kb.verify.report import ClaimCounts, VerifyResult
from wikiwright.places import TextPlace
from wikiwright.wiki.wiki import Wiki


class ReviewParams(Struct, frozen=True, forbid_unknown_fields=True):
    kind: ReviewKind | None = None
    limit: int = 10


def kb_review(session: Session, params: ReviewParams) -> ReviewQueue:
    """List what code only suspects, best first: each item is one question with its evidence.

    Answer one with kbVerdict.
    """
    return _queue(session, Wiki(session.vault), params)


def _queue(session: Session, wiki: Wiki, params: ReviewParams) -> ReviewQueue:
    if params.limit < 0:
        raise RefusedError("bad-limit", "The limit is below 0. Give how many items you want.")
    session.progress.report("Gathering leads")
    kinds = [params.kind] if params.kind else list(VERDICTS)
    queue = review_queue(wiki, partial(_doubted, session), kinds)
    return replace(queue, items=queue.items[: params.limit])


def kb_verdict(session: Session, params: VerdictRequest) -> Outcome[VerdictsReport]:
    """Record your verdict on an item of kbReview. It holds until either text changes.

    `conflict` also records the contradiction on the first page, for resolve.
    """
    return session.offer(plan_verdict(Wiki(session.vault), partial(_doubted, session), params))


def kb_review_by_model(session: Session, params: ReviewParams) -> Outcome[VerdictsReport]:
    """Let the chat model judge the first items of the queue. It edits no page.

    After a run that was cancelled, the next one goes on from there and offers all the verdicts.
    """
    from wikiwright.kb.review.by_model import HeldReplies, plan_model_review
    from wikiwright.models.chat import chat_model

    if (model := chat_model(session.settings)) is None:
        message = "No chat model is set up. Set WIKIWRIGHT_MODEL_URL and WIKIWRIGHT_MODEL."
        raise RefusedError("no-model", message)
    wiki, held = Wiki(session.vault), HeldReplies(session.vault, model.name)
    items = _queue(session, wiki, params).items
    outcome = session.offer(plan_model_review(wiki, model, items, held, session.progress))
    if outcome.plan:
        session.shelf.after(outcome.plan.id, lambda: held.forget(item.id for item in items))
    return outcome


def _doubted(session: Session, pages: Collection[str] | None) -> Iterator[Doubted]:
    yield from doubted_in(unfound_claims(session, pages or ()))


def unfound_claims(session: Session, pages: Collection[str] = ()) -> VerifyResult:
    """A plain vault has no sources, and so none."""
    if session.vault.layout is None:
        return VerifyResult([], ClaimCounts(0, 0, 0, 0), 0, [])
    return kb_verify(session, VerifyParams(tuple(pages), ("differs", "unsure")))


def doubted_in(result: VerifyResult) -> Iterator[Doubted]:
    for claim in sorted(
        result.claims, key=lambda c: (c.status != "differs", not c.missing, c.score)
    ):
        places = [TextPlace(claim.path, claim.line, claim.text)]
        places += [TextPlace(each.path, each.line, each.text) for each in claim.evidence]
        yield Doubted(places, claim.missing, claim.status == "differs")


OPERATIONS = (
    Operation(
        "kbReview",
        kb_review,
        needs=Needs(consults_sources=True),
        reply=Reply(paged="items", lean=shorten_queue),
    ),
    Operation("kbVerdict", kb_verdict, "plan", needs=Needs(consults_sources=True)),
    Operation("kbReviewByModel", kb_review_by_model, "plan"),
)
