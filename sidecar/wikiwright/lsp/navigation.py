"""Hover, definition and references."""

from contextlib import suppress

from lsprotocol import types

from wikiwright.api.problems import text_of
from wikiwright.errors import WikiwrightError
from wikiwright.links.navigation import Target, excerpt, link_at, references, target_at
from wikiwright.lsp import convert
from wikiwright.lsp.base import Server
from wikiwright.lsp.claim_hover import claim_hover
from wikiwright.lsp.convert import Json
from wikiwright.lsp.live import Live
from wikiwright.markdown.lines import LineTable


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> Json | None:
        cursor, vault = server.cursor(params.text_document.uri, params.position), server.live.vault
        if cursor is None:
            return None
        (path, lines, offset), preview = cursor, ""
        link, target = link_at(vault, path, offset), target_at(vault, path, offset)
        if not link or not target:
            return await claim_hover(server.live, path, lines, offset)
        with suppress(WikiwrightError):
            preview = excerpt(vault, target)
        value = f"`` {target.path} ``\n\n{preview}".rstrip()
        return {"contents": {"kind": "markdown", "value": value}, "range": convert.link_span(link)}

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    def definition(params: types.DefinitionParams) -> Json | None:
        cursor, vault = server.cursor(params.text_document.uri, params.position), server.live.vault
        if cursor is None or not link_at(vault, cursor[0], cursor[2]):
            return None
        target = target_at(vault, cursor[0], cursor[2])
        return location(server.live, target) if target else None

    @server.feature(types.TEXT_DOCUMENT_REFERENCES)
    async def find_references(params: types.ReferenceParams) -> list[Json]:
        live = server.live
        await live.indexed.wait()
        cursor = server.cursor(params.text_document.uri, params.position)
        target = cursor and target_at(live.vault, cursor[0], cursor[2])
        if not target:
            return []
        found = [
            {"uri": live.uris.uri(source), "range": convert.link_span(link)}
            for source, link in references(live.vault, target)
        ]
        return [location(live, target), *found] if params.context.include_declaration else found


def location(live: Live, target: Target) -> Json:
    anchor = target.anchor
    lines = LineTable(text_of(live.vault, target.path) if anchor else "")
    start, end = (anchor.start, anchor.end) if anchor else (0, 0)
    return {"uri": live.uris.uri(target.path), "range": convert.span(lines, start, end)}
