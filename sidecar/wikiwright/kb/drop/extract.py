"""Tells what kind of file some bytes are, and hands them to its reader."""

import codecs
import re
from contextlib import suppress

from wikiwright.kb.drop.document import SOURCE_BYTES, Document, not_dropped, too_large
from wikiwright.kb.drop.from_markdown import read_markdown
from wikiwright.progress import Progress

_HTML_START = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype html|html)", re.I)
_DECLARED = re.compile(rb"""<meta[^>]{0,200}?charset=["']?([\w-]+)""", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_OTHER_FORMATS = (".docx", ".doc", ".odt", ".rtf", ".epub", ".pptx", ".xlsx", ".canvas", ".svg")


def extract(
    data: bytes, name: str, progress: Progress, *, media_type: str = "", charset: str | None = None
) -> Document:
    if len(data) > SOURCE_BYTES:
        raise too_large(name)
    ending = "" if media_type else name.lower()
    if data[:1024].lstrip().startswith(b"%PDF-") or ending.endswith(".pdf"):
        from wikiwright.kb.drop.from_pdf import read_pdf

        return read_pdf(data, name, progress)
    text = _decode(data, charset)
    if text is None or _CONTROL.search(text) or ending.endswith(_OTHER_FORMATS):
        why = "is not text, Markdown, HTML or a PDF. Export it as one of these and drop that."
        raise not_dropped("unsupported", name, why)
    is_html = "html" in media_type or ending.endswith((".html", ".htm", ".xhtml"))
    if is_html or (not ending.endswith(".md") and _HTML_START.match(text[:2048])):
        from wikiwright.kb.drop.from_html import read_html

        return read_html(text, name)
    return read_markdown(_COLOUR_CODE.sub("", text))


def _decode(data: bytes, charset: str | None) -> str | None:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    declared = _DECLARED.search(data[:4096])
    for encoding in ("utf-8-sig", charset or (declared[1].decode() if declared else "")):
        # As browsers do: what calls itself Latin-1 is Windows-1252.
        is_latin = encoding.lower() in ("iso-8859-1", "latin1")
        with suppress(UnicodeError, LookupError):
            return data.decode("cp1252" if is_latin else encoding)
    # Western text has few bytes above ASCII, too few for a guess to beat the usual encoding.
    sample = data[:65536]
    if sum(byte > 127 for byte in sample) < len(sample) / 5:
        return data.decode("cp1252", "replace")
    from charset_normalizer import from_bytes

    guess = from_bytes(data).best()
    return str(guess) if guess else None
