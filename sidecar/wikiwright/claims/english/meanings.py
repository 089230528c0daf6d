"""Classes of content words, as terms."""

from wikiwright.claims.words import term, terms

LIGHT = terms(
    """provide offer expose contain include comprise consist feature come ship hold stand measure
    use get number count amount home boast made make up composed reach span cover take run lie sit
    people different distinct separate individual unique known called named set fixed given
    record recorded report confirmed receive possess list equal value sum only some all
    achieve attain yield spectator base size"""
)
"""They say nothing of which quantity is meant."""

NUMBERED = terms(
    """version release v chapter step phase stage season episode port figure table level tier room
    no section part volume issue line page round week sprint grade type class generation gen
    edition build route layer option case task item series model platform act article"""
)
"""A number after one of these names something and counts nothing."""

_OPPOSITES = """
increase/decrease increase/lower raise/reduce cause/prevent open/proprietary
like/dislike love/hate benefit/harm add/remove start/stop
increase/reduce rise/fall grow/shrink gain/lose win/lose raise/lower
improve/worsen improve/degrade improve/harm enable/disable allow/forbid allow/prohibit allow/ban
allow/block accept/reject approve/reject support/oppose include/exclude succeed/fail pass/fail
success/failure successful/failed open/closed public/private required/optional mandatory/optional
mandatory/voluntary compulsory/optional compulsory/voluntary true/false positive/negative
favorable/negative high/low higher/lower highest/lowest big/small bigger/smaller biggest/smallest
long/short longer/shorter longest/shortest tallest/shortest taller/shorter fast/slow faster/slower
fastest/slowest oldest/youngest older/younger oldest/newest older/newer eldest/youngest
hot/cold hotter/colder hottest/coldest warm/cold warmer/colder wet/dry wettest/driest heavy/light
heavier/lighter heaviest/lightest dark/light strong/weak stronger/weaker strongest/weakest
rich/poor richest/poorest cheap/expensive cheaper/costlier easy/hard easy/difficult easier/harder
simple/complex safe/dangerous safe/toxic edible/poisonous harmless/harmful common/rare
alive/dead living/extinct active/retired active/deprecated active/dormant active/extinct
present/absent more/less more/fewer most/least better/worse best/worst good/bad before/after
above/below early/late always/rarely often/rarely majority/minority maximum/minimum free/paid
online/offline local/remote internal/external inside/outside permanent/temporary static/dynamic
synchronous/asynchronous symmetric/asymmetric stateful/stateless lossy/lossless manual/automatic
manually/automatically male/female guilty/innocent convicted/acquitted victory/defeat
natural/artificial nocturnal/diurnal acidic/alkaline ascending/descending expand/contract
attract/repel confirm/deny visible/hidden compiled/interpreted deep/shallow deepest/shallowest
wide/narrow thick/thin closest/farthest nearest/farthest import/export upstream/downstream
north/south/east/west northern/southern/eastern/western northernmost/southernmost
northeast/northwest/southeast/southwest spring/summer/autumn/winter solid/liquid/gas
hourly/daily/weekly/monthly/quarterly/annually herbivore/carnivore/omnivore
red/green/blue/yellow/black/white/purple/brown
monday/tuesday/wednesday/thursday/friday/saturday/sunday
"""


def _opposites() -> dict[str, frozenset[str]]:
    found: dict[str, frozenset[str]] = {}
    for group in _OPPOSITES.split():
        members = frozenset(map(term, group.split("/")))
        for member in members:
            found[member] = (found.get(member, frozenset()) | members) - {member}
    return found


OPPOSITES = _opposites()
SERIES = terms(" ".join(g for g in _OPPOSITES.split() if g.count("/") > 1).replace("/", " "))
"""Opposites of which a thing can have several: colours, days, directions."""

DENYING = terms(
    """ban forbid prohibit bar block prevent exclude refuse deny reject decline fail avoid stop
    closed absent missing free impossible illegal except omit ignore skip"""
)
"""They deny what follows them, with no "not"."""
MUTUAL = terms("marry meet border resemble equal match join neighbour neighbor")
"""What one does to the other, the other does too."""
