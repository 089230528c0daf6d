"""What an agent needs in order to read a source itself."""

from wikiwright.errors import RefusedError
from wikiwright.kb.ingest.bookkeeping import require_text
from wikiwright.kb.ingest.by_model import source_parts
from wikiwright.kb.ingest.page_names import PageNames
from wikiwright.kb.ingest.request import NamedPage, SourcePart
from wikiwright.markdown.prose import plain_text
from wikiwright.vault.vault import Vault
from wikiwright.wiki.raw import find_raw, read_raw
from wikiwright.wiki.wiki import Wiki

_PART_BYTES = 20_000
_PAGES = 30


def source_part(vault: Vault, name: str, part: int) -> SourcePart:
    """Of any source: the caller answers for the gate."""
    path = find_raw(vault, name)
    source = read_raw(path, vault.read(path))
    require_text(source)
    parts = source_parts(source.text, _PART_BYTES) or [""]
    if not 1 <= part <= len(parts):
        raise RefusedError("bad-part", f"{path} has the parts 1 to {len(parts)}.")
    pages = PageNames(Wiki(vault)).most_named(plain_text(parts[part - 1]))[:_PAGES]
    named = [NamedPage(page.path, page.title) for page in pages]
    return SourcePart(path, source.title, part, len(parts), parts[part - 1], named)
