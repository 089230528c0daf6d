"""The Orphan Watch section at the end of each index."""

from collections.abc import Sequence

from wikiwright.markdown.appending import add_block
from wikiwright.markdown.lists import list_items
from wikiwright.markdown.literal import code_span
from wikiwright.markdown.sections import sections_named
from wikiwright.wiki.index_parts import ORPHAN_WATCH, fillers, replace_lines, with_first_lines

MAX_LINES = 200


def with_orphan_watch(text: str, orphans: Sequence[tuple[str, str]], *, may_add: bool) -> str:
    """Replace the section's list with names and reasons. Prose and comments in it stay.

    A name is written as code: a link would be one more broken link, or count as a listing.
    """
    lines = [f"{code_span(name)} -- {reason}" for name, reason in orphans[:MAX_LINES]] or ["(none)"]
    if len(orphans) > MAX_LINES:
        lines.append(f"and {len(orphans) - MAX_LINES:,} more")
    section = next(iter(sections_named(text, ORPHAN_WATCH)), None)
    span = (section.body_start, section.end) if section else (0, 0)
    items = [item for item in list_items(text, *span) if item.marker.rstrip() in ("-", "*", "+")]
    block = "".join(f"{items[0].marker if items else '- '}{line}\n" for line in lines)
    if items:
        old = [(item.start, item.start) for item in items] + fillers(text, *span)
        return replace_lines(text, old, block)
    if section:
        return with_first_lines(text, section, block)
    return add_block(text, ORPHAN_WATCH, block.rstrip()) if may_add else text
