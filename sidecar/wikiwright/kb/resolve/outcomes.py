"""The outcomes of a resolution in words, to choose from and to say what was understood."""

from wikiwright.claims.corrections.change import change_between
from wikiwright.dialogue import Choice
from wikiwright.kb.resolve.decision import Winner
from wikiwright.markdown.prose import plain_text

OUTCOMES: dict[Winner, str] = {
    "existing": "The existing claim stands",
    "new": "The new claim replaces the existing one",
    "both": "Both claims survive",
    "neither": "Neither claim stands as it is",
    "outdated": "Outdated: the fact changed, and no source is demoted",
    "dispute": "Standing dispute: both views stay, and the entry is no longer open",
}
CHOICES = tuple(Choice(*outcome) for outcome in OUTCOMES.items())


def in_words(winner: Winner, claims: tuple[str, str]) -> str:
    """As in "The new claim, 24 hours, replaces 48 hours."."""
    old, new = _differing(*(plain_text(claim).rstrip(". ") for claim in claims))
    if not old or not new:
        return f"{OUTCOMES[winner]}."
    return {
        "existing": f"The existing claim, {old}, stands against {new}.",
        "new": f"The new claim, {new}, replaces {old}.",
        "both": f"Both claims survive: {old}, and {new}.",
        "neither": f"Neither claim stands: not {old}, and not {new}.",
        "outdated": f"The fact has changed from {old} to {new}. No source is demoted.",
        "dispute": f"It stays as a standing dispute between {old} and {new}.",
    }[winner]


def _differing(old: str, new: str) -> tuple[str, str]:
    """Each claim from its figure on, where they first differ in one. Else both whole, quoted."""
    change = change_between(old, new)
    lead = old[: old.rfind(" ", 0, change.start) + 1] if change else ""
    if change and change.value[0].isdigit() and lead and new.startswith(lead):
        return old.removeprefix(lead), new.removeprefix(lead)
    return (old and f"“{old}”"), (new and f"“{new}”")
