"""Adds an entry under a page's `## Contradictions`. Ingest and `kb flag` both write through it."""

from wikiwright.errors import RefusedError
from wikiwright.markdown.frontmatter import as_flag, read_properties
from wikiwright.markdown.frontmatter_edit import set_property
from wikiwright.markdown.lines import with_newline
from wikiwright.markdown.literal import code_span, inline_text
from wikiwright.markdown.prose import plain_text
from wikiwright.markdown.sections import Section, heading_for_link, heading_key, read_sections
from wikiwright.markdown.splice import after_last_text, insert_block
from wikiwright.wiki.entries import Entry, Side, contradiction_sections, open_entries
from wikiwright.wiki.pages import CONTRADICTION_FLAG, today

_DESCRIPTOR_LENGTH = 80


def with_entry(text: str, summary: str, existing: Side, new: Side, *, flagged: bool = True) -> str:
    """The page with one more open entry and `has_contradiction: true`.

    A source is a path in the knowledge base, or a `[[link]]` to another page. `sources` and
    `updated` stay as they are. If the same two claims are open already, nothing is added.
    `flagged` is False in a wiki that has no such key. Raises FrontmatterError.
    """
    before = open_entries(text)
    claims = inline_text(existing.claim), inline_text(new.claim)
    if all((entry.existing.claim, entry.new.claim) != claims for entry in before):
        block = (
            f"### [{today()}] {short_descriptor(summary)}\n"
            "- **Status:** open\n"
            f"- **Summary:** {inline_text(summary)}\n"
            f"- **Existing claim:** {side_text(existing, 'sources')}\n"
            f"- **New claim:** {side_text(new, 'source')}\n"
        )
        text = _inserted(text, block)
        if len(open_entries(text)) != len(before) + 1:
            raise unclosed_region()
    if not flagged or as_flag(read_properties(text).get(CONTRADICTION_FLAG)):
        return text
    return set_property(text, CONTRADICTION_FLAG, True)


def with_written_entry(text: str, entry: Entry) -> str:
    """With an entry or a callout of another page, as it stands there."""
    block = with_newline(entry.text, "\n").rstrip() + "\n"
    end = after_last_text(text)
    return (
        insert_block(text, end, block, spaced=True) if entry.is_callout else _inserted(text, block)
    )


def unclosed_region() -> RefusedError:
    message = "The page ends inside a code block or comment, which would hide the entry. Close it."
    return RefusedError("unclosed-block", message)


def short_descriptor(text: str) -> str:
    words = heading_for_link(plain_text(text)).rstrip(".")
    if len(words) > _DESCRIPTOR_LENGTH:
        words = words[:_DESCRIPTOR_LENGTH].rsplit(" ", 1)[0] + "…"
    return inline_text(words)


def side_text(side: Side, label: str) -> str:
    named = ", ".join(s if s.startswith("[[") else code_span(s) for s in side.sources)
    return f"{inline_text(side.claim)} -- {label}: {named or 'none'}"


def _inserted(text: str, block: str) -> str:
    sections = read_sections(text)
    if present := contradiction_sections(sections):
        end = present[-1].end
    else:
        block, end = "## Contradictions\n\n" + block, _place_of_section(text, sections)
    offset = after_last_text(text, end) if text[:end].strip("\ufeff \r\n") else end
    return insert_block(text, offset, block, spaced=True)


def _place_of_section(text: str, sections: list[Section]) -> int:
    """After Counterarguments / Gaps, else before See Also, else last."""
    named = [(heading_key(s.heading.text), s) for s in sections if s.heading.level == 2]
    after = (section.end for key, section in named if key.startswith("counterarguments"))
    before = (section.heading.start for key, section in named if key == "see also")
    return next(after, next(before, len(text)))
