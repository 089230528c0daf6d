"""The knowledge base's log."""

import re
from collections.abc import Mapping

from wikiwright.kb.pages import today
from wikiwright.markdown.frontmatter import body_start
from wikiwright.markdown.lines import line_end, next_line
from wikiwright.markdown.literal import inline_text
from wikiwright.markdown.sections import read_sections
from wikiwright.markdown.splice import insert_lines
from wikiwright.vault.layout import Layout
from wikiwright.vault.plan import Draft

NEW_LOG = "# Knowledge Base Log\n"
_DATE = re.compile(r"\[?(\d{4}-\d\d-\d\d)")


def add_log_entry(
    draft: Draft, layout: Layout, operation: str, subject: str, fields: Mapping[str, str]
) -> None:
    """Newest first, directly below the H1, unless this log plainly runs oldest first."""
    text = draft.read(layout.log) if draft.exists(layout.log) else NEW_LOG
    entry = f"## [{today()}] {operation} | {inline_text(subject)}\n"
    entry += "".join(f"- **{name}:** {inline_text(value)}\n" for name, value in fields.items())
    sections = read_sections(text)
    dates = [found[1] for s in sections if (found := _DATE.match(s.heading.text))]
    title = next((section for section in sections if section.heading.level == 1), None)
    if dates and dates[0] < dates[-1] and dates == sorted(dates):
        offset = next_line(text, len(text.rstrip()))
    else:
        offset = title.body_start if title else body_start(text)
    draft.write(layout.log, insert_block(text, offset, entry, spaced=bool(title or dates)))


def insert_block(text: str, offset: int, block: str, *, spaced: bool) -> str:
    """Insert lines with a blank line after them, and before them too if `spaced`."""
    is_followed = bool(text[offset : line_end(text, offset)].strip())
    before = "\n" if spaced and text[:offset].strip("\ufeff") else ""
    return insert_lines(text, offset, before + block + ("\n" if is_followed else ""))
