"""The text layer of a PDF, with its printed lines joined into paragraphs again."""

import io
import logging
import re
from collections import Counter

from pypdf import PdfReader

from wikiwright.errors import WikiwrightError
from wikiwright.kb.drop.document import Document, OutOfReachError, not_dropped, too_large
from wikiwright.limits import NOTE_BYTES
from wikiwright.markdown.literal import quoted
from wikiwright.progress import Progress

_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\0": ""})
_TOOL_TITLE = re.compile(r"untitled|^microsoft |^unknown$|\.(?:docx?|dvi|tex|pdf|indd)$", re.I)
_PAGE_NUMBER = re.compile(r"(?:page )?\W*\d{1,4}(?: ?(?:/|of) ?\d{1,4})?\W*", re.IGNORECASE)
_BULLET = re.compile(r"[•▪◦‣–*-]\s+")
_ENDS_SENTENCE = re.compile(r"""[.!?:。！？]["'”’)]*$""")
_BROKEN = re.compile(r"(?<![\w-])([\w-]*\w%?)([-‐–\xad])$")
_COMPOUND = re.compile(r"\w+(?:-\w+)*")
_SCAN_LETTERS = 40
"""A scanned page may still carry a stamp or a page number as text."""


def read_pdf(data: bytes, name: str, progress: Progress) -> Document:
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        title, pages = _read(PdfReader(io.BytesIO(data)), name, progress)
    except WikiwrightError:
        raise
    except Exception as error:  # A damaged file fails in whichever part of the parser meets it.
        why = f"cannot be read as a PDF ({str(error)[:100]}). Export or download it again."
        raise not_dropped("bad-pdf", name, why) from None
    if not any(pages):
        why = "has no text: it looks like a scanned PDF. Run OCR on it and drop the result."
        raise OutOfReachError("scanned-pdf", name, why)
    empty = pages.count([])
    warning = f"{empty} of its {len(pages)} pages have no text; they may be scans, which need OCR."
    paragraphs = _paragraphs(_without_margins(pages))
    if not title and len(paragraphs) > 1 and _is_heading(paragraphs[0]):
        title = paragraphs[0]
    body = "\n\n".join(_as_markdown(p, is_alone=len(paragraphs) == 1) for p in paragraphs)
    return Document(body, "paper", title, warnings=(warning,) if empty else ())


def _as_markdown(paragraph: str, *, is_alone: bool) -> str:
    if paragraph.startswith("- "):
        return f"- {quoted(paragraph[2:])}"
    return "## " * (_is_heading(paragraph) and not is_alone) + quoted(paragraph)


def _read(reader: PdfReader, name: str, progress: Progress) -> tuple[str, list[list[str]]]:
    if reader.is_encrypted and not reader.decrypt(""):
        why = "is locked with a password. Save a copy without one and drop that."
        raise OutOfReachError("locked-pdf", name, why)
    pages, size = [], 0
    for number, page in enumerate(reader.pages):
        progress.report("Reading pages", number, len(reader.pages))
        text = page.extract_text().translate(_LIGATURES).encode(errors="ignore").decode()
        if (size := size + len(text)) > NOTE_BYTES:
            raise too_large(f"The text of {name}", NOTE_BYTES)
        letters = sum(map(str.isalpha, text))
        is_blank = not letters or (letters < _SCAN_LETTERS and len(page.images) > 0)
        pages.append([] if is_blank else [" ".join(x.split()) for x in text.strip().splitlines()])
    title = str(reader.metadata.title or "").strip() if reader.metadata else ""
    return "" if _TOOL_TITLE.search(title) else title, pages


def _without_margins(pages: list[list[str]]) -> list[str]:
    """The lines, without page numbers and the headers and footers that most pages repeat."""

    def shape(line: str) -> str:
        return re.sub(r"^\d+|\d+$", "0", line)

    edges = Counter(shape(line) for page in pages for line in {*page[:1], *page[-1:]})
    running = {line for line, count in edges.items() if count >= max(3, len(pages) / 2)}
    return [
        line
        for page in pages
        for at, line in enumerate(page)
        if 0 < at < len(page) - 1
        or len(page) < 3
        or not (shape(line) in running or (_PAGE_NUMBER.fullmatch(line) and line[-1] != "."))
    ]


def _paragraphs(lines: list[str]) -> list[str]:
    """A line that stops well short of the margin ends its paragraph."""
    full = sorted(map(len, lines))[len(lines) * 9 // 10] if lines else 0
    paragraphs: list[list[str]] = []
    previous, words = "", Counter(_COMPOUND.findall(" ".join(lines).lower()))
    for line in lines:
        is_short = len(previous) < full * (0.85 if _ENDS_SENTENCE.search(previous) else 0.6)
        goes_on = previous and (not is_short or line[:1].islower() or _BROKEN.search(previous))
        if bullet := _BULLET.match(line):
            paragraphs.append(["- " + line[bullet.end() :]])
        elif line and goes_on and (broken := _BROKEN.search(previous)):
            joint = _joint(broken[1], broken[2], line, words)
            paragraphs[-1][-1] = paragraphs[-1][-1][:-1] + joint
            paragraphs[-1].append(line)
        elif line and goes_on:
            paragraphs[-1].append(" " + line)
        elif line:
            paragraphs.append([line])
        previous = line
    return ["".join(parts) for parts in paragraphs]


def _joint(before: str, dash: str, line: str, words: Counter[str]) -> str:
    """What stays of a dash at a line's end. The document's own spelling decides where it can."""
    after = next(iter(_COMPOUND.findall(line)), "")
    if dash == "\xad" or words[(before + after).lower()] > words[f"{before}-{after}".lower()]:
        return "" if before[-1].isalpha() else dash
    if after in ("and", "or", "und", "oder"):
        return dash + " "  # two- and three-bedroom
    is_one_word = dash != "–" and before.isalpha() and after.isalpha() and after.islower()
    # Each half was counted once, here.
    are_words = min(words[before.lower()], words[after]) > 1 and min(len(before), len(after)) > 2
    is_compound = words[f"{before}-{after}".lower()] or before[1:].isupper() or are_words
    return "" if is_one_word and not is_compound else dash


def _is_heading(paragraph: str) -> bool:
    is_titled = re.match(r"(?:[\d.]+ )?[^\W\d_][^\d:]*(?<![.,;!。])$", paragraph) is not None
    return is_titled and len(paragraph) < 70 and len(paragraph.split()) <= 8
