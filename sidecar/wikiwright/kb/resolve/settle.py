"""The four things to settle before writing: who wins, the wording, the sources, the rationale."""

from typing import NamedTuple

from wikiwright.dialogue import Question
from wikiwright.kb.resolve.case import Case
from wikiwright.kb.resolve.decision import Winner
from wikiwright.kb.resolve.offered import REMARK
from wikiwright.kb.resolve.omissions import figures_lacking
from wikiwright.kb.resolve.outcomes import CHOICES, OUTCOMES
from wikiwright.kb.resolve.rewording import settle_wording
from wikiwright.kb.resolve.sources import YES_NO, SourceOutcome, settle_sources
from wikiwright.markdown.splice import Splice


class Settlement(NamedTuple):
    decision: str
    winner: Winner
    splices: list[Splice]
    sources: SourceOutcome
    rationale: str
    removes_entry: bool


class Unsettled(NamedTuple):
    questions: list[Question]
    winner: Winner | None = None
    sources: SourceOutcome | None = None


def settle(case: Case) -> Settlement | Unsettled:
    winner = _winner(case)
    if isinstance(winner, Question):
        return Unsettled([winner])
    case.refuse_outside_sources()
    splices, questions = settle_wording(case, winner)
    verdict = settle_sources(case, winner)
    if isinstance(verdict, Question):
        return Unsettled([*questions, verdict], winner)
    rationale, removes_entry = _rationale(case, verdict), _removes_entry(case, winner)
    if questions and case.reading.remark and not case.reading.is_condition:
        rationale = ""  # The wording comes first: it may show that the remark is the reason.
    if questions or isinstance(rationale, Question) or isinstance(removes_entry, Question):
        questions += [step for step in (rationale, removes_entry) if isinstance(step, Question)]
        return Unsettled(questions, winner, verdict)
    decision = case.decision
    if case.reading.winner != winner:
        # Words that did not decide it must not stand in the log as if they had.
        decision = f"{OUTCOMES[winner]}. {decision or rationale}".rstrip()
    return Settlement(decision, winner, splices, verdict, rationale, removes_entry)


def _winner(case: Case) -> Winner | Question:
    answer, reading = case.chosen, case.reading
    named = next((winner for winner in OUTCOMES if winner == answer), None)
    if answer:
        typed = case.read(answer)
        said = None if typed.remark else typed.winner
    else:
        said = reading.winner or _borne_out(case)
    if winner := case.request.winner or named or said:
        return winner
    if not case.decision and not answer:
        why = "In your own words. Whatever it leaves open is asked next."
        return Question("decision", "What is your decision?", why)
    why = "Your decision does not settle this beyond doubt."
    is_limited = reading.is_condition or not _has_third_figure(case)
    return Question(
        "winner", "Which claim wins?", why, reading.leaning if is_limited else None, CHOICES
    )


def _has_third_figure(case: Case) -> bool:
    return bool(figures_lacking(case.decision, " ; ".join(case.claims)))


def _borne_out(case: Case) -> Winner | None:
    """The side that the decision starts with, if a replacement puts its value for the other's."""
    leaning = case.reading.leaning
    swaps = {(case.read(p.old).winner, case.read(p.new).winner) for p in case.request.replace}
    agrees = ("new" if leaning == "existing" else "existing", leaning) in swaps
    return leaning if agrees and not _has_third_figure(case) else None


def _rationale(case: Case, verdict: SourceOutcome) -> str | Question:
    """The decision serves only where its remark is a reason, and no part of the claim."""
    request, reading = case.request, case.reading
    stated = (request.rationale or case.answers.get("rationale", "")).strip()
    if stated or not verdict.demoted:
        return stated
    is_worded = bool(request.replace or request.keep_body) and not reading.is_condition
    is_reason = reading.is_reason or is_worded or case.answers.get(REMARK) == "reason"
    if reading.remark and is_reason:
        return case.decision
    why = "One line. It stays for good on the summary of each demoted source."
    return Question("rationale", "Why did the other side lose?", why)


def _removes_entry(case: Case, winner: Winner) -> bool | Question:
    """A callout is its author's prose: it goes only when asked."""
    if winner == "dispute" or not case.entry.is_callout:
        return winner != "dispute"
    said = case.request.remove_callout or case.said_yes("remove-callout")
    if said is None and case.request.attended:
        why = "If it stays, it is marked as resolved, with your decision."
        return Question("remove-callout", "Remove the callout from the page?", why, "no", YES_NO)
    return bool(said)
