"""What the wiki lacks for a fuller answer."""

from collections.abc import Callable

from wikiwright.kb.ask.library import Library, key_of
from wikiwright.search.query import Query
from wikiwright.search.ranking import RankedPage

_MOST_LINKS = 5
_MOST_WORDS = 8


def uncovered_terms(query: Query, pages: list[RankedPage]) -> list[str]:
    """The question's words that no page has, and those that the pages quoted lack."""
    known: dict[str, list[bool]] = {}
    on_pages: dict[str, list[bool]] = {}
    for number, term in enumerate(query.terms):
        if not term.is_light and not (term.is_pair and len(next(iter(term.forms))) == 1):
            known.setdefault(term.word, []).append(bool(term.chunks))
            on_pages.setdefault(term.word, []).append(any(p.anywhere[number] for p in pages))
    unknown = [word for word, found in known.items() if not any(found)]
    elsewhere = [
        w for w, found in on_pages.items() if pages and not any(found) and w not in unknown
    ]
    gaps = {"No page mentions": unknown, "The pages quoted do not mention": elsewhere}
    return [f"{lead} {_listed(words)}." for lead, words in gaps.items() if words]


def _listed(words: list[str]) -> str:
    return " or ".join(f"'{word[:60]}'" for word in words[:_MOST_WORDS])


def missing_pages(library: Library, paths: list[str], is_name: Callable[[str], bool]) -> list[str]:
    """A link by title is broken, but its page is no gap."""
    # The titles of summaries are behind the gate; an index that lists them vouches for them.
    vouched = {
        key_of(e.target) for e in library.entries if e.topic.lower() in ("sources", "summaries")
    }
    vouched |= set(map(key_of, library.summaries))
    missing: dict[str, str] = {}
    for note in map(library.note, paths):
        facts = library.vault.index.known_facts(note.path)
        for link in facts.links if facts else note.links:
            if link.embed or link.fault or not link.settled or link.path in missing:
                continue
            if len(missing) < _MOST_LINKS and not (
                library.lookup.find(link.path, note.path)
                or library.vault.ignored_targets.match(link.path)
                or is_name(link.path)
                or key_of(link.path) in vouched
            ):
                missing[link.path] = f"'{link.path}' is linked from {note.name} but has no page."
    return list(missing.values())
