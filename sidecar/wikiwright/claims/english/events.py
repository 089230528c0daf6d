"""What happens to a thing only once, and what it has only one of."""

from wikiwright.claims.english.grammar import paired
from wikiwright.claims.words import term

# Each event, with the prepositions after which it takes one name.
_EVENTS = """born:in die:in founded:by/in create:by invent:by discover:by write:by/in direct:by
    compose:by paint:by design:by develop:by build:by publish:under release:under
    launch: open: complete:
    headquartered:in base:in locate:in bury:in/at name:after license:under own:by acquire:by
    maintain:by sign:in dissolve: abolish: sink: assassinate:by/in premiere: introduce: end:
    begin: demolish: ratify: incorporate: graduate: retire: close: destroy: deprecate: lay:"""
EVENTS = {
    term(word): frozenset(filter(None, after.split("/"))) for word, after in paired(_EVENTS).items()
}
SAME_EVENT = {term("base"): term("headquartered"), term("create"): term("founded")}
UNDATED = frozenset(map(term, ("base", "headquartered", "locate", "own", "maintain", "license")))
"""States, which can change, and not events."""

_ROLES = """founder:founded/by creator:create/by inventor:invent/by author:write/by
    composer:compose/by designer:design/by architect:design/by developer:develop/by
    director:direct/by owner:own/by maintainer:maintain/by birthplace:born/in
    headquarters:headquartered/in license:license/under location:locate/in"""
ROLES = {
    term(role): (term(event.partition("/")[0]), event.partition("/")[2])
    for role, event in paired(_ROLES).items()
}
"""Nouns that say what an event and a preposition say: *founder* is *founded by*."""
