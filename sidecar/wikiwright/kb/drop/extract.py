"""Tells what kind of file some bytes are, and hands them to its reader."""

import re

from wikiwright.kb.drop.document import SOURCE_BYTES, Document, not_dropped, too_large, unsupported
from wikiwright.kb.drop.from_markdown import read_markdown
from wikiwright.progress import Progress

_HTML_START = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype html|html)", re.I)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")
_COLOUR_CODE = re.compile(rb"\x1b\[[\d;]*m")
_OTHER_FORMATS = (".doc", ".odt", ".rtf", ".pptx", ".xlsx", ".canvas", ".svg")
_LEAST_CONFIDENCE = 0.07
"""Paragraphs that were read rightly scored above 0.15, and lines read wrongly below this."""


def extract(
    data: bytes, name: str, progress: Progress, *, media_type: str = "", encoding: str = ""
) -> Document:
    """`encoding` is that of a text file, where it is known."""
    if len(data) > SOURCE_BYTES:
        raise too_large(name)
    ending = "" if media_type else name.lower()
    if data[:1024].lstrip().startswith(b"%PDF-") or ending.endswith(".pdf"):
        from wikiwright.kb.drop.from_pdf import read_pdf

        return read_pdf(data, name, progress)
    if ending.endswith(_OTHER_FORMATS):
        raise unsupported(name)
    if data.startswith(b"PK\x03\x04") or ending.endswith((".docx", ".epub")):
        from wikiwright.kb.drop.from_archive import read_archive

        return read_archive(data, name, progress)
    text, guessed = _decode(_COLOUR_CODE.sub(b"", data), name, encoding)
    if _CONTROL.search(text):
        raise unsupported(name)
    is_html = "html" in media_type or ending.endswith((".html", ".htm", ".xhtml"))
    if is_html or (not ending.endswith(".md") and _HTML_START.match(text[:2048])):
        from wikiwright.kb.drop.from_html import read_html

        document = read_html(text, name)
    else:
        document = read_markdown(text)
    warning = f"It was read as {guessed}, which is a guess. Check its accented letters."
    warnings = (*document.warnings, warning) if guessed else document.warnings
    return document._replace(warnings=warnings, guessed_encoding=guessed)


def _decode(data: bytes, name: str, encoding: str) -> tuple[str, str]:
    """The text, and its encoding where that is a guess."""
    is_named, say_it = bool(encoding), "Name its encoding, or save it as UTF-8."
    if not encoding:
        import chardet

        # The two that are left out hide other scripts in ASCII, which plain text can look like.
        found = chardet.detect(
            data, max_bytes=len(data) + 1, prefer_superset=True, exclude_encodings=("hz", "utf-7")
        )
        if found["encoding"] is None:
            raise unsupported(name)
        if found["confidence"] < _LEAST_CONFIDENCE:
            why = f"has an encoding that cannot be told. {say_it}"
            raise not_dropped("bad-encoding", name, why)
        encoding = found["encoding"]
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        why = f"cannot be read: {encoding} is no encoding. Try a name such as cp1250 or shift_jis."
        raise not_dropped("bad-encoding", name, why) from None
    except UnicodeError:
        raise not_dropped("bad-encoding", name, f"is not in {encoding}. {say_it}") from None
    return text, "" if is_named or text.isascii() or "utf" in encoding.lower() else encoding
