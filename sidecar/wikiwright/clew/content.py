"""What a note's text gives its topic: a description, resources, tags and a clean body.

These run on every note, so they use a few passes of patterns and stop at the first paragraph that
will do. `markdown.prose` reads a whole note line by line, which costs more than the scan itself.
"""

import re

from wikiwright.clew.package import DESCRIPTION_LENGTH
from wikiwright.markdown.outline import read_outline
from wikiwright.markdown.prose import plain_text

MEANINGFUL_LETTERS = 20
_WEAK_LETTERS = 8
_PARAGRAPH_REACH = 2000

_CODE_SPAN = r"``[^\n]{1,500}?``|`[^`\n]++`"
_COMMENT = r"%%[^%]*+(?:%(?!%)[^%]*+)*+(?:%%|\Z)|<!--[^>]*+(?:(?<!--)>[^>]*+)*+(?:>|\Z)"
_COMMENT_OUTSIDE_CODE = re.compile(rf"({_CODE_SPAN})|{_COMMENT}")
_INDENTED_BLOCK = re.compile(r"\n(?:[ \t>]*+|#[^\n]*+)\n(?:> ?)*+(?: {4}| {0,3}\t)")
_LINE_END = r"[^\n]*+(?:\n|\Z)"
_STARTS_BLOCK = r"[ \t]*+(?:\#{1,6}(?!\S)|[-+*][ \t]|\d{1,9}[.)][ \t]|[>|]|[-=*_ ]++(?![^\n]))"
_BLOCK = re.compile(
    rf"""\s*+(?: \#{{1,6}}(?!\S){_LINE_END}
               | [^\n]++\n(?:=++|-++)[ \t]*+(?![^\n])
               | (?P<other>(?={_STARTS_BLOCK}){_LINE_END})
               | (?P<paragraph>{_LINE_END}(?:(?!{_STARTS_BLOCK})(?=[ \t]*+\S){_LINE_END})*+) )""",
    re.VERBOSE,
)
_LEAD = re.compile(r"^[ \t>]*+(?:\[![^\n]*+|(?:[-+*]|\d{1,9}[.)])[ \t]++(?:\[.\] )?)?")
_DESTINATION = r"\((?:[^()\n]++|\([^()\n]*+\))*+\)"
_LABEL = r"(?:[^\[\]\n]++|\[[^\[\]\n]*+\])*+"
_NOT_PROSE = re.compile(
    rf"""\[(?:\[[^\[\]\n]*+\]\]|{_LABEL}\]{_DESTINATION})(?:[ \t]*+::[ \t]*+[\w-]++)?
       | <[^<>]*+> | https?://\S++ | \#[\w/-]++ | \^[\w-]++""",
    re.VERBOSE,
)
_MARKER = re.compile(r"(\]\]|\))[ \t]*+::[ \t]*+[^\W\d_][\w-]*+")
_FIELD_LINE = re.compile(r"^(?:[\w -]{1,40}+::|\[\^?[^\[\]\n]++\]:)[^\n]*+", re.MULTILINE)
_FORM = re.compile(r"(?:[\w *-]{1,30}+:[ *][^\n]*+\n){2}")
_ASCII_NON_LETTERS = bytes(code for code in range(128) if not chr(code).isalpha())
_LETTER = re.compile(r"[^\W\d_]|[\u0900-\u0eff]")
_WIDE = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")

_URL_IN_BRACKETS = r"https?://(?:[^\s()<>]++|\([^\s()<>]*+\))++"
_RESOURCE = re.compile(
    rf"""\[(?:(?<!!\[)({_LABEL})\]\(<?({_URL_IN_BRACKETS})|{_LABEL}\]\(<?[^\s)]*+)
       | {_CODE_SPAN}
       | h(?<!src=["']h)(ttps?://(?:[^\s<>()\[\]"`|\u3000-\u303f\uff00-\uff20]++|\([^\s()<>]*+\))++)""",
    re.VERBOSE,
)
_MARKUP = re.compile(r"[*_`<\[\\~=]")
_TAG = re.compile(r"\#(?<!\S\#)(\d*+[^\W\d][\w/-]*+)")
_CODE_OR_LINK = re.compile(rf"{_CODE_SPAN}|\[\[[^\[\]\n]*+\]\]")
_TAGS_PROPERTY = re.compile(r"\n[Tt]ags?:([^\n]*+(?:\n(?:[ \t-][^\n]*+|(?=\n)))*+)")
_TAG_IN_PROPERTY = re.compile(r"""\s\#\s[^\n]*+|\#?([^\s,\[\]"'\#-][^\s,\[\]"']*+)""")


def visible_text(flat_body: str) -> str:
    """The body without blocks of code and math, and without comments."""
    if _may_have_code(flat_body):
        pieces, done = [], 0
        for region in read_outline(flat_body, 0).hidden:
            pieces.append(flat_body[done : max(region.start, done)])
            done = max(region.end, done)
        flat_body = "".join(pieces) + flat_body[done:]
    return _without_comments(flat_body)


def _may_have_code(text: str) -> bool:
    # A search for one character is many times faster than for several, so it comes first.
    if ("`" in text and "```" in text) or ("~" in text and "~~~" in text):
        return True
    is_indented = ("\t" in text or "    " in text) and _INDENTED_BLOCK.search("\n\n" + text)
    return bool(is_indented) or ("$" in text and "$$" in text)


def _without_comments(text: str) -> str:
    """Plain splitting does it, unless a comment's sign is in a code span or is never closed."""
    ticked, pieces = text.split("`"), text.split("%%")
    code = " ".join(ticked[1::2])
    if len(pieces) % 2 == 0 or "" in ticked[1:] or "%%" in code or "<!" in code:
        return "".join(filter(None, _COMMENT_OUTSIDE_CODE.split(text)))
    first, *opened = "".join(pieces[::2]).split("<!--")
    return first + "".join([piece.partition("-->")[2] for piece in opened])


def count_letters(text: str) -> int:
    """Letters in any script. One that stands for a syllable or a word counts as three."""
    if text.isascii():
        return len(text.encode().translate(None, _ASCII_NON_LETTERS))
    return len(_LETTER.findall(text)) + 2 * len(_WIDE.findall(text))


def describe(visible: str) -> tuple[str, int]:
    """The first meaningful paragraph, and the note's own letters, counted until it is found."""
    best, best_rank, total = "", (False, False), 0
    for paragraph, other in (
        block.group("paragraph", "other") for block in _BLOCK.finditer(visible)
    ):
        if not (paragraph or other):
            continue
        block = (
            paragraph[:_PARAGRAPH_REACH] if paragraph else _LEAD.sub("", other[:_PARAGRAPH_REACH])
        )
        if "::" in block or "]:" in block:
            block = _FIELD_LINE.sub("", block)
        letters = count_letters(_NOT_PROSE.sub("", block))
        total += letters
        if letters < _WEAK_LETTERS or block.startswith("|") or _FORM.match(block):
            continue
        rank = (letters >= MEANINGFUL_LETTERS, bool(paragraph))
        if not best or rank > best_rank:
            best, best_rank = block, rank
        if all(rank):
            break
    return as_description(best), total


def _plain(markdown: str) -> str:
    if "::" in markdown:
        markdown = _MARKER.sub(r"\1", markdown)
    is_plain = not _MARKUP.search(markdown) and "^" not in markdown
    return " ".join(markdown.split()) if is_plain else plain_text(markdown.strip())


def as_description(markdown: str) -> str:
    text = _plain(markdown)
    if len(text) <= DESCRIPTION_LENGTH:
        return text
    cut = text[: DESCRIPTION_LENGTH - 1]
    at_word = cut.rpartition(" ")[0]
    return (at_word if len(at_word) > DESCRIPTION_LENGTH - 40 else cut).rstrip(" ,;:") + "…"


def read_resources(visible: str) -> dict[str, str]:
    """Each web address once, with its label. Pictures and addresses in code are no resources."""
    resources: dict[str, str] = {}
    for label, url, bare in _RESOURCE.findall(visible) if "://" in visible else ():
        if bare:
            url = "h" + bare.rstrip(".,;:!?*_~'")
        if url and (label or url not in resources) and resources.get(url, url) == url:
            resources[url] = (_plain(label) if _MARKUP.search(label) else label.strip()) or url
    return resources


def read_tags(flat_properties: str, visible: str) -> list[str]:
    """Read by pattern, so that they survive properties that are not valid YAML."""
    tags = [
        tag
        for value in _TAGS_PROPERTY.findall(flat_properties)
        for tag in _TAG_IN_PROPERTY.findall(value)
        if tag not in ("", "null", "~")
    ]
    if _TAG.search(visible):
        tags += _TAG.findall(_CODE_OR_LINK.sub("·", visible))
    return list(dict.fromkeys(tags))


def clean_body(body: str) -> str:
    """For an artifact: all that a reader sees, code included, and none of the private comments."""
    body = body.replace("\r\n", "\n").replace("\r", "\n")
    pieces, done = [], 0
    code = [region for region in read_outline(body, 0).hidden if region.kind != "comment"]
    # Code is masked, so that a comment can hold code and code can hold a comment's signs.
    for region in code:
        start = max(region.start, done)
        pieces += [body[done:start], "x" * (region.end - start)]
        done = max(region.end, done)
    masked, pieces, done = "".join(pieces) + body[done:], [], 0
    for found in _COMMENT_OUTSIDE_CODE.finditer(masked):
        if not found[1]:
            pieces.append(body[done : found.start()])
            done = found.end()
    return ("".join(pieces) + body[done:]).strip()
