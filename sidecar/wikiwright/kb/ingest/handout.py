"""What an agent needs in order to read a source itself."""

from wikiwright.errors import RefusedError
from wikiwright.kb.ingest.by_model import pages_named, source_parts
from wikiwright.kb.ingest.page_names import PageNames
from wikiwright.kb.ingest.request import NamedPage, SourcePart
from wikiwright.vault.vault import Vault
from wikiwright.wiki.raw import find_raw, read_raw
from wikiwright.wiki.wiki import Wiki

_PART_CHARACTERS = 24_000
_PAGES = 30


def source_part(vault: Vault, name: str, part: int) -> SourcePart:
    """Only of a source that awaits ingest: the others are behind the gate that `ask` keeps."""
    path = find_raw(vault, name)
    source = read_raw(path, vault.read(path))
    if source.status != "pending":
        raise RefusedError("not-pending", f"{path} is not pending, so it is not handed out.")
    parts = source_parts(source.text, _PART_CHARACTERS) or [""]
    if not 1 <= part <= len(parts):
        raise RefusedError("bad-part", f"{path} has the parts 1 to {len(parts)}.")
    pages = pages_named(parts[part - 1], PageNames(Wiki(vault)))[:_PAGES]
    named = [NamedPage(page.path, page.title) for page in pages]
    return SourcePart(path, source.title, part, len(parts), parts[part - 1], named)
