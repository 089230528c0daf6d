"""A note of a wiki: a content page, a summary or a raw source."""

import re

from wikiwright.markdown.frontmatter import FrontmatterError
from wikiwright.markdown.labels import titled_quote
from wikiwright.markdown.lines import BOM, line_end
from wikiwright.markdown.note import Note
from wikiwright.vault.config import Severity
from wikiwright.vault.findings import Finding
from wikiwright.vault.layout import PAGE_FOLDERS, Layout
from wikiwright.wiki.pages import properties_of

SUMMARY_TYPE = "source-summary"
MIRROR = "source_summaries"
REQUIRED_KEYS = ("title", "type", "tags", "created", "updated", "confidence", "sources")
AMENDMENT = re.compile(titled_quote("Amendment"), re.MULTILINE)


class Page(Note):
    def is_pending(self) -> bool:
        return self.word("status") == "pending"

    def require_properties(self) -> None:
        """Refuse the page, by name, if its properties cannot be read."""
        if self.fault:
            with properties_of(self.path):
                raise FrontmatterError(self.fault)

    def amendment(self) -> re.Match[str] | None:
        return AMENDMENT.search(self.flat) if "Amendment" in self.text else None

    def finding(
        self, code: str, key: str, message: str, target: str = "", severity: Severity = "warning"
    ) -> Finding:
        """Placed on `target` within the property, else on its line, else on the first line."""
        start = int(self.text.startswith(BOM))
        if key:
            named = re.compile(rf"""(?<=[\r\n])["']?{key}["']?[ \t]*:""")
            if found := named.search(self.text, 0, self.body_start):
                start = found.start()
                value = self.text.find(target, found.end(), self.body_start) if target else -1
                if value >= 0:
                    return Finding(code, value, value + len(target), message, target, severity)
        return Finding(code, start, line_end(self.text, start), message, target, severity)


def folder_type(layout: Layout, path: str) -> str:
    """The type that belongs in the page's folder. Empty for a folder of the wiki's own."""
    if layout.is_summary(path):
        return SUMMARY_TYPE
    folder = wiki_folder(layout, path).lower()
    return next((kind for kind, name in PAGE_FOLDERS.items() if name == folder), "")


def wiki_folder(layout: Layout, path: str) -> str:
    folder, is_below, _ = path[len(layout.wiki_of(path)) :].lstrip("/").partition("/")
    return folder if is_below else ""
