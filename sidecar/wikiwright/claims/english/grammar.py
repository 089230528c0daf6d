"""Function words and verb forms, in lower case and as written."""


def listed(text: str) -> frozenset[str]:
    return frozenset(text.split())


def paired(text: str) -> dict[str, str]:
    """`a:b c:d` as a mapping."""
    return dict(pair.split(":") for pair in text.split())


ARTICLES = listed("a an the this that these those its his her their our my your")
COPULAS = listed("is are was were am be been being remains became")
AUXILIARIES = COPULAS | listed(
    "has have had having do does did can will shall must may might could would should"
)
PREPOSITIONS = listed(
    """of in on at by for from to with into onto as about around across along among between during
    through throughout via within upon per toward towards since until like than near against"""
)
JOINERS = listed(
    """and or but while whereas which who whom whose where when that although though because
    including however so yet nor whilst if unless"""
)
FILLERS = (AUXILIARIES | PREPOSITIONS | JOINERS) | listed(
    """really actually indeed thus therefore still already himself herself themselves either now
    currently today total altogether overall exactly precisely officially fully simply moreover
    furthermore ever additionally well yes"""
)
"""Beyond the stop list, words that change nothing of what a statement says."""
CONTRASTING = listed(
    """above after again all before below done each many more most much off once only other out
    over same some too under up"""
)
"""Stop words on which two statements can differ."""

IRREGULAR = paired(
    """began:begin begun:begin bought:buy broke:break broken:break brought:bring built:build
    came:come chose:choose chosen:choose drew:draw drawn:draw drove:drive ate:eat fell:fall
    fallen:fall flew:fly flown:fly fought:fight gave:give given:give got:get grew:grow grown:grow
    held:hold kept:keep knew:know known:know led:lead left:leave lost:lose made:make meant:mean
    met:meet paid:pay ran:run rose:rise risen:rise said:say sang:sing sank:sink sunk:sink saw:see
    seen:see sent:send shot:shoot shown:show sold:sell spent:spend spoke:speak spoken:speak
    stood:stand took:take taken:take taught:teach told:tell thought:think went:go won:win
    forbidden:forbid hidden:hide laid:lay
    wrote:write written:write born:born died:die"""
)
