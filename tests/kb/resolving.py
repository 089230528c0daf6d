"""Shared by the tests of resolve: the small knowledge base, varied, and a dialogue over it."""

from datetime import date

from tests.support.knowledge_base import FILES, PAGE, PAGE_TEXT
from wikiwright.api.session import Session
from wikiwright.api.table import all_operations

TODAY = date.today().isoformat()
NEW_WINS = (
    "--winner",
    "new",
    "--replace",
    "40 minutes",
    "55 minutes",
    "--rationale",
    "Slower boat.",
)


def varied(*swaps, without=(), **more):
    """The knowledge base with pairs of old and new text swapped in its page."""
    text = PAGE_TEXT
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    files = {**FILES, PAGE: text, **more.get("files", {})}
    return {path: content for path, content in files.items() if path not in without}


def resolve(vault, *flags):
    return vault.run("resolve", "island-ferry", "--yes", "--json", *flags)


def changed(before, vault):
    after = vault.snapshot()
    return {path for path in {*before, *after} if before.get(path) != after.get(path)}


def call(vault, operation, *, apply=True, settings=None, **params):
    """One operation as the panel calls it. A plan is applied."""
    session = Session(vault.open(), settings=settings)
    answers = [{"id": key, "value": value} for key, value in params.pop("answers", {}).items()]
    outcome = all_operations()[operation].call(
        session, params | ({"answers": answers} if answers else {})
    )
    if apply and outcome.get("plan"):
        session.apply(outcome["plan"]["id"])
    return outcome


def offered_for(vault, sentence, **request):
    """The question about a sentence's wording, once the user has picked that sentence."""
    listed = call(vault, "resolve", **request, choose_passages=True)
    (value,) = [c["value"] for c in asked(listed)["passages"]["choices"] if c["label"] == sentence]
    return value, asked(call(vault, "resolve", **request, answers={"passages": value}))["wording"]


def asked(outcome):
    """The questions by id; those about a passage's wording as `wording`."""
    return {q["id"].partition("-")[0] if q["context"] else q["id"]: q for q in outcome["questions"]}
