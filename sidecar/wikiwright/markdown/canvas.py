"""The links of a JSON Canvas: file cards, and the Markdown in text cards."""

import json
import re
from collections.abc import Iterator

from wikiwright.markdown.body import scan_body
from wikiwright.markdown.embedded import carry_back
from wikiwright.markdown.facts import Link

_STRING = r'"((?:[^"\\]++|\\.)*+)"'
_TOKEN = re.compile(rf"{_STRING}(?:\s*+:\s*+(?:{_STRING})?)?|[{{}}\[\]]")
_CARD_DEPTH = 3  # The document, its `nodes` list, one card.

Card = dict[str, re.Match[str]]


def read_canvas_links(text: str) -> list[Link]:
    """Raises ValueError where the text is not JSON."""
    try:
        json.loads(text.removeprefix("\ufeff").strip() or "{}")
    except RecursionError:
        raise ValueError("it nests too deeply") from None
    links = [link for card in _cards(text) for link in _card_links(card)]
    return sorted(links, key=lambda link: link.start)


def _cards(text: str) -> Iterator[Card]:
    """Each card's string fields, as matches, because `json` does not say where a value was."""
    depth, section, card = 0, "", Card()
    for token in _TOKEN.finditer(text):
        if token[0] in ("{", "["):
            depth += 1
        elif token[0] in ("}", "]"):
            if depth == _CARD_DEPTH:
                yield card
                card = {}
            depth -= 1
        elif depth == 1:
            section = token[1]
        elif depth == _CARD_DEPTH and section == "nodes" and token[2] is not None:
            card[token[1]] = token


def _value(card: Card, key: str) -> str:
    return str(json.loads(f'"{card[key][2]}"')) if key in card else ""


def _card_links(card: Card) -> list[Link]:
    kind = _value(card, "type")
    if kind == "text" and (value := _value(card, "text")):
        links, _, _ = scan_body(value)
        return carry_back(links, value, card["text"][2], card["text"].start(2), "json")
    key = {"file": "file", "group": "background"}.get(kind, "")
    path = _value(card, key)
    if not path:
        return []
    subpath = _value(card, "subpath").removeprefix("#")
    target = f"{path}#{subpath}" if subpath else path
    # The link's span is the path. The target's span is the subpath, which is a field of its own.
    start, end = card[key].span(2)
    subpath_span = card["subpath"].span(2) if subpath else (end, end)
    link = Link("card", start, end, *subpath_span, target, path, subpath, None, embed=True)
    link.quoting, link.settled = "json", kind == "file"
    return [link]
