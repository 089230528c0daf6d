"""What a note's text gives its topic. Cached, because every answer in a dialogue audits again."""

import re
from collections.abc import Sequence

from msgspec import Struct

from wikiwright import device
from wikiwright.clew.package import DESCRIPTION_LENGTH
from wikiwright.errors import UnreadableError
from wikiwright.markdown import skim
from wikiwright.markdown.facts import NoteFacts
from wikiwright.markdown.frontmatter import body_start
from wikiwright.markdown.lines import flatten
from wikiwright.markdown.scan import scan_note
from wikiwright.progress import Progress
from wikiwright.vault.cache import code_version, read_stored, write_stored
from wikiwright.vault.reading import decode, read_bytes
from wikiwright.vault.scanning import UNTRUSTED, Stamp, stamp_of, trusted_stamp
from wikiwright.vault.vault import Vault
from wikiwright.vault.workers import map_paths

MEANINGFUL_LETTERS = 20
_WEAK_LETTERS = 8
_PARAGRAPH_REACH = 2000
_REPORT_EVERY = 500
# Reading this few notes afresh costs less than loading or rewriting a large vault's cache.
_FEW = 200

_MARKER_SIGN = re.compile(r":(?::|(?<=[\])]:)\w)")
_FORM = re.compile(r"[\w *-]{1,30}+:[ *][^\n]*+\n[\w *-]{1,30}+:[ *]")
_ASCII_NON_LETTERS = bytes(code for code in range(128) if not chr(code).isalpha())
_LETTER = re.compile(r"[^\W\d_]|[\u0900-\u0eff]")
_WIDE = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")


class NoteContent(Struct, array_like=True, gc=False):
    """Small enough to come back from a worker process."""

    path: str = ""
    start: int = 0
    end: int = 0
    """`start` to `end` is the body."""
    description: str = ""
    letters: int = 0
    resources: dict[str, str] = {}
    tags: list[str] = []
    may_have_markers: bool = False
    facts: NoteFacts = NoteFacts()
    stamp: Stamp = UNTRUSTED


def read_contents(vault: Vault, paths: Sequence[str], progress: Progress) -> list[NoteContent]:
    root, file = str(vault.root), device.cache_folder(vault.root) / "clew.cache"
    code = code_version("clew/content", "markdown") if vault.cached and len(paths) > _FEW else ""
    stored = read_stored(file, dict[str, list[NoteContent]]) if code else None
    known = {content.path: content for content in (stored or {}).get(code, ())}
    stale = [p for p in paths if p not in known or known[p].stamp != stamp_of(f"{root}/{p}")]
    for done, content in enumerate(map_paths(root, stale, _read_file, NoteContent)):
        if done % _REPORT_EVERY == 0:
            progress.report("Reading notes", done, len(stale))
        known[content.path] = content
    if code and len(stale) > _FEW:
        write_stored(file, {code: [c for path, c in known.items() if path in vault.index.files]})
    buffers = vault.buffers
    return [_read_note(path, buffers[path]) if path in buffers else known[path] for path in paths]


def _read_file(root: str, path: str) -> NoteContent:
    stamp = trusted_stamp(file := f"{root}/{path}")
    try:
        return _read_note(path, decode(read_bytes(file, path), path), stamp)
    except UnreadableError as error:
        return NoteContent(path, facts=NoteFacts(unreadable=error.reason))


def _read_note(path: str, text: str, stamp: Stamp = UNTRUSTED) -> NoteContent:
    content = content_of(text, body_start(text))
    content.path, content.facts, content.stamp = path, scan_note(text), stamp
    return content


def content_of(text: str, start: int) -> NoteContent:
    """`start` is where the body begins."""
    properties, visible = flatten(text[:start]), skim.visible_text(flatten(text[start:]))
    has_sign = "mapmind_" in properties or _MARKER_SIGN.search(text) is not None
    links, tags = skim.web_links(visible), skim.tags_in(properties, visible)
    return NoteContent("", start, len(text), *_describe(visible), links, tags, has_sign)


def count_letters(text: str) -> int:
    """Letters in any script. One that stands for a syllable or a word counts as three."""
    if text.isascii():
        return len(text.encode().translate(None, _ASCII_NON_LETTERS))
    return len(_LETTER.findall(text)) + 2 * len(_WIDE.findall(text))


def _describe(visible: str) -> tuple[str, int]:
    """The first meaningful paragraph, and the note's own letters, counted until it is found."""
    best, best_rank, total = "", (False, False), 0
    for block in skim.blocks_of(visible):
        lines = [*map(count_letters, skim.own_words(block[:_PARAGRAPH_REACH]).split("\n"))]
        total += sum(lines)
        if max(lines) < _WEAK_LETTERS and sum(lines) < MEANINGFUL_LETTERS:
            continue
        for kind, text in skim.passages_of(block):
            letters = count_letters(skim.own_words(text[:_PARAGRAPH_REACH]))
            rank = (letters >= MEANINGFUL_LETTERS, kind == "paragraph")
            is_prose = kind != "row" and text[0] != "|" and not _FORM.match(text)
            if is_prose and letters >= _WEAK_LETTERS and (not best or rank > best_rank):
                best, best_rank = text, rank
        if all(best_rank):
            break
    return as_description(best), total


def as_description(markdown: str) -> str:
    text = skim.as_plain(markdown[:_PARAGRAPH_REACH])
    if len(text) <= DESCRIPTION_LENGTH:
        return text
    cut = text[: DESCRIPTION_LENGTH - 1]
    at_word = cut.rpartition(" ")[0]
    return (at_word if len(at_word) > DESCRIPTION_LENGTH - 40 else cut).rstrip(" ,;:") + "…"
