"""Clew's five relations, and the other words that people write for them."""

from typing import Literal, get_args

Relation = Literal["requires", "supports", "bridges", "extends", "reviews"]
RELATIONS: tuple[Relation, ...] = get_args(Relation)
NEUTRAL: Relation = "bridges"
RELATION_KEYS = ("mapmind_relations", "mapmind_edges")

MEANINGS: dict[Relation, str] = {
    "requires": "the linked note must be learned first",
    "supports": "this note helps with the linked one",
    "bridges": "a neutral connection",
    "extends": "this note takes the linked one further",
    "reviews": "this note revisits the linked one",
}

# Only words whose direction is beyond doubt: `required-by` or `before` are asked about.
_ALIASES: dict[Relation, str] = {
    "requires": "prerequisite prerequisites prereq prereqs dependency dependencies depends"
    " dependson require requirement requirements needs",
    "supports": "support",
    "bridges": "bridge",
    "extends": "extend",
    "reviews": "review",
}
_BY_WORD: dict[str, Relation] = {
    word: relation for relation in RELATIONS for word in (relation, *_ALIASES[relation].split())
}


def relation_of(word: str) -> Relation | None:
    """What a relation's name or a certain alias stands for."""
    return _BY_WORD.get(word.lower().replace("-", "").replace("_", "").replace(" ", ""))


def likely_relation(word: str) -> Relation | None:
    """The relation that an unknown word is a misspelling of. It is offered, never assumed."""
    from rapidfuzz.distance import OSA

    slips = 1 if len(word) < 7 else 2
    close = (known for known in _BY_WORD if OSA.distance(word.lower(), known) <= slips)
    return _BY_WORD.get(next(close, ""))
