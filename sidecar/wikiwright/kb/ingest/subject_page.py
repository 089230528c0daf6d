"""Which page a source is about, by its title and by the names of the pages that exist."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wikiwright.kb.ingest.page_names import PageNames, TargetPage, title_key
from wikiwright.text.document_words import is_document_name
from wikiwright.text.words import ARTICLES, is_stop_word, is_unspaced

_SUBTITLE = re.compile(r"\s+(?:[|·–—]|--?)\s+|:\s+|\s+\((?=\S+ \S+ \S)")
_IDEA = "method|technique|process|algorithm|theory|approach|concept|principle|pattern|way|practice"
_JOINERS = ("of", "and", "for", "to", "in", "on", "with", "about", "vs")
_FILE_NUMBER = re.compile(r"\d{3}.*\d")
_LONGEST_TOPIC = 5


def is_untitled(title: str, sentences: Sequence[str]) -> bool:
    """Whether its title is only its first sentence, or the first words of a long one."""
    first, title = (each.rstrip(".!?。") for each in (sentences[0] if sentences else "", title))
    is_cut = len(title.split()) > _LONGEST_TOPIC or len(title_key(title)) > 2 * _LONGEST_TOPIC
    return len(title_key(title)) > 2 and first.startswith(title) and (first == title or is_cut)


class Subject(NamedTuple):
    name: str
    is_sure: bool
    """Otherwise the name is only suggested, and may be empty."""


def choose_subject(title: str, heading: str, sentences: Sequence[str], names: PageNames) -> Subject:
    """The name of the source's page, which may be a new one. `heading` is the source's own H1."""
    topic = "" if is_untitled(title, sentences) else _topic_of(title)
    bare, text = _without_document_words(topic), "\n".join(sentences)
    if known := next((n for n in (title, topic, bare) if _names_page(n, names)), ""):
        return Subject(known, True)
    # A title such as "Ferry leaflet" labels the document, and its own heading names the subject.
    if bare != topic and not is_document_name(heading) and _is_topic(own := _topic_of(heading)):
        return choose_subject(own, "", sentences, names)
    # "Council minutes" may be about anything but the council.
    used = re.search(rf"(?<!\w){re.escape(bare)}(?!\w)", text, re.IGNORECASE)
    is_whole, named = bool(bare) and bare == topic, names.most_named(topic)
    if not named and _is_topic(bare) and (is_whole or used):
        # A file's name has lost its capitals.
        return Subject(used[0] if used and used[0].istitle() else bare, True)
    if not is_whole and (opened := names.opening(text[:300])):
        return Subject(opened.title, True)
    if not is_whole:
        named += names.most_named(text.partition("\n")[0])
    return Subject(named[0].title if named else "" if _FILE_NUMBER.match(bare) else bare, False)


def _names_page(name: str, names: PageNames) -> bool:
    return not is_document_name(name) and names.find(name) is not None


def _topic_of(title: str) -> str:
    """Without a subtitle, an article, and a frame such as "Notes on"."""
    words = _SUBTITLE.split(title)[0].split()
    for at, word in enumerate(words[:4]):
        if at and word.lower() in _JOINERS and is_document_name(words[at - 1]):
            words = words[at + 1 :]
            break
    return " ".join(words[1:] if words[1:] and words[0].lower() in ARTICLES else words)


def _without_document_words(topic: str) -> str:
    """`Old Mill` for `Old Mill leaflet 2`."""
    while topic and is_document_name(topic):
        topic = topic.rpartition(" ")[0]
    return topic


def _is_topic(name: str) -> bool:
    """Whether it is a few words that could be a page's title, and no sentence or file number."""
    words = name.split()
    if not 0 < len(words) <= _LONGEST_TOPIC or _FILE_NUMBER.match(name):
        return False
    own = [words[0], *(word for word in words[1:-1] if word.lower() not in _JOINERS), words[-1]]
    return not any(is_stop_word(word) and not word[1:].isupper() for word in own)


def _is_proper(name: str, text: str) -> bool:
    """A capital at a sentence's start proves nothing; one inside the name or a sentence does."""
    if name[1:] != name[1:].lower() or is_unspaced(name):
        return True
    dated = rf"\w {re.escape(name)}\b|^{re.escape(name)} .*\b(?:in|on) .*\d{{4}}"
    return name[0].isupper() and name.lower() not in text and bool(re.search(dated, text, re.M))


def new_page(name: str, sentences: Sequence[str]) -> TargetPage:
    """An entity is what the text writes as a proper name and does not call an idea."""
    text, bare = "\n".join(sentences), name.partition(" (")[0]
    idea = rf"{re.escape(bare)} (?:is|was) (?:an?|the) (?:\S+ ){{0,3}}?(?:{_IDEA})\b"
    *before, last = bare.split()
    is_named = last in text and _is_proper(bare, text) and (len(before) < 2 or not last.islower())
    is_entity = is_named and not re.search(idea, text, re.IGNORECASE)
    return TargetPage("", name[0].upper() + name[1:] if name.islower() else name, is_entity)
