"""Finding a knowledge base's content pages, and editing them with errors that name the file."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from itertools import chain

from wikiwright.errors import RefusedError
from wikiwright.markdown.frontmatter import FrontmatterError, body_start
from wikiwright.text.names import fold, slug_key
from wikiwright.vault.layout import DEFAULT_ROOT, PAGE_FOLDERS, PLAIN, Layout
from wikiwright.vault.lookup import name_key
from wikiwright.vault.paths import without_md
from wikiwright.vault.vault import Vault
from wikiwright.vault.walk import walk

LINT = "wikiwright kb lint"
CONFIDENCES = ("low", "medium", "high")
CONTRADICTION_FLAG = "has_contradiction"
DEMOTED_FLAG = "has_demoted_or_debunk_claim"
INDEX_ASIDES = ("orphan watch", "recent activity")
"""The sections of an index in which a mention is no listing."""
DATE_KEYS = ("updated", "modified", "last_updated", "last_verified", "date", "created")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def today() -> str:
    return date.today().isoformat()


def page_key(path: str) -> str:
    """Equal for a page's path and for an entry's target that means it."""
    return slug_key(name_key(path))


def page_date(
    vault: Vault, path: str, properties: Mapping[str, object], keys: Sequence[str] = DATE_KEYS
) -> str:
    """By the first of these properties that holds a date, else by the file."""
    for key in keys:
        if found := _DATE.search(str(properties.get(key))):
            return found[0]
    try:
        return date.fromtimestamp(vault.locate(path).stat().st_mtime).isoformat()
    except (OSError, ValueError, OverflowError):
        return ""


def require_layout(vault: Vault) -> Layout:
    if vault.layout is None:
        message = (
            f"{vault.root} has no knowledge base: neither knowledge-base/ nor wiki/ is there. "
            "Name another vault with --vault, or run wikiwright kb init."
        )
        raise RefusedError("no-knowledge-base", message)
    return vault.layout


def layout_of(vault: Vault) -> Layout:
    return vault.layout or PLAIN


def keeps_flags(vault: Vault, page: str, text: str) -> bool:
    """Whether the page follows the specified schema, with its flags, and not another wiki's."""
    layout, properties = layout_of(vault), text[: body_start(text)]
    if vault.layout is None or not layout.is_content(page):
        return False
    if CONTRADICTION_FLAG in properties or "source_summaries" in properties:
        return True
    return _is_as_specified(vault)


def _is_as_specified(vault: Vault) -> bool:
    layout = vault.layout
    return layout is not None and (layout.root == DEFAULT_ROOT or vault.exists(layout.source_index))


def content_pages(vault: Vault) -> list[str]:
    """Concepts, then entities, then comparisons, then any other folder. Opens no file."""
    layout = vault.layout
    if layout is None:
        return []
    usual = [f"{layout.wiki}/{folder}/" for folder in PAGE_FOLDERS.values()]

    def rank(path: str) -> tuple[int, str]:
        return next((n for n, f in enumerate(usual) if path.startswith(f)), len(usual)), path

    return sorted(filter(layout.is_content, walk(str(vault.root), layout.wiki).files), key=rank)


def all_pages(vault: Vault) -> list[str]:
    """The content pages, then the vault's other notes, without raw sources, indexes and the log.

    Other wikis note contradictions on their summaries too, so there these count.
    """
    layout = layout_of(vault)
    is_closed = layout.is_gated if _is_as_specified(vault) else layout.is_raw
    others = (
        path
        for path in walk(str(vault.root)).files
        if PLAIN.is_content(path)
        and not (is_closed(path) or path in (layout.index, layout.log))
        and not vault.is_ignored(path)
    )
    return list(dict.fromkeys([*content_pages(vault), *sorted(others)]))


def find_page(vault: Vault, slug: str) -> str:
    """A page by its file name, or by its path in the vault or in the knowledge base."""
    name = slug.replace("\\", "/").strip().removeprefix("[[").removesuffix("]]")
    if ".." in name.split("/") or os.path.isabs(name):
        name = vault.path_of(name)
    pages, path = all_pages(vault), without_md(name.removeprefix("./")) + ".md"
    keys = () if "/" in name else (name_key(name), name_key("-".join(name.split())))
    whole = (page for page in pages if page == (path if "/" in name else name))
    ending = (page for page in pages if f"/{page}".endswith(f"/{path}"))
    alike = (p for p in pages if name_key(p) in keys or fold(f"/{p}").endswith(fold(f"/{path}")))
    page = next(chain(whole, ending, alike), None)
    if page is None:
        raise RefusedError("no-page", f"No page found for slug '{slug}'.")
    return page


@contextmanager
def properties_of(path: str) -> Iterator[None]:
    """Turns a fault in a file's properties into a refusal that names the file."""
    try:
        yield
    except FrontmatterError as error:
        message = f"{path}: {error}. Nothing was written; correct the file and try again."
        raise RefusedError("bad-frontmatter", message) from error
