"""A note's outline, and the search for notes and headings by name."""

from collections.abc import Iterator
from itertools import islice

from lsprotocol import types

from wikiwright.api.problems import text_of
from wikiwright.links.navigation import Target
from wikiwright.lsp import convert
from wikiwright.lsp.base import Server
from wikiwright.lsp.convert import Json
from wikiwright.lsp.live import Live
from wikiwright.lsp.navigation import location
from wikiwright.markdown.lines import LineTable
from wikiwright.markdown.sections import read_sections
from wikiwright.text.names import fold
from wikiwright.vault.paths import is_note, stem_of

_MAX_SYMBOLS = 200


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    def document_symbols(params: types.DocumentSymbolParams) -> list[Json]:
        path = server.live.document_path(params.text_document.uri)
        return _outline(text_of(server.live.vault, path)) if path and is_note(path) else []

    @server.feature(types.WORKSPACE_SYMBOL)
    async def workspace_symbols(params: types.WorkspaceSymbolParams) -> list[Json]:
        live = server.live
        await live.indexed.wait()
        return [
            {
                "name": name,
                "kind": (types.SymbolKind.String if target.anchor else types.SymbolKind.File).value,
                "containerName": target.path,
                "location": location(live, target),
            }
            for name, target in islice(_matching(live, fold(params.query).split()), _MAX_SYMBOLS)
        ]


def _outline(text: str) -> list[Json]:
    lines, top = LineTable(text), list[Json]()
    parents: list[tuple[int, list[Json]]] = [(0, top)]
    for heading, _, end in read_sections(text):
        while parents[-1][0] >= heading.level:
            parents.pop()
        children: list[Json] = []
        parents[-1][1].append(
            {
                "name": heading.text or "#" * heading.level,
                "kind": types.SymbolKind.String.value,
                "range": convert.span(lines, heading.start, end),
                "selectionRange": convert.span(lines, heading.start, heading.end),
                "children": children,
            }
        )
        parents.append((heading.level, children))
    return top


def _matching(live: Live, words: list[str]) -> Iterator[tuple[str, Target]]:
    """Notes by any of their names first, then headings."""
    first, index = words[0] if words else "", live.vault.index
    for name, path, alias in live.workspace.catalogue():
        if first in name and is_note(path) and all(word in name for word in words):
            yield alias or stem_of(path), Target(path)
    for path in index.notes():
        for heading in index.facts(path).headings:
            name = fold(heading.text)
            if name and first in name and all(word in name for word in words):
                yield heading.text, Target(path, heading)
