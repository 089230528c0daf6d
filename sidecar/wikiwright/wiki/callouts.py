"""Contradictions as other wikis and plain notes keep them: callouts, in any wording."""

import re
from bisect import bisect_right

from wikiwright.markdown.frontmatter import body_start
from wikiwright.markdown.lines import flatten, next_line
from wikiwright.markdown.outline import read_outline
from wikiwright.markdown.prose import plain_text
from wikiwright.markdown.references import files_named
from wikiwright.wiki.entries import STATUS_LINE, Entry, Side, read_side

_HEAD = re.compile(
    r"^(?P<quote>[ \t]*+(?:>[ \t]*+)++)\[!(?P<type>[^\]\n]*+)\][-+]?+[ \t]*+(?P<title>.*)",
    re.MULTILINE,
)
_TITLE = re.compile(r"\W*+contradictions?\b[\s*_:|–—-]*+", re.IGNORECASE)
_QUOTE = re.compile(r"[ \t]*+(?:>[ \t]*+)*+")
_STARTS_BLOCK = re.compile(r"\s*$|[-*+_#|<%`~]|\d+[.)] |\^\S+\s*$")
_CLOSED = re.compile(r"(?:resolved|closed|settled|done|dismissed|fixed|standing)\b")
_CLOSED_TITLE = re.compile(
    r"(?:^|[(\[:–—-] ?)(resolved|settled|standing dispute) ?(?:$|[)\]:,–—\d-])"
)
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_LABEL = re.compile(
    r"""(?:^|(?<=[.;]\ ))(?:[-*+]\ +)?[*_]*+
    (?: (?P<new>[^*:\n]{1,80}['’]s\ counter-?claim
          |claim\ [b2]|(?:new|counter|other|conflicting|opposing)[ -]?claim|source\ b|b)
      | (?P<existing>claim\ [a1]|(?:existing|old|original|(?:this\ )?page(?:['’]s)?)\ claim
          |[^*:\n]{1,80}['’]s\ claim|this\ page(?:\ says)?|claim|source\ a|a)
      | status|decision|summary|resolution(?:\ needed)?|note|assessment
      | (?:\w+\ )?reconciliation|unresolved )
    [*_]*+(?P<aside>\ *+\((?:[^()\n]++|\([^()\n]*+\))*+\)
      |,?\ (?:from\ |in\ |per\ )?\[\[[^\[\]\n]*+\]\])?
    [*_]*+(?::|\ [–—]|\ --|\.(?=\*\*))[*_]*+\s*+""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_SUMMARY_LENGTH = 160


def read_callouts(text: str) -> list[Entry]:
    """Every callout of the type `contradiction`, or whose title starts with that word."""
    if "[!" not in text:
        return []
    flat, start = flatten(text), body_start(text)
    heads = [head for head in _HEAD.finditer(flat, start) if _is_contradiction(head)]
    hidden = read_outline(flat, start).hidden if heads else []
    starts, callouts = [region.start for region in hidden], list[Entry]()
    for head in heads:
        index = bisect_right(starts, head.start("type")) - 1
        is_hidden = index >= 0 and head.start("type") < hidden[index].end
        if not is_hidden and (not callouts or callouts[-1].end <= head.start()):
            callouts.append(_callout(text, flat, head))
    return callouts


def _is_contradiction(head: re.Match[str]) -> bool:
    return head["type"].lower().startswith("contradiction") or bool(_TITLE.match(head["title"]))


def _callout(text: str, flat: str, head: re.Match[str]) -> Entry:
    depth, end, lines = head["quote"].count(">"), next_line(text, head.start()), list[str]()
    while end < len(text):
        line = flat[end : next_line(text, end)]
        quote = _QUOTE.match(line)
        marks, content = (quote[0].count(">"), line[quote.end() :].rstrip()) if quote else (0, "")
        runs_on = not marks and lines and lines[-1] and not _STARTS_BLOCK.match(content)
        if (marks < depth and not runs_on) or (marks == depth and content.startswith("[!")):
            break
        lines.append(content)
        end = next_line(text, end)
    body, title = "\n".join(lines), head["title"].strip()
    lead = _TITLE.match(title)
    topic = plain_text(title[lead.end() :] if lead else title)
    summary = topic or plain_text(body) or "Contradiction"
    if len(summary) > _SUMMARY_LENGTH:
        summary = summary[:_SUMMARY_LENGTH].rstrip() + "…"
    date, sides = _DATE.search(title) or _flagged_on(body), _sides(body)
    written, nothing = text[head.start() : end].rstrip(), Side("", ())
    existing, new = sides.get("existing", nothing), sides.get("new", nothing)
    status = _status(topic, body)
    return Entry(
        head.start(),
        end,
        written,
        date[0] if date else "",
        topic,
        status,
        summary,
        existing,
        new,
        True,
    )


def _flagged_on(body: str) -> re.Match[str] | None:
    stated = STATUS_LINE.search(body)
    return _DATE.search(body[stated.start() :].partition("\n")[0]) if stated else None


def _status(topic: str, body: str) -> str:
    """Open, unless it plainly says otherwise."""
    if stated := STATUS_LINE.findall(body):
        status: str = stated[-1].lower()
        return status if _CLOSED.match(status) else "open"
    closed = _CLOSED_TITLE.search(topic.lower())
    return closed[1] if closed else "open"


def _sides(body: str) -> dict[str, Side]:
    labels, sides = list(_LABEL.finditer(body)), dict[str, Side]()
    ends = [*(label.start() for label in labels[1:]), len(body)]
    for label, end in zip(labels, ends, strict=False):
        name = "new" if label["new"] else "existing" if label["existing"] else ""
        written = " ".join(body[label.end() : end].partition("\n\n")[0].split())
        side = read_side(written)
        if side.claim == written:
            side = Side(written, files_named(f"{label['aside'] or ''} {written}"))
        sides.setdefault(name, side)
    return sides
