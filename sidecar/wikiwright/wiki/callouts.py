"""Contradictions as other wikis and plain notes keep them: callouts, in any wording."""

import re

from wikiwright.markdown.callout_blocks import CalloutBlock, callout_blocks
from wikiwright.markdown.labels import BULLET, EMPHASIS
from wikiwright.markdown.note import Note
from wikiwright.markdown.prose import plain_text
from wikiwright.markdown.references import files_named
from wikiwright.wiki.entries import STATUS_LINE, Entry, Side, read_side

_TITLE = re.compile(r"\W*+contradictions?\b[\s*_:|–—-]*+", re.IGNORECASE)
_CLOSED = re.compile(r"(?:resolved|closed|settled|done|dismissed|fixed|standing)\b")
_CLOSED_TITLE = re.compile(
    r"(?:^|[(\[:–—-] ?)(resolved|settled|standing dispute) ?(?:$|[)\]:,–—\d-])"
)
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_LABEL = re.compile(
    rf"""(?:^|(?<=[.;]\ ))(?:{BULLET})?{EMPHASIS}
    (?: (?P<new>[^*:\n]{{1,80}}['’]s\ counter-?claim
          |claim\ [b2]|(?:new|counter|other|conflicting|opposing)[ -]?claim|source\ b|b)
      | (?P<existing>claim\ [a1]|(?:existing|old|original|(?:this\ )?page(?:['’]s)?)\ claim
          |[^*:\n]{{1,80}}['’]s\ claim|this\ page(?:\ says)?|claim|source\ a|a)
      | status|decision|summary|resolution(?:\ needed)?|note|assessment
      | (?:\w+\ )?reconciliation|unresolved )
    {EMPHASIS}(?P<aside>\ *+\((?:[^()\n]++|\([^()\n]*+\))*+\)
      |,?\ (?:from\ |in\ |per\ )?\[\[[^\[\]\n]*+\]\])?
    {EMPHASIS}(?::|\ [–—]|\ --|\.(?=\*\*)){EMPHASIS}\s*+""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_SUMMARY_LENGTH = 160


def read_callouts(text: str) -> list[Entry]:
    """Every callout of the type `contradiction`, or whose title starts with that word."""
    return [_entry(text, block) for block in callout_blocks(Note("", text), _is_contradiction)]


def _is_contradiction(kind: str, title: str) -> bool:
    return kind.startswith("contradiction") or bool(_TITLE.match(title))


def _entry(text: str, block: CalloutBlock) -> Entry:
    body, title, start, end = block.body, block.title, block.start, block.end
    lead = _TITLE.match(title)
    topic = plain_text(title[lead.end() :] if lead else title)
    summary = topic or plain_text(body) or "Contradiction"
    if len(summary) > _SUMMARY_LENGTH:
        summary = summary[:_SUMMARY_LENGTH].rstrip() + "…"
    date, sides = _DATE.search(title) or _flagged_on(body), _sides(body)
    written, nothing = text[start:end].rstrip(), Side("", ())
    existing, new = sides.get("existing", nothing), sides.get("new", nothing)
    status = _status(topic, body)
    day = date[0] if date else ""
    return Entry(start, end, written, day, status, summary, existing, new, True)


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
