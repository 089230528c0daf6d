"""Adds an entry under a page's `## Contradictions`."""

from wikiwright.errors import RefusedError
from wikiwright.markdown.appending import add_above
from wikiwright.markdown.lines import with_newline
from wikiwright.markdown.literal import code_span, inline_text
from wikiwright.markdown.prose import plain_text
from wikiwright.markdown.sections import Section, heading_for_link, heading_key, read_sections
from wikiwright.wiki.entries import Entry, Side, contradiction_sections
from wikiwright.wiki.pages import today

_DESCRIPTOR_LENGTH = 80


def with_entry(text: str, summary: str, existing: Side, new: Side) -> str:
    """The page with one more open entry. Its properties stay as they are."""
    block = (
        f"### [{today()}] {short_descriptor(summary)}\n"
        "- **Status:** open\n"
        f"- **Summary:** {inline_text(summary)}\n"
        f"- **Existing claim:** {side_text(existing, 'sources')}\n"
        f"- **New claim:** {side_text(new, 'source')}"
    )
    return _inserted(text, block)


def with_written_entry(text: str, entry: Entry) -> str:
    """With an entry or a callout of another page, as it stands there."""
    block = with_newline(entry.text, "\n").rstrip()
    return add_above(text, len(text), block) if entry.is_callout else _inserted(text, block)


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
        return add_above(text, present[-1].end, block)
    return add_above(text, _place_of_section(text, sections), f"## Contradictions\n\n{block}")


def _place_of_section(text: str, sections: list[Section]) -> int:
    """After Counterarguments / Gaps, else before See Also, else last."""
    named = [(heading_key(s.heading.text), s) for s in sections if s.heading.level == 2]
    after = (section.end for key, section in named if key.startswith("counterarguments"))
    before = (section.heading.start for key, section in named if key == "see also")
    return next(after, next(before, len(text)))
