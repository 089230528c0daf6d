"""The entries of `mapmind_relations`, read one by one, because a usual form is not valid YAML."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from wikiwright.clew.markers import WORD, Marker
from wikiwright.clew.relations import RELATION_KEYS, relation_of
from wikiwright.markdown.body import scan_body
from wikiwright.markdown.facts import Link
from wikiwright.markdown.frontmatter import find_frontmatter
from wikiwright.markdown.lines import flatten

if TYPE_CHECKING:
    from wikiwright.markdown.yaml_tree import Node

_BLOCK = re.compile(
    rf"""^["']?(?:{"|".join(RELATION_KEYS)})["']?[ \t]*+:(?P<inline>[^\n]*+)"""
    r"(?:\n(?:[ \t#*\]-][^\n]*+|(?=\n)))*+",
    re.MULTILINE,
)
_BULLET = re.compile(r"\n([ \t]*+)[-*](?=\s)")
_MAPPING = re.compile(
    r"""(?:^|[{,])[ \t]*+["']?(?:relation|target_\w++)["']?:(?!:)""", re.MULTILINE
)
_FLOW_ITEM = re.compile(
    r"""(?=[^\s,])(?:"(?:[^"\\]++|\\.)*+"|'(?:[^']++|'')*+'|\{[^{}]*+\}
    |(?:\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\]\([^()]*+\)|[^,])++)""",
    re.VERBOSE,
)
_STARTS_WITH_LINK = re.compile(r"\[\[(?!\[)|\[[^\[\]]*+\]\(")
_UNCOMMENTED = re.compile(r"(?:\[\[[^\[\]]*+\]\]|\S|[ \t]++(?!#))*+")
_NAME = rf"{WORD}(?: {WORD}){{0,2}}"
_WORD_FIRST = re.compile(rf"(?P<word>{_NAME}) *+(?:::|:(?= *+[\"']?!?\[)) *+(?P<target>.+)")
_WORD_LAST = re.compile(rf"(?P<target>.+?):: *+(?P<word>{_NAME})")
_EMPTY = ("", "~", "null")


def relation_entries(text: str) -> tuple[list[Marker], str]:
    """The entries, and the text with them blanked out, in which the other keys can be parsed."""
    bounds = find_frontmatter(text) if "mapmind_" in text else None
    if bounds is None:
        return [], text
    flat, markers, pieces, done = flatten(text), [], [], 0
    for block in _BLOCK.finditer(flat, bounds.start, bounds.end):
        for start, end in _spans(flat, block):
            markers += _read_entry(flat, start, end)
        pieces += [text[done : block.start()], re.sub(r"[^\r\n]", " ", text[slice(*block.span())])]
        done = block.end()
    return markers, "".join(pieces) + text[done:]


def _spans(flat: str, block: re.Match[str]) -> Iterator[tuple[int, int]]:
    bullets = list(_BULLET.finditer(flat, block.end("inline"), block.end()))
    if bullets and block["inline"].strip()[:1] in ("", "#"):
        # A deeper bullet belongs to the entry above it, unless that one is a single line.
        items = bullets[:1]
        for bullet in bullets[1:]:
            is_deeper = len(bullet[1]) > len(items[-1][1])
            if not (is_deeper and _MAPPING.match(flat[items[-1].end() : items[-1].end() + 40])):
                items.append(bullet)
        ends = [item.start() for item in items[1:]] + [block.end()]
        yield from zip((item.end() for item in items), ends, strict=True)
        return
    value = flat[block.start("inline") : block.end()]
    start, end = block.end() - len(value.lstrip()), block.end()
    if flat.startswith("[", start, end) and not _STARTS_WITH_LINK.match(flat, start, end):
        start, end = start + 1, max(flat.rfind("]", start, end), start + 1)
    elif flat.startswith("#", start, end):
        return
    yield from (item.span() for item in _FLOW_ITEM.finditer(flat, start, end))


def _read_entry(flat: str, start: int, end: int) -> list[Marker]:
    written = flat[start:end]
    start += len(written) - len(written.lstrip())
    written = written.strip()
    if _MAPPING.search(written) and not written.startswith(("'", '"')):
        indent = " " * min(start - flat.rfind("\n", 0, start) - 1, 200)
        return [_read_mapping(_parse(indent + written), written, start)]
    if written.startswith(("'", '"')) and (node := _parse(written)) and node.kind == "scalar":
        value, written = node.text.strip(), written[: node.end]
    else:
        found = _UNCOMMENTED.match(written)
        value = written = found[0].rstrip() if found and written[:1] != "#" else ""
    return [] if value in _EMPTY else [_read_string(value, written, start)]


def _parse(source: str) -> "Node | None":
    from wikiwright.markdown.yaml_tree import YamlError, parse_yaml

    try:
        return parse_yaml(source)
    except YamlError:
        return None


def _read_string(value: str, written: str, start: int) -> Marker:
    found = _WORD_FIRST.fullmatch(value) or _WORD_LAST.fullmatch(value)
    if found and "[" not in value:
        found = _bare_form(value, found)
    link = _link(found["target"] if found else value, is_bare_allowed=bool(found))
    if found and link:
        return Marker(link, found["word"], *_span_of(found["word"], written, start))
    span = start, start + len(written)
    if link and value.rstrip(": ").endswith(("]]", ")")) and "::" not in value.rstrip(": "):
        return Marker(link, "", *span, "no-relation")
    return Marker(None, "", *span, "no-target")


def _bare_form(value: str, first: re.Match[str]) -> re.Match[str]:
    """With no brackets, as in `Algebra::requires`, only the word tells which side is which."""
    last = _WORD_LAST.fullmatch(value)
    return last if last and relation_of(last["word"]) and not relation_of(first["word"]) else first


def _read_mapping(node: "Node | None", written: str, start: int) -> Marker:
    fields = {key.text: value.text.strip() for key, value in node.pairs()} if node else {}
    word, topic_id = fields.get("relation", ""), fields.get("target_topic_id", "")
    link = _link(fields.get("target_title") or fields.get("target", ""), is_bare_allowed=True)
    if not word or not (topic_id or link):
        return Marker(None, "", start, start + len(written.partition("\n")[0]), "no-target")
    if not topic_id and "target_title" in fields:
        topic_id = fields["target_title"]
    span = _span_of(word, written, start)
    return Marker(link, word, *span, "", topic_id, fields.get("rationale", ""))


def _link(written: str, *, is_bare_allowed: bool) -> Link | None:
    written = written.strip(" \"'")
    if is_bare_allowed and "[" not in written:
        written = f"[[{written}]]"
    links = scan_body(written)[0]
    return links[0] if len(links) == 1 else None


def _span_of(word: str, written: str, start: int) -> tuple[int, int]:
    name = re.escape(word)
    found = re.search(rf"""(?:^["']?|::\s*+|relation["']?:\s*+["']?)({name})(?![\w-])""", written)
    first, last = found.span(1) if found else (0, len(written))
    return start + first, start + last
