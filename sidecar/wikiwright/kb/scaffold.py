"""Starting a knowledge base."""

import posixpath

from msgspec import Struct

from wikiwright.vault.layout import DEFAULT_ROOT, PAGE_FOLDERS
from wikiwright.vault.layout_detection import layout_at
from wikiwright.vault.plan import Draft, Proposal
from wikiwright.vault.vault import Vault
from wikiwright.wiki.index import NEW_INDEX
from wikiwright.wiki.log import add_log_entry
from wikiwright.wiki.pages import content_pages
from wikiwright.wiki.raw import RAW_FOLDERS, url_ledger
from wikiwright.wiki.source_index import NEW_SOURCE_INDEX


class InitReport(Struct, frozen=True):
    root: str
    """The knowledge base's folder; empty for the vault's root."""
    created: list[str]


def plan_scaffold(vault: Vault) -> Proposal[InitReport]:
    """Create what is missing. A wiki that has pages has its own conventions, and is left alone."""
    layout = vault.layout or layout_at(vault.root, DEFAULT_ROOT, vault.config.knowledge_base)
    draft = Draft(vault)
    if not content_pages(vault):
        files = {layout.index: NEW_INDEX, layout.source_index: NEW_SOURCE_INDEX}
        files[url_ledger(layout)] = ""
        folders = [posixpath.join(layout.raw, folder) for folder in RAW_FOLDERS.values()]
        folders += [posixpath.join(layout.wiki, folder) for folder in PAGE_FOLDERS.values()]
        # A plan is made of files, and Git and sync clients drop a folder that has none.
        missing = (f for f in (*folders, layout.sources) if not vault.locate(f).is_dir())
        files |= {f"{folder}/.gitkeep": "" for folder in missing}
        for path, text in files.items():
            if not draft.exists(path):
                draft.create(path, text)
        if not draft.exists(layout.log):
            add_log_entry(draft, layout, "init", "Knowledge base started", {})
    plan = draft.plan("Start a knowledge base")
    return Proposal(plan=plan, report=InitReport(layout.root, plan.paths()))
