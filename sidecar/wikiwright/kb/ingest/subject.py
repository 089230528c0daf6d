"""What a source is about, judged from its title and from how its sentences begin."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from wikiwright.claims.english.grammar import listed
from wikiwright.kb.ingest.attribution import reported_claim
from wikiwright.kb.ingest.catalogue import Catalogue, Key, Page
from wikiwright.kb.ingest.sentences import Sentence
from wikiwright.text.languages import FUNCTION_WORDS, OTHER_FUNCTION_WORDS
from wikiwright.text.words import ARTICLES, WORD, name_words

_DOCUMENT_WORDS = listed(
    """note notes memo minutes report draft untitled source article paper document doc file text
    clip clipping selection summary overview introduction update correction erratum facts info
    history timeline leaflet brochure letter interview meeting log journal diary readme index
    record records archive account first second third new old other another one two a b
    version revisited again finding findings programme"""
)
_FRAME = re.compile(
    r"^(?:(?:an? |the |more |further )?(?:brief |short )?(?:notes?|history|introduction|overview"
    r"|report|facts|update|guide|more) (?:on|about|of|to|for) |about |what (?:is|are) )|\?$",
    re.IGNORECASE,
)
_SUBTITLE = re.compile(r"\s+(?:[|·–—]|--?)\s+|:\s+|\s+\(")
_VERB = re.compile(
    r"is|are|was|were|has|have|had|can|will|may|must|does|do|did|takes?|uses?|needs?|means|refers"
    r"|runs?|ran|holds?|costs?|lasts?|weighs?|began|begins|became|took|came|made|went|won|wrote"
    r"|[a-z]{3,}(?<!e)ed|first|also|now|ist|sind|war|wurde|hat|est|fut|fue|es|был[аои]?"
)
_UNSPACED_SUBJECT = re.compile(r"([^\W\d]{2,12}?)(?:是|于|於|在|位于|建于|は|とは|는 |은 )")
_LEAD_IN = re.compile(r"(?:According to|In|On|At|By|Since|After|As of|However|Today)\b[^,]{0,60}, ")
_PROPER_NAME = re.compile(r"\b[A-Z][\w-]+(?: [A-Z][\w-]+)+")
_ADJECTIVE = re.compile(r"^[a-z]+ (?=[A-Z])")
_JOINERS = frozenset(("of", "de", "van", "von", "der", "la", "du", "and", "for", "&"))
_NOT_NAMES = OTHER_FUNCTION_WORDS.union(
    *(FUNCTION_WORDS[name] for name in ("english", "german", "french"))
)
_TOKEN = re.compile(r"[^\s,;:()\"“”]+|\S")
_THING = r"(?:is|was) (?:an?|the) (?:\S+ ){0,3}?"
_IDEA = "method|technique|process|algorithm|theory|approach|concept|principle|pattern|way|practice"
_LONGEST_TITLE = 8


def subject_start(text: str) -> int:
    """Where a sentence's subject begins: after an opening phrase and an article."""
    lead = _LEAD_IN.match(text)
    start = lead.end() if lead else 0
    first = WORD.search(text, start)
    if first and first[0].lower() in ARTICLES and (second := WORD.search(text, first.end())):
        return second.start()
    return first.start() if first else start


def opening_name(text: str) -> str:
    """The name or short phrase that a sentence opens with, if it seems to be its subject."""
    text = text[subject_start(text) :]
    if text[:1] > "\u3000":
        found = _UNSPACED_SUBJECT.match(text)
        return found[1] if found else ""
    words = _TOKEN.findall(_ADJECTIVE.sub("", text[:200]))
    if not words or words[0].lower() in _NOT_NAMES or not words[0][0].isalpha():
        return ""
    verb = next((n for n, word in enumerate(words[:5]) if n and _VERB.fullmatch(word)), 0)
    length = 1
    for at, word in enumerate(words[1:_LONGEST_TITLE], 1):
        if word[0].isupper() or (word[0].isdigit() and at == length):
            length = at + 1
        elif word not in _JOINERS:
            break
    is_plain = all(w[0].isalnum() and w.lower() not in _NOT_NAMES for w in words[:verb])
    if length == 1 and verb and is_plain:
        length = verb
    elif words[0].islower() or (length == 1 and words[1:2] == [","]):
        return ""
    return re.sub(r"(?:['’]s\b.*|[.!]+)$", "", " ".join(words[:length]))


def find_subject(title: str, sentences: Sequence[Sentence], catalogue: Catalogue) -> Page:
    """An existing page, or one with no path that is still to be made."""
    topic = _FRAME.sub("", _SUBTITLE.split(title)[0]).strip() or title
    is_opening = len(name_words(title)) > 2 and sentences[0].text.startswith(title)
    known = catalogue.find(title) or catalogue.find(topic)
    if known and not is_generic(topic):
        return known
    keys = [name_words(sentence.text) for sentence in sentences]
    # "Launch update" is about the page Launch, if the text speaks of it.
    shorter = topic.rpartition(" ")[0] if is_generic(topic) else ""
    if (known := catalogue.find(shorter)) and any(_holds(key, name_words(shorter)) for key in keys):
        return known
    name, share = _leading_name(sentences, name_words(title), catalogue)
    if not _holds(name_words(title), name_words(name)):
        name = _name_in_title(title, sentences) or name
    if not name:
        name, share = _most_named_page(sentences, catalogue)
    is_topic = not is_opening and not is_generic(topic) and len(topic.split()) <= _LONGEST_TITLE
    is_stated = any(_holds(key, name_words(topic)) for key in keys)
    is_proper = catalogue.find(name) is not None or _is_proper(name, sentences)
    is_surname = " " not in name and topic.istitle() and topic.endswith(f" {name}")
    # A title that the text never uses may be a file's name, and yields to a name that leads it.
    is_led = share > 0.5 and is_proper and not is_surname
    is_in_title = is_proper and not is_surname and _holds(name_words(title), name_words(name))
    if not name or (is_topic and (is_stated or not (is_led or is_in_title))):
        name = topic
    name = _as_written(re.sub(r"^(?:the|an?) (?=\S)", "", name, flags=re.IGNORECASE), sentences)
    return catalogue.find(name) or Page("", name[0].upper() + name[1:], _is_entity(name, sentences))


def _leading_name(
    sentences: Sequence[Sentence], title: Key, catalogue: Catalogue
) -> tuple[str, float]:
    """The name that opens most sentences, with its share. The first and the title count more."""
    votes: Counter[Key] = Counter()
    written: dict[Key, str] = {}
    for sentence in sentences:
        name = opening_name(reported_claim(sentence.text))
        if (key := name_words(name)) and not (is_generic(name) and not catalogue.find(name)):
            # "The bridge" goes on about the Harbour Bridge.
            key = next((full for full in islice(written, 3) if full[-len(key) :] == key), key)
            is_proper = name != name.capitalize() or catalogue.find(name) is not None
            votes[key] += (1 + (not votes) + is_proper) * (3 if _holds(title, key) else 1)
            written.setdefault(key, name)
    if not votes:
        return "", 0
    key, count = votes.most_common(1)[0]
    return written[key], count / votes.total()


def _most_named_page(sentences: Sequence[Sentence], catalogue: Catalogue) -> tuple[str, float]:
    named = Counter(m.page.title for s in sentences for m in catalogue.mentions(s.text))
    title, count = next(iter(named.most_common(1)), ("", 0))
    return (title, count / len(sentences)) if count * 2 >= len(sentences) else ("", 0)


def _name_in_title(title: str, sentences: Sequence[Sentence]) -> str:
    """The longest run of the title's words that the text writes as a name of several words."""
    opening = " ".join(sentence.text for sentence in sentences[:50])
    names = (re.sub("^The ", "", found) for found in _PROPER_NAME.findall(opening))
    held = (name for name in names if " " in name and _holds(name_words(title), name_words(name)))
    return max(held, key=len, default="")


def _holds(key: Key, part: Key) -> bool:
    return bool(part) and f" {' '.join(part)} " in f" {' '.join(key)} "


def is_generic(title: str) -> bool:
    """Whether it names a document rather than a subject."""
    words = [word.lower() for word in re.findall(r"[^\W\d_]+", title)]
    return not words or words[-1] in _DOCUMENT_WORDS


def _as_written(name: str, sentences: Sequence[Sentence]) -> str:
    """With the capitals that the text gives it, which a file's name has lost."""
    pattern = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)
    found = (match[0] for sentence in sentences if (match := pattern.search(sentence.text)))
    return next(found, name)


def _is_proper(name: str, sentences: Sequence[Sentence]) -> bool:
    """A capital at a sentence's start proves nothing; one inside the name or a sentence does."""
    if not name or name[1:] != name[1:].lower() or name[0] > "\u3000":
        return bool(name)
    acts = re.compile(rf"\w {re.escape(name)}\b|^{re.escape(name)} .*\b(?:in|on) .*\d{{4}}")
    return name[0].isupper() and any(acts.search(sentence.text) for sentence in sentences)


def _is_entity(name: str, sentences: Sequence[Sentence]) -> bool:
    idea = re.compile(rf"{re.escape(name)} {_THING}(?:{_IDEA})\b", re.IGNORECASE)
    is_used = any(
        name in sentence.text or name.split()[-1] in sentence.text for sentence in sentences
    )
    is_idea = any(idea.search(sentence.text) for sentence in sentences)
    return is_used and not is_idea and _is_proper(name, sentences)
