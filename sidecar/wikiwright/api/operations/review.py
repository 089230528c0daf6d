"""The review queue, and verdicts on it."""

from msgspec import Struct

from wikiwright.api.session import Outcome, Session
from wikiwright.api.shortening import shorten_queue
from wikiwright.api.table import Needs, Operation, Reply
from wikiwright.errors import RefusedError
from wikiwright.kb.review.report import ReviewKind, ReviewQueue, VerdictRequest, VerdictsReport
from wikiwright.store.store import Store


class ReviewParams(Struct, frozen=True, forbid_unknown_fields=True):
    kind: ReviewKind | None = None
    """Only this kind. Pairs that are mere leads are listed only when their kind is named."""
    limit: int = 10


def kb_review(session: Session, params: ReviewParams) -> ReviewQueue:
    """List what code only suspects, best first: each item is one question with its evidence.

    Answer one with kbVerdict.
    """
    if params.limit < 0:
        raise RefusedError("bad-limit", "The limit is below 0. Give how many items you want.")
    store, progress = Store(session.vault), session.progress

    def gather() -> ReviewQueue:
        from wikiwright.api.doubted_claims import DoubtedClaims
        from wikiwright.kb.review.queue import Review
        from wikiwright.wiki.wiki import Wiki

        wiki = Wiki(session.vault, store)
        return Review(wiki, DoubtedClaims(wiki, progress), params.kind, progress).queue(
            params.limit
        )

    return store.answer(f"review {params.kind} {params.limit}", ReviewQueue, gather)


def kb_verdict(session: Session, params: VerdictRequest) -> Outcome[VerdictsReport]:
    """Record your verdict on an item of kbReview. It holds until either text changes.

    `conflict` also records the contradiction on the first page, for resolve.
    """
    from wikiwright.api.doubted_claims import DoubtedClaims
    from wikiwright.kb.review.verdicts import plan_verdict
    from wikiwright.wiki.wiki import Wiki

    wiki = Wiki(session.vault)
    return session.offer(plan_verdict(wiki, DoubtedClaims(wiki, session.progress), params))


def kb_review_by_model(session: Session, params: ReviewParams) -> Outcome[VerdictsReport]:
    """Let the chat model judge the first items of the queue. It edits no page.

    After a run that was cancelled, the next one goes on from there and offers all the verdicts.
    """
    from wikiwright.kb.review.by_model import HeldReplies, plan_model_review
    from wikiwright.models.chat import chat_model
    from wikiwright.wiki.wiki import Wiki

    if (model := chat_model(session.settings)) is None:
        message = "No chat model is set up. Set WIKIWRIGHT_MODEL_URL and WIKIWRIGHT_MODEL."
        raise RefusedError("no-model", message)
    wiki, held = Wiki(session.vault), HeldReplies(session.vault, model.name)
    items = kb_review(session, params).items
    outcome = session.offer(plan_model_review(wiki, model, items, held, session.progress))
    if outcome.plan:
        session.shelf.after(outcome.plan.id, lambda: held.forget(item.id for item in items))
    return outcome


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
