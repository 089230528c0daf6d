"""The Orphan Watch section at the end of each index."""

import re
from collections.abc import Sequence

from wikiwright.markdown.lines import flatten, next_line
from wikiwright.markdown.lists import BULLET
from wikiwright.markdown.literal import code_span
from wikiwright.markdown.sections import heading_key, read_sections
from wikiwright.markdown.splice import Splice, apply_splices, insert_block, insert_lines

MAX_LINES = 200
_LIST_LINE = re.compile(rf"^(?:({BULLET})[ \t].*|\((?:Populated by|none\)).*)\n?", re.MULTILINE)


def with_orphan_watch(text: str, orphans: Sequence[tuple[str, str]], *, may_add: bool) -> str:
    """Replace the section's list with names and reasons. Prose and comments in it stay.

    A name is written as code: a link would be one more broken link, or count as a listing.
    """
    lines = [f"{code_span(name)} -- {reason}" for name, reason in orphans[:MAX_LINES]] or ["(none)"]
    if len(orphans) > MAX_LINES:
        lines.append(f"and {len(orphans) - MAX_LINES:,} more")
    sections = (s for s in read_sections(text) if heading_key(s.heading.text) == "orphan watch")
    section = next(sections, None)
    old = (
        list(_LIST_LINE.finditer(flatten(text), section.body_start, section.end)) if section else []
    )
    bullet = (old[0][1] if old else None) or "-"
    block = "".join(f"{bullet} {line}\n" for line in lines)
    if old:
        edited = apply_splices(text, [Splice(*line.span(), "") for line in old])
        edited = insert_lines(edited, old[0].start(), block)
        return edited if text.endswith(("\n", "\r")) else edited.rstrip("\r\n")
    if section:
        return insert_block(text, section.body_start, block, spaced=True)
    end = next_line(text, len(text.rstrip()))
    return insert_block(text, end, f"## Orphan Watch\n\n{block}", spaced=True) if may_add else text
