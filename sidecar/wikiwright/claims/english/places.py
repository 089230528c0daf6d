"""Enough geography to know that Paris and France may both be right, and Spain and France not."""

from wikiwright.claims.words import terms

_CONTINENTS = terms("Africa Antarctica Asia Europe America Oceania")
_COUNTRIES = terms(
    """Afghanistan Albania Algeria Angola Argentina Armenia Australia Austria Azerbaijan Bangladesh
    Belarus Belgium Bolivia Bosnia Brazil Bulgaria Cambodia Cameroon Canada Chile China Colombia
    Congo Croatia Cuba Cyprus Czechia Denmark Ecuador Egypt Estonia Ethiopia Finland France Germany
    Ghana Greece Guatemala Haiti Hungary Iceland India Indonesia Iran Iraq Ireland Israel Italy
    Jamaica Japan Jordan Kazakhstan Kenya Korea Kuwait Laos Latvia Lebanon Libya Lithuania
    Luxembourg Madagascar Malaysia Mali Malta Mexico Mongolia Morocco Myanmar Nepal Netherlands
    Nigeria Norway Pakistan Panama Paraguay Peru Philippines Poland Portugal Qatar Romania Russia
    Rwanda Arabia Senegal Serbia Singapore Slovakia Slovenia Somalia Spain Lanka Sudan Sweden
    Switzerland Syria Taiwan Tanzania Thailand Tunisia Turkey Uganda Ukraine Uruguay Uzbekistan
    Venezuela Vietnam Yemen Zambia Zealand Zimbabwe US States UK Kingdom Britain"""
)
_REGIONS = terms(
    """England Scotland Wales Alabama Alaska Arizona Arkansas California Colorado Connecticut
    Delaware Florida Georgia Hawaii Idaho Illinois Indiana Iowa Kansas Kentucky Louisiana Maine
    Maryland Massachusetts Michigan Minnesota Mississippi Missouri Montana Nebraska Nevada Hampshire
    Jersey Carolina Dakota Ohio Oklahoma Oregon Pennsylvania Tennessee Texas Utah Vermont Virginia
    Wisconsin Wyoming Ontario Quebec Alberta Bavaria Catalonia Tuscany Normandy Queensland Siberia
    Yorkshire"""
)
NATIONALITIES = terms(
    """American Argentine Australian Austrian Belgian Brazilian British Bulgarian Canadian Chilean
    Chinese Colombian Croatian Cuban Czech Danish Dutch Egyptian English Estonian Finnish French
    German Greek Hungarian Icelandic Indian Indonesian Iranian Irish Israeli Italian Jamaican
    Japanese Kenyan Korean Mexican Nigerian Norwegian Pakistani Peruvian Polish Portuguese Romanian
    Russian Scottish Serbian Spanish Swedish Swiss Thai Turkish Ukrainian Vietnamese Welsh"""
)
_ALIASES = [
    terms("US States America"),
    terms("UK Kingdom Britain"),
    terms("Netherlands Holland"),
    *(terms(f"British {part}") for part in ("English", "Scottish", "Welsh")),
]
PLACE_PREFIXES = terms("new north south east west northern southern eastern western upper lower")


def may_be_one_place(a: frozenset[str], b: frozenset[str]) -> bool:
    """Whether one of two names could be the other, or lie within it."""
    if any(a & names and b & names for names in _ALIASES):
        return True
    sizes_a, sizes_b = _sizes(a), _sizes(b)
    return bool(sizes_a or sizes_b) and not sizes_a & sizes_b


def _sizes(name: frozenset[str]) -> set[int]:
    return {size for size, known in enumerate((_CONTINENTS, _COUNTRIES, _REGIONS)) if name & known}
