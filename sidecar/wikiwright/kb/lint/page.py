"""A note as the rules see it: its properties, and where to point at them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING, cast

from wikiwright.kb.pages import CONTRADICTION_FLAG, DEMOTED_FLAG
from wikiwright.markdown.frontmatter import (
    FrontmatterError,
    as_flag,
    as_strings,
    find_frontmatter,
    read_properties,
)
from wikiwright.markdown.lines import BOM, flatten, line_end
from wikiwright.markdown.simple_yaml import read_simple
from wikiwright.vault.config import Severity
from wikiwright.vault.findings import Finding
from wikiwright.vault.layout import PAGE_FOLDERS, Layout

if TYPE_CHECKING:
    from wikiwright.markdown.yaml_tree import Value

SUMMARY_TYPE = "source-summary"
MIRROR = "source_summaries"
REQUIRED_KEYS = ("title", "type", "tags", "created", "updated", "confidence", "sources")
_KEYS_READ = {*REQUIRED_KEYS, MIRROR, CONTRADICTION_FLAG, DEMOTED_FLAG, "status", "unread"}
_DATE = re.compile(r"(\d{4}-\d\d-\d\d)(?:[T ]\d\d:\d\d.*)?")
_AMENDMENT = re.compile(r"^ {0,3}>[ \t]*(?:\*\*|__)Amendment[ \t]*(?:--|[–—]).*", re.MULTILINE)


class Page:
    def __init__(self, path: str, text: str) -> None:
        self.path, self.text = path, text
        self.fault = ""
        """Why the properties cannot be read."""
        self.properties: Mapping[str, Value] = {}
        self._bounds = bounds = find_frontmatter(text)
        if bounds is None:
            return
        simple = read_simple(text[bounds.start : bounds.end], _KEYS_READ)
        try:
            self.properties = cast("dict[str, Value]", simple or read_properties(text))
        except FrontmatterError as error:
            self.fault = str(error)

    def strings(self, key: str) -> list[str]:
        value = self.properties.get(key)
        return [value] if value and isinstance(value, str) else as_strings(value)

    def word(self, key: str) -> str:
        """A property that holds one word, however it is capitalised."""
        return ", ".join(self.strings(key)).strip().lower()

    def flag(self, key: str) -> bool:
        return as_flag(self.properties.get(key))

    def is_pending(self) -> bool:
        return self.word("status") == "pending"

    def date(self, key: str) -> date | None:
        """Obsidian's date-and-time properties count too."""
        if found := _DATE.fullmatch(", ".join(self.strings(key)).strip()):
            with suppress(ValueError):
                return date.fromisoformat(found[1])
        return None

    def amendment(self) -> re.Match[str] | None:
        return _AMENDMENT.search(flatten(self.text)) if "Amendment" in self.text else None

    def finding(
        self, code: str, key: str, message: str, target: str = "", severity: Severity = "warning"
    ) -> Finding:
        """Placed on `target` within the property, else on its line, else on the first line."""
        start = int(self.text.startswith(BOM))
        if self._bounds and key:
            named = re.compile(rf"""(?<=[\r\n])["']?{key}["']?[ \t]*:""")
            if found := named.search(self.text, self._bounds.start, self._bounds.end):
                start = found.start()
                value = self.text.find(target, found.end(), self._bounds.end) if target else -1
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
    folder, is_below, _ = path[len(layout.wiki) :].lstrip("/").partition("/")
    return folder if is_below else ""
