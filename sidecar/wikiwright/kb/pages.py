"""Finding a knowledge base's content pages, and editing them with errors that name the file."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from wikiwright.errors import RefusedError
from wikiwright.markdown.frontmatter import FrontmatterError
from wikiwright.vault.layout import PAGE_FOLDERS, Layout
from wikiwright.vault.lookup import name_key
from wikiwright.vault.paths import without_md
from wikiwright.vault.vault import Vault
from wikiwright.vault.walk import walk

LINT = "wikiwright kb lint"


def today() -> str:
    return date.today().isoformat()


def require_layout(vault: Vault) -> Layout:
    if vault.layout is None:
        message = (
            f"{vault.root} has no knowledge base: neither knowledge-base/ nor wiki/ is there. "
            "Name another vault with --vault, or run wikiwright kb init."
        )
        raise RefusedError("no-knowledge-base", message)
    return vault.layout


def content_pages(vault: Vault) -> list[str]:
    """Concepts, then entities, then comparisons, then any other folder. Opens no file."""
    layout = vault.layout
    if layout is None:
        return []
    usual = [f"{layout.wiki}/{folder}/" for folder in PAGE_FOLDERS.values()]

    def rank(path: str) -> tuple[int, str]:
        return next((n for n, f in enumerate(usual) if path.startswith(f)), len(usual)), path

    return sorted(filter(layout.is_content, walk(str(vault.root), layout.wiki).files), key=rank)


def find_page(vault: Vault, slug: str) -> str:
    """A page by its file name, or by its path in the vault or in the knowledge base."""
    pages, wanted = content_pages(vault), "/" + without_md(slug.replace("\\", "/").strip()) + ".md"
    if ".." in wanted.split("/"):
        vault.locate(slug)
    exact = (page for page in pages if ("/" + page).endswith(wanted))
    alike = (page for page in pages if "/" not in slug and name_key(page) == name_key(slug))
    page = slug if slug in pages else next(exact, None) or next(alike, None)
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
