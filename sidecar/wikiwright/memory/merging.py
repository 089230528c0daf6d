"""Adds to an existing node, losing nothing and repeating nothing."""

from wikiwright.markdown.appending import add_block, add_sections
from wikiwright.markdown.callout_blocks import CalloutBlock, callout_blocks
from wikiwright.markdown.frontmatter import as_strings, read_properties
from wikiwright.markdown.frontmatter_edit import set_list, set_property
from wikiwright.markdown.lines import newline_at, next_line, with_newline
from wikiwright.markdown.literal import inline_text
from wikiwright.markdown.note import Note
from wikiwright.markdown.showing import block_quote
from wikiwright.memory.nodes import SentNode
from wikiwright.memory.repetition import without_repeats

RELATED = "Related"


def as_provisional(body: str) -> str:
    return block_quote(f"[!warning] Provisional\n{body}")


def merge_node(text: str, node: SentNode, body: str, origin: str) -> str:
    """`origin` names the subgraph that it was learned in, where that is not the node's own."""
    if node.provisional:
        fresh = without_repeats(body, text, *(_held(text, c) for c in _provisional_callouts(text)))
        fresh = fresh and as_provisional(fresh)
    else:
        text = _promote(text, None if node.confirms else body)
        fresh = without_repeats(body, text)
    if fresh and origin:
        text = add_block(text, f"In {inline_text(origin)}", fresh, above=RELATED)
    else:
        text = add_sections(text, fresh, above=RELATED)
    return _merge_properties(text, node)


def _provisional_callouts(text: str) -> list[CalloutBlock]:
    found = callout_blocks(Note("", text), lambda _, title: title.strip().lower() == "provisional")
    return [callout for callout in found if text.startswith("> [!", callout.start)]


def _held(text: str, callout: CalloutBlock) -> str:
    """A callout's Markdown, with its indentation."""
    lines = with_newline(text[callout.body_start : callout.end], "\n").split("\n")
    return "\n".join(line.removeprefix(">").removeprefix(" ") for line in lines).strip()


def _promote(text: str, confirmed: str | None) -> str:
    """Take what is confirmed out of the provisional callouts; with None, unwrap them all."""
    for callout in reversed(_provisional_callouts(text)):
        start, end = callout.start, callout.end
        left = held = _held(text, callout)
        if confirmed is not None:
            if (left := without_repeats(held, confirmed)) == held:
                continue
            left = left and as_provisional(left)
        if not left and not text[end : next_line(text, end)].strip():
            end = next_line(text, end)
        text = text[:start] + with_newline(left and left + "\n", newline_at(text)) + text[end:]
    return text


def _merge_properties(text: str, node: SentNode) -> str:
    present = read_properties(text)
    tags = as_strings(present.get("tags"))
    if new_tags := [tag for tag in node.tag_names() if tag.lower() not in map(str.lower, tags)]:
        text = set_list(text, "tags", [*tags, *new_tags])
    for key, value in node.fields().items():
        old = as_strings(present.get(key))
        if value in old:
            continue
        if not old or (key == "version" and len(old) == 1):
            text = set_property(text, key, value)
        if old:
            aside = f"Earlier version: {old[0]}" if key == "version" else f"Other {key}: {value}"
            if fresh := without_repeats(inline_text(aside), text):
                text = add_block(text, "", fresh)
    return text
