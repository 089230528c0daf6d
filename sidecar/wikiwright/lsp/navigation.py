"""Hover, definition and references."""

from contextlib import suppress

from lsprotocol import types

from wikiwright.api.problems import text_of
from wikiwright.errors import WikiwrightError
from wikiwright.links.navigation import (
    Target,
    excerpt,
    link_at,
    references,
    subject_of,
    target_at,
)
from wikiwright.lsp import convert
from wikiwright.lsp.base import Server
from wikiwright.lsp.claim_hover import claim_hover
from wikiwright.lsp.convert import Json
from wikiwright.lsp.live import Live
from wikiwright.markdown.facts import Link
from wikiwright.markdown.lines import LineTable


def register(server: Server) -> None:
    def linked(uri: str, position: types.Position) -> tuple[Link, Target] | None:
        cursor, vault = server.cursor(uri, position), server.live.vault
        link = cursor and link_at(vault, cursor[0], cursor[2])
        target = cursor and link and subject_of(vault, link, cursor[0])
        return (link, target) if link and target else None

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> Json | None:
        found = linked(params.text_document.uri, params.position)
        if found is None:
            cursor = server.cursor(params.text_document.uri, params.position)
            return await claim_hover(server.live, *cursor) if cursor else None
        (link, target), preview = found, ""
        with suppress(WikiwrightError):
            preview = excerpt(server.live.vault, target)
        value = f"`` {target.path} ``\n\n{preview}".rstrip()
        return {"contents": {"kind": "markdown", "value": value}, "range": convert.link_span(link)}

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    def definition(params: types.DefinitionParams) -> Json | None:
        found = linked(params.text_document.uri, params.position)
        return location(server.live, found[1]) if found else None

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
