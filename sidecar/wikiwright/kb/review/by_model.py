"""The chat model works through the queue. Its verdicts are checked, marked, and edit no page."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from wikiwright.claims.support import figure_lacking
from wikiwright.errors import RefusedError
from wikiwright.kb.review.report import ReviewItem, VerdictsReport
from wikiwright.kb.review.verdicts import GivenVerdict, checked, plan_to_store
from wikiwright.models.chat import ChatModel, ModelError
from wikiwright.models.quotes import find_quote
from wikiwright.models.structured import as_material, ask_for
from wikiwright.progress import Progress
from wikiwright.vault.plan import Draft, Proposal, digest
from wikiwright.vault.state import read_state, write_state
from wikiwright.vault.vault import Vault
from wikiwright.wiki.ledger import BY_MODEL
from wikiwright.wiki.wiki import Wiki
from wikiwright.wording import plural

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


class HeldReplies:
    """A model's replies that are not in the ledger yet, by item, kept in the state folder.

    An editor that cancels a request gets no answer to it, and so no plan to apply.
    """

    def __init__(self, vault: Vault, model: str) -> None:
        self._place = vault.root, f"replies/{digest(model)[:12]}"
        self.replies = read_state(*self._place, dict[str, ModelVerdict]) or {}

    def hold(self, item: str, reply: ModelVerdict) -> None:
        self.replies[item] = reply
        write_state(*self._place, self.replies)

    def forget(self, items: Iterable[str]) -> None:
        for item in items:
            self.replies.pop(item, None)
        write_state(*self._place, self.replies)


def plan_model_review(
    wiki: Wiki, model: ChatModel, items: Sequence[ReviewItem], held: HeldReplies, progress: Progress
) -> Proposal[VerdictsReport]:
    """Whatever stops the work, the verdicts so far are in the plan."""
    given, notices = list[GivenVerdict](), []
    if earlier := sum(item.id in held.replies for item in items):
        notices.append(f"Kept {plural(earlier, 'verdict')} from a run that was not saved.")
    try:
        for done, item in enumerate(items):
            progress.report(f"Asking {model.name}", done, len(items))
            try:
                reply = held.replies.get(item.id) or _asked(model, item, progress)
                given.append(_checked(wiki, item, reply, BY_MODEL + model.name))
                held.hold(item.id, reply)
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


def _asked(model: ChatModel, item: ReviewItem, progress: Progress) -> ModelVerdict:
    task = f"You review a wiki. {item.question} {_TASKS[item.kind]} Say `why` in one sentence."
    texts = (as_material(f"text {n}", place.text) for n, place in enumerate(item.places, 1))
    return ask_for(model, ModelVerdict, task, "\n\n".join(texts), progress=progress)


def _checked(wiki: Wiki, item: ReviewItem, reply: ModelVerdict, by: str) -> GivenVerdict:
    verdict = reply.verdict.strip().lower()
    if verdict == "conflict" and not (
        reply.quote.strip() and any(find_quote(reply.quote, p.text) for p in item.places)
    ):
        raise RefusedError("bad-quote", "The model's quote is in neither statement.")
    # A reason about a source may repeat its text, and the ledger is outside the source gate.
    why = "" if item.kind == "support" else reply.why[:_WHY_LENGTH]
    quote = reply.quote if verdict == "supported" else ""
    # A model may see a rewording that code cannot, but not a figure that its quote lacks.
    if quote and (figure := figure_lacking(item.places[0].text, quote)):
        raise RefusedError("bad-quote", f"The model's quote does not have the figure {figure}.")
    return checked(wiki, GivenVerdict(item, verdict, by, why), quote)
