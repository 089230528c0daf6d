"""The article on a web page, without its menus and footers."""

import re
import warnings

from wikiwright.kb.drop.document import SAVE_IT, Document, OutOfReachError, not_dropped, too_large
from wikiwright.limits import NOTE_BYTES

with warnings.catch_warnings():
    # It imports SOCKS support for downloads of its own, which are not used.
    warnings.filterwarnings("ignore", "SOCKS support")
    import trafilatura

_WALL = re.compile(
    r"\b(?:(?:log|sign) ?-?in|subscribe) (?:is )?(?:to (?:continue|read|view|see|access)|required)"
    r"|\b(?:must|need to|please) (?:be )?(?:log|sign)(?:ged|ed)? ?-?in\b",
    re.IGNORECASE,
)
_SIGN_IN_TITLE = re.compile(r"\W*(?:log|sign) ?-?(?:in|on)\b", re.IGNORECASE)
_CHALLENGE = re.compile(
    r"enable javascript|checking your browser|verify you are (?:a )?human", re.I
)
_SHORT_CHARACTERS = 600
"""A page with more text than this is an article, even if it also has a box to sign in."""


def read_html(html: str, name: str) -> Document:
    if len(html) > NOTE_BYTES:
        raise too_large(name, NOTE_BYTES)
    if not re.search(r"<html", html[:4096], re.IGNORECASE):
        html = f"<html><body>{html}</body></html>"
    tree = trafilatura.load_html(html)
    if tree is None:
        raise not_dropped("no-text", name, "has no text.")
    asks_password = any(field.get("type", "").lower() == "password" for field in tree.iter("input"))
    title = " ".join((trafilatura.extract_metadata(tree, extensive=False).title or "").split())
    body = trafilatura.extract(html, output_format="markdown", include_comments=False) or ""
    if len(body) < _SHORT_CHARACTERS:
        has_article = tree.find(".//article//p") is not None
        if (asks_password and not has_article) or _WALL.search(body) or _SIGN_IN_TITLE.match(title):
            raise OutOfReachError("needs-login", name, f"needs a login. {SAVE_IT}")
        if not body.strip() or _CHALLENGE.search(body):
            why = f"has no text of its own; it may need JavaScript. {SAVE_IT}"
            raise OutOfReachError("no-text", name, why)
    return Document(body, "article", title)
