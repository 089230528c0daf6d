"""The four things to settle before writing: who wins, the wording, the sources, the rationale."""

from typing import NamedTuple

from wikiwright.dialogue import Question
from wikiwright.kb.resolve.case import Case
from wikiwright.kb.resolve.decision import Winner, read_decision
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
    rationale, removes_entry = _rationale(case, winner, verdict), _removes_entry(case, winner)
    if questions or isinstance(rationale, Question) or isinstance(removes_entry, Question):
        questions += [step for step in (rationale, removes_entry) if isinstance(step, Question)]
        return Unsettled(questions, winner, verdict)
    decision = case.decision
    if case.reading.winner != winner:
        # Words that did not decide it must not stand in the log as if they had.
        decision = f"{OUTCOMES[winner]}. {decision or rationale}".rstrip()
    return Settlement(decision, winner, splices, verdict, rationale, removes_entry)


def _winner(case: Case) -> Winner | Question:
    answer = case.answers.get("winner", "").strip().lower()
    named = next((winner for winner in OUTCOMES if winner == answer), None)
    said = case.read(answer).winner if answer else case.reading.winner
    if winner := case.request.winner or named or said:
        return winner
    if not case.decision and not answer:
        why = "In your own words. Whatever it leaves open is asked next."
        return Question("decision", "What is your decision?", why)
    why = "Your decision does not settle this beyond doubt."
    return Question("winner", "Which claim wins?", why, case.reading.leaning, CHOICES)


def _rationale(case: Case, winner: Winner, verdict: SourceOutcome) -> str | Question:
    stated = (case.request.rationale or case.answers.get("rationale", "")).strip()
    if stated or not verdict.demoted:
        return stated
    # Beside a stated winner, whatever goes beyond a side's label is meant as the reason.
    reading = read_decision(case.decision) if case.request.winner else case.reading
    if reading.explains and (reading.winner == winner or case.request.winner):
        return case.decision
    why = "One line. It stays for good on the summary of each demoted source."
    suggested = case.decision if case.reading.explains else None
    return Question("rationale", "Why did the other side lose?", why, suggested)


def _removes_entry(case: Case, winner: Winner) -> bool | Question:
    """A callout is its author's prose: it goes only when asked."""
    if winner == "dispute" or not case.entry.is_callout:
        return winner != "dispute"
    said = case.request.remove_callout or case.said_yes("remove-callout")
    if said is None and case.request.attended:
        why = "If it stays, it is marked as resolved, with your decision."
        return Question("remove-callout", "Remove the callout from the page?", why, "no", YES_NO)
    return bool(said)
