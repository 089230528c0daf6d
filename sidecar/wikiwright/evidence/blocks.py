"""A page's body as typed blocks."""

import re
from itertools import groupby
from typing import Any

Block = dict[str, Any]

_LINK = r"\[\[(?:[^\]]|\](?!\]))++\]\]"
_LEADING_LINKS = re.compile(rf"(?:{_LINK}[ \t,]*+)++")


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
