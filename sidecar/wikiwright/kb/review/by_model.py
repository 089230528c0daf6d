"""The chat model works through the queue. Its verdicts are checked, marked, and edit no page."""

from collections.abc import Sequence

from msgspec import Struct

from wikiwright.errors import RefusedError
from wikiwright.kb.review.queue import ReviewItem
from wikiwright.kb.review.verdicts import GivenVerdict, VerdictsReport, checked, plan_to_store
from wikiwright.models.chat import ChatModel, ModelError
from wikiwright.models.quotes import find_quote
from wikiwright.models.structured import as_material, ask_for
from wikiwright.progress import Progress
from wikiwright.vault.plan import Draft, Proposal
from wikiwright.wiki.wiki import Wiki

_WHY_LENGTH = 200
_TASKS = {
    "conflict": "The verdict is `conflict` only if both texts are about the same subject at the "
    "same time and cannot both be true; else it is `compatible`. For `conflict`, copy the words "
    "of text 2 that disagree into `quote`.",
    "support": "Text 1 is the claim, and the others are from its sources. The verdict is "
    "`supported` if one of them states it: copy those words into `quote`. It is `inference` if "
    "the claim only follows from them, and else `unsupported`.",
    "duplicate": "The verdict is `same` if one page could cover both. It is `different` for a "
    "thing and its part, two versions, or two things of one kind.",
}


class ModelVerdict(Struct):
    why: str
    verdict: str
    quote: str = ""


def plan_model_review(
    wiki: Wiki, model: ChatModel, items: Sequence[ReviewItem], progress: Progress
) -> Proposal[VerdictsReport]:
    """Whatever stops the work, the verdicts so far are in the plan."""
    given, notices = list[GivenVerdict](), []
    try:
        for done, item in enumerate(items):
            progress.report(f"Asking {model.name}", done, len(items))
            try:
                given.append(_judged(wiki, model, item, progress))
            except (RefusedError, ModelError) as error:
                if error.code not in ("bad-verdict", "bad-quote", "needs-quote", "model-malformed"):
                    raise
                notices.append(f"{item.id} stays open. {error.message}")
    except KeyboardInterrupt:
        notices.append("Stopped early.")
    except (RefusedError, ModelError) as error:
        if not given:
            raise
        notices.append(f"Stopped early. {error.message}")
    return plan_to_store(Draft(wiki.vault), given, notices)


def _judged(wiki: Wiki, model: ChatModel, item: ReviewItem, progress: Progress) -> GivenVerdict:
    task = f"You review a wiki. {item.question} {_TASKS[item.kind]} Say `why` in one sentence."
    texts = (as_material(f"text {n}", place.text) for n, place in enumerate(item.places, 1))
    reply = ask_for(model, ModelVerdict, task, "\n\n".join(texts), progress=progress)
    verdict = reply.verdict.strip().lower()
    if verdict == "conflict" and not (
        reply.quote.strip() and any(find_quote(reply.quote, p.text) for p in item.places)
    ):
        raise RefusedError("bad-quote", "The model's quote is in neither statement.")
    # A reason about a source may repeat its text, and the ledger is outside the source gate.
    why = "" if item.kind == "support" else reply.why[:_WHY_LENGTH]
    quote = reply.quote if verdict == "supported" else ""
    return checked(wiki, GivenVerdict(item, verdict, f"model {model.name}", why), quote)
