"""Recognises a node that only lists routes, props or methods, with no reason or gotcha."""

import re

from wikiwright.markdown.appending import split_marker
from wikiwright.memory.nodes import SentNode

RULE = (
    "It fails the salience rule: it lists what one file shows in two minutes, with no reason or "
    "gotcha. Say why it is so or what goes wrong, or leave it out."
)

_FEWEST_ENTRIES = 3
_WORDS_OF_EXPLANATION = 25
_ROUTE = re.compile(r"""(?i)\b(?:get|post|put|patch|delete|head|options)\b[\s|`*:('"]{1,12}/""")
_TYPE = r"(?:string|number|bool(?:ean)?|int|float|func(?:tion)?|object|array|void|any|React\w+)\b"
_TYPED_ENTRY = re.compile(rf"\w[?`*]{{0,3}} ?[:(|–—-] ?[`(]?(?:{_TYPE}|\)? ?=>|\w+\[\]|'\w+' \|)")
_CODE_ENTRY = re.compile(r"[`*]{0,3}(?:/[\w:{]|[a-z_]\w{0,60}\()")
_NAMED_ENTRY = re.compile(r"[`*]{0,3}[\w$.-]{1,60}\??[`*]{0,3} ?(?:$|[:(|]|[–—-] )")
_INVENTORY = r"\b(?:props|properties|routes|endpoints|methods|parameters|fields)\b"
_NAMES_INVENTORY = re.compile(_INVENTORY, re.I)
_NAME = r"(?:an? )?[`\w$?-]{1,40}(?: ?\([^()\n]{0,40}\)`?)?"
_RUN_IN = re.compile(
    rf"(?i)(?:{_INVENTORY}|\b(?:accepts|takes|exposes)\b)[^.\n,]{{0,60}}"
    rf"(?:, {_NAME}){{1,30}}(?:,|,? and) {_NAME}(?: props)?(?:[.;]|$)",
    re.MULTILINE,
)
_WHEREABOUTS = re.compile(
    r"(?i)\b(?:lives|is (?:located|served|mounted|found)) (?:at|in|under) \S+,? and "
    r"(?:shows|displays|renders|lists)\b"
)
_NO_REASON = re.compile(r"(?i)\b(?:no|without)(?: known| special)? (?:gotcha|caveat|reason)s?")
_REASON = re.compile(
    r"""(?ix)\b(?:because|since\ (?:the|it|we|a)|so\ that|otherwise|or\ else|unless|due\ to|why
    |gotcha|caveat|beware|careful|watch\ out|pitfall|trap|quirk|workaround|incident|outage|despite
    |silently|surprising(?:ly)?|unexpected(?:ly)?|undocumented|deliberate(?:ly)?|on\ purpose
    |intentional(?:ly)?|even\ (?:if|when|though|on)|although|actually|instead\ of|caus(?:es?|ed)
    |breaks?|broke|crash(?:es|ed)?|leaks?|deadlocks?|races?|never|must\ not|(?:do\ not|don't)
    |ignore[sd]|twice|times\ out)\b|,\ (?:so|but)\ """
)
_REASON_IN_PROSE = re.compile(
    r"(?i)\b(?:but|however|must|only|not|cannot|\w+n['’]t|fails?|failed|avoid|wrong|stale|until"
    r"|before|after|since|reason|warning|except|rather|needs?|always)\b"
)


def is_bare_inventory(node: SentNode) -> bool:
    text = _NO_REASON.sub("", node.body)
    lines = [line for line in text.splitlines() if line.strip() and not line.startswith("#")]
    is_about_code = node.type in ("component", "api")
    says_so = bool(_NAMES_INVENTORY.search(f"{node.title} {text}"))
    entries = [line for line in lines if _is_entry(line, is_about_code or says_so)]
    is_inventory = (
        len(entries) >= _FEWEST_ENTRIES
        or len(_ROUTE.findall(text)) >= 2
        or len(_TYPED_ENTRY.findall(text)) >= _FEWEST_ENTRIES - says_so
        or (is_about_code and _RUN_IN.search(text))
        or _WHEREABOUTS.search(text)
    )
    if not is_inventory or _REASON.search("\n".join(lines)):
        return False
    prose = " ".join(line for line in lines if not _is_entry(line, is_about_code or says_so))
    # The cue words are English. A paragraph in another language is taken on trust.
    is_english = re.search(r"(?i)\b(?:the|and|of|with)\b", prose)
    is_explained = len(prose.encode()) > 6 * _WORDS_OF_EXPLANATION * (3 if is_english else 0.5)
    is_in_sentences = any(len(line.split()) > 9 and _REASON_IN_PROSE.search(line) for line in lines)
    return not (is_explained or is_in_sentences or _REASON_IN_PROSE.search(prose))


def _is_entry(line: str, names_count: bool) -> bool:
    marker, rest = split_marker(line)
    if marker or len(line.split()) < 10:
        is_code = _ROUTE.search(line) or _TYPED_ENTRY.search(line) or _CODE_ENTRY.match(rest)
        return bool(is_code or (names_count and _NAMED_ENTRY.match(rest) and _is_terse(line)))
    return False


def _is_terse(line: str) -> bool:
    return len(line.split()) < 14 and not re.match(r"(?i)\W*(?:symptom|cause|fix|note)", line)
