"""`source_index.md`: one line for each source summary."""

import re
from typing import Literal

from wikiwright.markdown.lines import flatten
from wikiwright.markdown.sections import heading_key, read_sections
from wikiwright.markdown.splice import Splice, apply_splices
from wikiwright.vault.paths import without_md

Marking = Literal["added", "present", "missing"]

_BADGES = r"(?P<badges>(?:[ \t]*+\[[^\[\]\n]*+\])*+)"
_BADGE = re.compile(r"\[([^\[\]]*)\]")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_DEMOTED_COUNT = re.compile(r"^>.*Total sources.*?Demoted:\W*?(\d+)", re.MULTILINE | re.IGNORECASE)
_LAST_UPDATED = re.compile(r"^>\W*Last updated:[*_]*[ \t]*(\S*)", re.MULTILINE | re.IGNORECASE)


def find_source_entry(text: str, summary: str) -> re.Match[str] | None:
    """The line of a summary, given by its path in the knowledge base. Orphan Watch is no entry."""
    path = re.escape(without_md(summary))
    line = re.compile(
        rf"^[ \t]*[-*+][ \t]+(?:`|\[\[)?{path}(?:\.md)?(?:`|\]\])?(?![^\s\[]){_BADGES}",
        re.MULTILINE,
    )
    watch = [s for s in read_sections(text) if heading_key(s.heading.text) == "orphan watch"]
    for found in line.finditer(flatten(text)):
        if not any(section.body_start <= found.start() < section.end for section in watch):
            return found
    return None


def mark_demoted(text: str, summary: str, today: str) -> tuple[str, Marking]:
    """One marker for each source, however often it is demoted; the counter counts sources."""
    entry = find_source_entry(text, summary)
    if entry is None:
        return text, "missing"
    badges = list(_BADGE.finditer(text, *entry.span("badges")))
    if any(badge[1].lower() == "demoted" for badge in badges):
        return with_last_updated(text, today), "present"
    if dated := next((badge for badge in badges if _DATE.fullmatch(badge[1])), None):
        splices = [Splice(dated.start(), dated.start(), "[demoted] ")]
    else:
        offset = badges[:2][-1].end() if badges else entry.end()
        splices = [Splice(offset, offset, " [demoted]")]
    if count := _DEMOTED_COUNT.search(flatten(text)):
        splices.append(Splice(*count.span(1), str(int(count[1]) + 1)))
    return with_last_updated(apply_splices(text, splices), today), "added"


def with_last_updated(text: str, today: str) -> str:
    found = _LAST_UPDATED.search(flatten(text))
    return apply_splices(text, [Splice(*found.span(1), today)]) if found else text
