"""Enough geography to know that Paris and France may both be right, and Spain and France not."""

from wikiwright.claims.words import term, terms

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
_REGIONS = """US:Alabama/Alaska/Arizona/Arkansas/California/Colorado/Connecticut/Delaware/Florida
    US:Hawaii/Idaho/Illinois/Indiana/Iowa/Kansas/Kentucky/Louisiana/Maine/Maryland/Massachusetts
    US:Michigan/Minnesota/Mississippi/Missouri/Montana/Nebraska/Nevada/Carolina/Dakota/Ohio/Oklahoma
    US:Oregon/Pennsylvania/Tennessee/Texas/Utah/Vermont/Virginia/Wisconsin/Wyoming
    UK:England/Scotland/Wales Canada:Ontario/Quebec/Alberta Germany:Bavaria/Saxony Spain:Catalonia
    Italy:Tuscany/Sicily France:Normandy/Provence Australia:Queensland Russia:Siberia"""
_CITIES = """US:Chicago/Boston/Seattle/Francisco/Angeles/Houston/Miami/Philadelphia/Detroit
    UK:London/Edinburgh/Glasgow/Liverpool France:Paris/Lyon/Marseille Germany:Berlin/Munich/Hamburg
    Italy:Rome/Milan/Venice/Florence/Naples Spain:Madrid/Barcelona Portugal:Lisbon Greece:Athens
    Netherlands:Amsterdam Belgium:Brussels Austria:Vienna Switzerland:Zurich/Geneva Ireland:Dublin
    Sweden:Stockholm Norway:Oslo Denmark:Copenhagen Finland:Helsinki Russia:Moscow Egypt:Cairo
    Japan:Tokyo/Kyoto/Osaka China:Beijing/Shanghai India:Delhi/Mumbai Korea:Seoul Kenya:Nairobi
    Canada:Toronto/Montreal/Ottawa/Vancouver Australia:Sydney/Melbourne/Canberra Turkey:Istanbul"""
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


def _countries_of(table: str) -> dict[str, str]:
    rows = (row.split(":") for row in table.split())
    return {term(place): term(country) for country, places in rows for place in places.split("/")}


_IN_COUNTRY = _countries_of(_REGIONS) | _countries_of(_CITIES)
_SIZES = (_CONTINENTS, _COUNTRIES, _countries_of(_REGIONS).keys())


def may_be_one_place(a: frozenset[str], b: frozenset[str]) -> bool:
    """Whether one of two names could be the other, or lie within it."""
    if any(a & names and b & names for names in _ALIASES):
        return True
    countries_a, countries_b = _countries(a), _countries(b)
    if countries_a and countries_b and not countries_a & countries_b:
        return False
    sizes_a, sizes_b = _sizes(a), _sizes(b)
    return bool(sizes_a or sizes_b) and not sizes_a & sizes_b


def _countries(name: frozenset[str]) -> frozenset[str]:
    found = name & _COUNTRIES | {_IN_COUNTRY[word] for word in name if word in _IN_COUNTRY}
    return found.union(*(names for names in _ALIASES if names & found))


def _sizes(name: frozenset[str]) -> set[int]:
    return {size for size, known in enumerate(_SIZES) if not name.isdisjoint(known)}
