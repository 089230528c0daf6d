"""The default judge. It needs no download, and says `unrelated` whenever it is unsure."""

from wikiwright.claims.parsed import Parsed
from wikiwright.claims.rules.acronyms import judge_acronyms
from wikiwright.claims.rules.polarity import judge_polarity
from wikiwright.claims.rules.quantities import judge_quantities
from wikiwright.claims.rules.single_values import judge_single_values
from wikiwright.claims.rules.twins import judge_twins
from wikiwright.claims.same_subject import are_two_records
from wikiwright.claims.statements import MAX_CHARACTERS, Statement
from wikiwright.claims.verdict import UNRELATED, Verdict

_RULES = (
    judge_acronyms,
    judge_single_values,
    judge_quantities,
    judge_twins,
    judge_polarity,
)


def judge(a: Statement | str, b: Statement | str, subjects: tuple[str, str] = ("", "")) -> Verdict:
    """`subjects` are the titles of the pages that two plain strings come from."""
    first, second = (
        Statement(given[:MAX_CHARACTERS], (subject,) if subject else ())
        if isinstance(given, str)
        else given
        for given, subject in zip((a, b), subjects, strict=True)
    )
    return judge_parsed(Parsed(first), Parsed(second))


def judge_parsed(a: Parsed, b: Parsed) -> Verdict:
    if not (a.tokens and b.tokens and a.is_assertion and b.is_assertion) or are_two_records(a, b):
        return UNRELATED
    result = UNRELATED
    for rule in _RULES:
        verdict = rule(a, b)
        if verdict and verdict.relation == "conflict":
            return verdict
        if verdict and verdict.score > result.score:
            result = verdict
    return result
