"""What happens to a thing only once, and what it has only one of."""

from wikiwright.claims.english.grammar import paired
from wikiwright.claims.words import term

# Each event, with the prepositions after which it takes one name. No place is among those: Paris
# and France may both be right, and only a map could tell.
_EVENTS = """born: die: founded:by create:by invent:by discover:by write:by/in direct:by compose:by
    paint:by design:by develop:by build:by publish:under release:under launch: open: complete:
    name:after license:under own:by acquire:by maintain:by sign: dissolve: abolish: sink: premiere:
    introduce: end: begin: demolish: ratify: incorporate: retire: close: destroy: deprecate:"""
EVENTS = {
    term(word): frozenset(filter(None, after.split("/"))) for word, after in paired(_EVENTS).items()
}
SAME_EVENT = {term("create"): term("founded")}
UNDATED = frozenset(map(term, ("own", "maintain", "license")))
"""States, which can change, and not events."""

_ROLES = """founder:founded/by creator:create/by inventor:invent/by author:write/by
    composer:compose/by designer:design/by architect:design/by developer:develop/by
    director:direct/by owner:own/by maintainer:maintain/by license:license/under"""
ROLES = {
    term(role): (term(event.partition("/")[0]), event.partition("/")[2])
    for role, event in paired(_ROLES).items()
}
"""Nouns that say what an event and a preposition say: *founder* is *founded by*."""
