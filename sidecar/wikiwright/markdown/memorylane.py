"""A page as MemoryLane's frontend reads it, which is simpler than Obsidian and differs from it."""

import re
from itertools import groupby
from typing import Any

Block = dict[str, Any]

# Unlike Obsidian, the frontend's format allows blank lines before the first `---`.
_OPENING = re.compile(r"(?:[ \t]*+\n)*+---[ \t]*+(?=\n)")
_CLOSING = re.compile(r"\n---[ \t]*+(?:\n|\Z)")
# The frontend's pattern is \[\[([^\]|]+)(?:\|[^\]]+)?\]\], which is quadratic on a run of `[[`.
# This one finds the same links, but steps over a link that is never closed.
_WIKILINK = re.compile(r"\[\[([^\]|]++)(\|[^\]]*+)?(\]\])?")
_LINK = r"\[\[(?:[^\]]|\](?!\]))++\]\]"
_LEADING_LINKS = re.compile(rf"(?:{_LINK}[ \t,]*+)++")


def split_page(text: str) -> tuple[str, str]:
    """The YAML and the body of a text with LF line ends."""
    opening = _OPENING.match(text)
    closing = opening and _CLOSING.search(text, opening.end())
    if not opening or not closing:
        return "", text
    return text[opening.end() + 1 : closing.start() + 1], text[closing.end() :]


def link_targets(body: str) -> list[str]:
    """Each once, with no folder and no `.md`."""
    found = (name for name, alias, closed in _WIKILINK.findall(body) if closed and alias != "|")
    names = (name.strip().rpartition("/")[2].removesuffix(".md") for name in found)
    return list(dict.fromkeys(filter(None, names)))


def split_at_links(text: str) -> list[str]:
    """Text and links in turn, starting with text."""
    return re.split(f"({_LINK})", text)


def read_blocks(body: str) -> list[Block]:
    blocks: list[Block] = []
    for has_text, lines in groupby(map(str.strip, body.split("\n")), key=bool):
        if not has_text:
            continue
        block = _classify(list(lines))
        if block["kind"] == "links" and blocks and blocks[-1]["kind"] == "links":
            blocks[-1]["items"] += block["items"]
        else:
            blocks.append(block)
    return blocks


def _classify(lines: list[str]) -> Block:
    first, is_single = lines[0], len(lines) == 1
    for kind, prefix in (("h1", "# "), ("h2", "## ")):
        if is_single and first.startswith(prefix):
            return {"kind": kind, "text": first.removeprefix(prefix).strip()}
    if first.startswith(">"):
        quoted = (line.removeprefix(">").removeprefix(" ") for line in lines)
        return {"kind": "quote", "text": " ".join(filter(None, quoted))}
    if is_single and len(first) > 1 and first[0] in '"“' and first[-1] in '"”':
        return {"kind": "quote", "text": first}
    leading = [found[0] for line in lines if (found := _LEADING_LINKS.match(line))]
    if len(leading) == len(lines):
        return {"kind": "links", "items": re.findall(_LINK, "".join(leading))}
    return {"kind": "p", "text": " ".join(lines)}
