"""List mode and targeted mode: which entry a request means."""

from wikiwright.dialogue import Choice, Question
from wikiwright.errors import RefusedError
from wikiwright.kb.resolve.request import ResolveRequest
from wikiwright.vault.layout import Layout
from wikiwright.vault.vault import Vault
from wikiwright.wiki.contradictions import Contradiction, list_contradictions
from wikiwright.wiki.pages import layout_of
from wikiwright.wiki.wiki import Wiki

NONE_OPEN = "No open contradictions found."


def choose_entry(vault: Vault, request: ResolveRequest) -> Contradiction | Question:
    """The entry that the request means, or the question of which one."""
    answer = next((a.value.strip() for a in reversed(request.answers) if a.id == "entry"), "")
    found = _open_entries(vault, request.page, must_have_some=not request.digest)
    if request.digest:
        same = [entry for entry in found if entry.digest == request.digest]
        if not same:
            raise entry_changed(request.page or "its page")
        return next((entry for entry in same if entry.entry == request.entry), same[0])
    is_number = answer.isdecimal() and len(answer) < 10 and 1 <= int(answer) <= len(found)
    number = request.entry if request.entry is not None else int(answer) if is_number else None
    if number is not None:
        if not 1 <= number <= len(found):
            message = f"There is no open entry {number}. Choose from 1 to {len(found)}."
            raise RefusedError("no-entry", message)
        return found[number - 1]
    if by_digest := next((entry for entry in found if entry.digest == answer), None):
        return by_digest
    why, page = "Answer with its number, or with a page's slug.", request.page
    if answer:
        try:
            found, page = _open_entries(vault, answer, must_have_some=True), answer
        except RefusedError as error:
            if not request.attended or error.code not in ("no-page", "no-entry"):
                raise
            why = f"{error.message} {why}"
    if len(found) == 1 and page:
        return found[0]
    layout = layout_of(vault)
    choices = tuple(Choice(entry.digest, list_line(layout, entry)) for entry in found)
    return Question("entry", "Which contradiction do you want to resolve?", why, choices=choices)


def list_line(layout: Layout, entry: Contradiction) -> str:
    return (
        f"{layout.inner(entry.page)} -- {f'[{entry.date}] ' if entry.date else ''}{entry.summary}"
    )


def _open_entries(vault: Vault, slug: str | None, *, must_have_some: bool) -> list[Contradiction]:
    found = list_contradictions(vault, slug)
    if found.contradictions or not must_have_some:
        return found.contradictions
    if found.skipped:
        messages = "\n".join(skipped.message for skipped in found.skipped)
        raise RefusedError("inconsistent-state", messages)
    if slug is None:
        raise RefusedError("none-open", NONE_OPEN)
    page = layout_of(vault).inner(Wiki(vault).find(slug))
    raise RefusedError("no-entry", f"{page} has no open contradictions.")


def entry_changed(page: str) -> RefusedError:
    message = f"The entry on {page} has changed or is gone. Nothing was written; look at it again."
    return RefusedError("entry-changed", message)
