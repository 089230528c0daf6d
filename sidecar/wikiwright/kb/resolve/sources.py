"""Which raw sources a resolution endorses and which it demotes."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wikiwright.dialogue import Choice, Question
from wikiwright.errors import RefusedError
from wikiwright.kb.resolve.case import Case
from wikiwright.kb.resolve.decision import Winner

NONE = "none"
YES_NO = (Choice("yes", "Yes"), Choice("no", "No"))
_ABOUT_SOURCES = re.compile(r"\bsources?\b|\bdemot|\braw/", re.IGNORECASE)


class SourceOutcome(NamedTuple):
    """Vault paths. A source in neither list stays as it is."""

    endorsed: list[str]
    demoted: list[str]


def settle_sources(case: Case, winner: Winner) -> SourceOutcome | Question:
    request, default = case.request, _default_verdict(case, winner)
    named = case.raw_sources("existing", "new")
    if request.demote and winner in ("outdated", "dispute"):
        message = f"The outcome '{winner}' demotes no source. Drop --demote, or name a winner."
        raise RefusedError("bad-source", message)
    if request.endorse or request.demote:
        verdict = _stated_verdict(case, SourceOutcome([], []) if winner == "neither" else default)
        return _warned(case, winner, verdict) if request.attended else verdict
    # A callout may list all of its page's sources, and not tell which of them has the claim.
    is_unplaced = case.entry.is_callout and len(default.demoted) > 1 and not request.winner
    is_unplaced &= winner != "neither"
    if "sources" in case.answers:
        lines = (line.strip() for line in case.answers["sources"].splitlines())
        kept = [case.located(line) for line in lines if line not in ("", NONE)]
        if set(kept) <= set(named):
            lost = [path for path in named if path not in kept]
            return _warned(case, winner, SourceOutcome(list(dict.fromkeys(kept)), lost))
    elif not named or (_sources_follow(case, winner) and not is_unplaced):
        return default
    staying = [path for path in named if is_unplaced or path not in default.demoted]
    return Question(
        "sources",
        "Which sources stay on this page?",
        "The others are demoted: taken off the page, and marked in their summaries.",
        "\n".join(staying) or None,
        tuple(Choice(path, case.layout.inner(path)) for path in named),
        multiple=True,
    )


def _default_verdict(case: Case, winner: Winner) -> SourceOutcome:
    """A source that the winning claim also rests on is not demoted unasked."""
    if winner in ("outdated", "dispute"):
        return SourceOutcome(case.winning_sources(winner), [])
    spared = case.rests_on(winner)
    lost = [path for path in case.raw_sources("existing", "new") if path not in spared]
    return SourceOutcome(case.winning_sources(winner), lost)


def _sources_follow(case: Case, winner: Winner) -> bool:
    """Whether the winner alone says what happens to the sources."""
    if winner in ("both", "neither"):
        return case.request.winner == "both"
    is_stated = case.request.winner is not None or winner in ("outdated", "dispute")
    return is_stated or not _ABOUT_SOURCES.search(case.reading.remark)


def _shared(case: Case, winner: Winner, paths: Sequence[str]) -> list[str]:
    rests_on = case.rests_on(winner) if winner in ("existing", "new") else ()
    return [path for path in paths if path in rests_on]


def _warned(case: Case, winner: Winner, verdict: SourceOutcome) -> SourceOutcome | Question:
    shared, is_wanted = _shared(case, winner, verdict.demoted), case.said_yes("shared-source")
    if not shared or is_wanted:
        return verdict
    if is_wanted is None:
        names = ", ".join(map(case.layout.inner, shared))
        text = f"The winning claim also rests on {names}. Demote it all the same?"
        why = "A demotion is permanent, and marks the whole source."
        return Question("shared-source", text, why, "no", YES_NO)
    own = [path for path in case.winning_sources(winner) if path in shared]
    return SourceOutcome([*verdict.endorsed, *own], [p for p in verdict.demoted if p not in shared])


def shared_source_warnings(case: Case, winner: Winner, verdict: SourceOutcome) -> list[str]:
    losing = case.raw_sources("new" if winner == "existing" else "existing")
    return [
        f"The winning claim also rests on {case.layout.inner(path)}, "
        + ("which is demoted as asked." if path in verdict.demoted else "so it is not demoted.")
        for path in _shared(case, winner, list(dict.fromkeys([*losing, *verdict.demoted])))
    ]


def _stated_verdict(case: Case, default: SourceOutcome) -> SourceOutcome:
    """Sources to endorse add to the winner's. Sources to demote, if given, are the only ones."""
    endorse, demote = (
        [_raw_path(case, path) for path in paths]
        for paths in (case.request.endorse, case.request.demote)
    )
    for path in demote:
        name = case.layout.inner(path)
        if path in endorse:
            message = f"{name} cannot be both endorsed and demoted. Choose one."
            raise RefusedError("bad-source", message)
        if path not in (*case.raw_sources("existing", "new"), *case.on_page):
            message = f"{name} is no source of this entry or page. Check the path."
            raise RefusedError("bad-source", message)
    endorsed = [path for path in dict.fromkeys([*default.endorsed, *endorse]) if path not in demote]
    demoted = dict.fromkeys(demote or default.demoted)
    return SourceOutcome(endorsed, [path for path in demoted if path not in endorsed])


def _raw_path(case: Case, written: str) -> str:
    path = case.located(written)
    case.vault.locate(path)
    if not case.layout.is_raw(path):
        folder = case.layout.inner(case.layout.raw).strip("/") or "raw"
        message = f"{written} is not a raw source. Name a file under {folder}/."
        raise RefusedError("bad-source", message)
    return path
