"""Asking the wiki, and filing an answer."""

from collections.abc import Callable

from msgspec import Struct

from wikiwright import device_config
from wikiwright.api.session import Outcome, Session
from wikiwright.api.shortening import shorten_answer
from wikiwright.api.table import Needs, Operation, Reply
from wikiwright.kb.ask.answer import Filed, Quote, QuotePlace, WikiAnswer


class AskParams(Struct, frozen=True, forbid_unknown_fields=True):
    question: str
    sources: bool | None = None
    """The user's answer to the gate. Left out, it is no, unless this device always allows them."""


class FileAnswerParams(Struct, frozen=True, forbid_unknown_fields=True):
    question: str
    sources: bool | None = None
    title: str | None = None
    quotes: tuple[Quote, ...] = ()
    """Those of an answer that a model worded, to file it as it was shown."""


class FindQuoteParams(Struct, frozen=True, forbid_unknown_fields=True):
    quote: Quote


def always_allows_sources(session: Session) -> bool:
    return device_config.ALWAYS_ALLOW_SOURCES.value(session.settings) is True


def gate_for(session: Session, sources: bool | None) -> Callable[[str], bool]:
    granted = always_allows_sources(session) if sources is None else sources
    return lambda _: granted


def ask(session: Session, params: AskParams) -> WikiAnswer:
    """Answer a question with whole passages of the wiki, each with its citation.

    Where `sure` is false they are only the nearest, and may not answer.
    Source summaries are read only with the user's permission; `gate` says whether they would help.
    """
    from wikiwright.kb.ask.workflow import answer_question

    permit = gate_for(session, params.sources)
    return answer_question(
        session.vault, params.question, permit, session.progress, session.settings
    )


def file_answer(session: Session, params: FileAnswerParams) -> Outcome[Filed]:
    """Plan a new wiki page from the answer to a question, with its index and log entries."""
    from wikiwright.kb.ask.filing import plan_filing
    from wikiwright.kb.ask.workflow import answer_question

    answer = answer_question(
        session.vault,
        params.question,
        gate_for(session, params.sources),
        session.progress,
        session.settings,
        worded=params.quotes,
    )
    return session.offer(plan_filing(session.vault, answer, params.title))


def find_quote(session: Session, params: FindQuoteParams) -> QuotePlace:
    """Where a passage that an answer quoted stands on its page now."""
    from wikiwright.kb.ask.citation import place_of

    return place_of(session.vault, params.quote)


OPERATIONS = (
    Operation("findQuote", find_quote),
    Operation("ask", ask, needs=Needs(sources="parameter"), reply=Reply(lean=shorten_answer)),
    Operation("fileAnswer", file_answer, "plan", needs=Needs(sources="parameter")),
)
