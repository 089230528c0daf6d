"""The entailment model's verdict on a pair that the rules left open."""

import math

from wikiwright.claims.parsed import Parsed
from wikiwright.claims.rules.naming import describe
from wikiwright.claims.rules.twins import leftovers
from wikiwright.claims.verdict import Verdict
from wikiwright.models.entailment import DEFAULT_MODEL, EntailmentModel

_LIKELY = 0.5
_BACKWARD_WEIGHT = 0.5
# The default model is trusted at even odds. Smaller ones need a margin to stay precise.
_MARGIN_OF_OTHERS = 2.8
_BEST_SCORE = 0.6


def judge_by_entailment(model: EntailmentModel, a: Parsed, b: Parsed) -> Verdict | None:
    premise, claim = (a, b) if len(a.text) >= len(b.text) else (b, a)
    forward = model.infer(premise.text, claim.text)
    if forward.entailment > _LIKELY:
        return Verdict("agree", forward.entailment)
    if forward.contradiction < _LIKELY:
        return None
    # A contradiction holds both ways round; what the model mistakes for one often does not.
    backward = model.infer(claim.text, premise.text)
    odds = _log_odds(forward.contradiction) + _BACKWARD_WEIGHT * _log_odds(backward.contradiction)
    if odds <= (0 if model.name == DEFAULT_MODEL else _MARGIN_OF_OTHERS):
        return None
    about = describe(a, b, [token for token in a.tokens if token.term in b.terms])
    score = _BEST_SCORE * odds / (odds + 1)
    return Verdict("conflict", score, "model", about, _difference(a, b), _difference(b, a))


def _log_odds(probability: float) -> float:
    return math.log(max(probability, 1e-6) / max(1 - probability, 1e-6))


def _difference(parsed: Parsed, other: Parsed) -> str:
    """A model does not say what conflicts: show the part that the other statement lacks."""
    differing = leftovers(parsed, other)
    return parsed.written(differing[0], differing[-1]) if differing else parsed.text
