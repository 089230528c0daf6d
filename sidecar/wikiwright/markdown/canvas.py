"""The links of a JSON Canvas: file cards, and the Markdown in text cards."""

import json

from wikiwright.markdown.body import scan_body
from wikiwright.markdown.embedded import carry_back
from wikiwright.markdown.facts import Link
from wikiwright.text.json_spans import members_at, members_by_key, next_token


def read_canvas_links(text: str) -> list[Link]:
    """Raises ValueError where the text is not JSON."""
    try:
        json.loads(text.removeprefix("\ufeff").strip() or "{}")
        nodes = members_by_key(text, next_token(text)).get("nodes")
        cards = members_at(text, nodes.value_start) if nodes else []
        links = [link for card in cards for link in _card_links(text, card.value_start)]
    except RecursionError:
        raise ValueError("it nests too deeply") from None
    return sorted(links, key=lambda link: link.start)


def _card_links(text: str, card_start: int) -> list[Link]:
    strings = [member for member in members_at(text, card_start) if text[member.value_start] == '"']
    values = {member.key: json.loads(text[member.value_start : member.end]) for member in strings}
    spans = {member.key: (member.value_start + 1, member.end - 1) for member in strings}
    kind = values.get("type", "")
    if kind == "text" and (value := values.get("text")):
        links, _, _ = scan_body(value)
        return carry_back(links, value, text[slice(*spans["text"])], spans["text"][0], "json")
    key = {"file": "file", "group": "background"}.get(kind, "")
    path = values.get(key)
    if not path:
        return []
    subpath = values.get("subpath", "").removeprefix("#")
    target = f"{path}#{subpath}" if subpath else path
    # The link's span is the path. The target's span is the subpath, which is a field of its own.
    start, end = spans[key]
    subpath_span = spans["subpath"] if subpath else (end, end)
    link = Link("card", start, end, *subpath_span, target, path, subpath, None, embed=True)
    link.quoting, link.settled = "json", kind == "file"
    return [link]
