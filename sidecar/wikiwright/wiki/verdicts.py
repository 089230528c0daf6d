"""What a verdict is keyed by: the digest of the texts judged, so that it lapses with them."""

from collections.abc import Iterable

from wikiwright.markdown.note import Note
from wikiwright.vault.plan import digest
from wikiwright.wiki.ledger import statement_key


def conflict_id(a: str, b: str) -> str:
    return _id("c", map(statement_key, (a, b)))


def duplicate_id(a: Note, b: Note) -> str:
    return _id("d", map(body_digest, (a, b)))


def support_id(claim: str, source_digests: Iterable[str]) -> str:
    return _id("s", (statement_key(claim), *source_digests))


def body_digest(note: Note) -> str:
    """Properties and line ends aside, which differ between devices or change with no new word."""
    return digest(" ".join(note.text[note.body_start :].lstrip("\ufeff").split()))


def _id(kind: str, texts: Iterable[str]) -> str:
    return f"{kind}-{digest(chr(0).join(sorted(texts)))[:12]}"
