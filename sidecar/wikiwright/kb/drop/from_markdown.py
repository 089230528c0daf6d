"""Somebody else's Markdown, whose front matter may be YAML or JSON, and may be broken."""

from typing import Any

import frontmatter
from frontmatter.default_handlers import JSONHandler, YAMLHandler

from wikiwright.kb.drop.document import Document
from wikiwright.markdown.frontmatter import as_strings, find_frontmatter
from wikiwright.markdown.lines import BOM, with_newline
from wikiwright.markdown.yaml_tree import YamlError, parse_yaml

_KEPT = "Its properties could not be read, and are kept as text at the top."


class _Yaml12(YAMLHandler):
    """The stock handler reads YAML 1.1, where the title `No` is false and `12:30` is 750."""

    def load(self, fm: str, **_: object) -> dict[str, Any]:
        root = parse_yaml(fm)
        if root and root.kind != "mapping":
            raise ValueError("not properties")
        # A title such as 1.10 or 007 is meant as it is written.
        pairs = root.pairs() if root else ()
        return {k.text: v.text if v.kind == "scalar" and v.value() else v.value() for k, v in pairs}


def read_markdown(text: str) -> Document:
    text = with_newline(text.removeprefix(BOM), "\n")
    bounds, properties, body = find_frontmatter(text), {}, text
    try:
        if bounds:
            # Only the block: `parse` would also trim the body, and with it a first code line.
            properties = frontmatter.parse(text[: bounds.body_start], handler=_Yaml12())[0]
            body = text[bounds.body_start :]
        elif JSONHandler().detect(text):
            properties, rest = frontmatter.parse(text, handler=JSONHandler())
            body = rest or text
    except (YamlError, ValueError, RecursionError):
        if bounds:
            block = "".join(f"    {line}\n" for line in text[: bounds.body_start].splitlines())
            return Document(block + text[bounds.body_start :], "note", warnings=(_KEPT,))
    return _document(properties, body)


def _document(properties: dict[str, Any], body: str) -> Document:
    def values(*keys: str) -> list[str]:
        return [value for key in keys for value in as_strings(properties.get(key))]

    url = next((v for v in values("source", "url") if v.startswith(("http://", "https://"))), "")
    title, tags = " ".join(values("title")), tuple(values("tags", "keywords"))
    return Document(body, "article" if url else "note", title, tags, url)
