"""Code actions. An edit goes to the editor's buffer; a fix that writes other files is a plan."""

from typing import Any

from lsprotocol import types

from wikiwright.api.problems import fixes_between
from wikiwright.api.table import all_operations
from wikiwright.lsp import convert
from wikiwright.lsp.base import Server
from wikiwright.lsp.convert import Json
from wikiwright.lsp.requests import run_operation
from wikiwright.markdown.lines import LineTable
from wikiwright.vault.findings import Finding, Fix
from wikiwright.vault.vault import Vault

APPLY_FIX = "wikiwright.applyFix"
FIX_ALL = "source.fixAll.wikiwright"


def register(server: Server) -> None:
    options = types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix, FIX_ALL])

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, options)
    async def code_actions(params: types.CodeActionParams) -> list[Json]:
        live, uri = server.live, params.text_document.uri
        await live.indexed.wait()
        cursor = server.cursor(uri, params.range.start)
        if cursor is None:
            return []
        path, lines, start = cursor
        only = [getattr(kind, "value", kind) for kind in params.context.only or ["quickfix"]]
        actions = _fix_all(live.vault, path, uri) if any(map(FIX_ALL.startswith, only)) else []
        if "quickfix" in only:
            end = convert.offset(lines, params.range.end)
            for finding, fixes in fixes_between(live.vault, path, start, end):
                actions += [_action(live.vault, path, uri, lines, finding, fix) for fix in fixes]
        return actions

    @server.command(APPLY_FIX)
    async def apply_fix(place: dict) -> Any:  # type: ignore[type-arg]
        operations, live = all_operations(), server.live
        # On the buffers: the link may be typed and not yet saved.
        outcome = await run_operation(live, operations["fixOne"], place, on_buffers=True)
        plan = outcome["plan"] and {"plan": outcome["plan"]["id"]}
        return plan and await run_operation(live, operations["apply"], plan, on_buffers=False)


def _action(
    vault: Vault, path: str, uri: str, lines: LineTable, finding: Finding, fix: Fix
) -> Json:
    action: Json = {
        "title": fix.title,
        "kind": "quickfix",
        "diagnostics": [convert.diagnostic(finding, lines, vault.config)],
        "isPreferred": fix.certain,
    }
    if not fix.files:
        return action | {"edit": {"changes": {uri: convert.text_edits(lines.text, fix.splices)}}}
    line, column = lines.position(finding.start)
    place = {"path": path, "line": line + 1, "column": column + 1, "title": fix.title}
    return action | {"command": {"title": fix.title, "command": APPLY_FIX, "arguments": [place]}}


def _fix_all(vault: Vault, path: str, uri: str) -> list[Json]:
    from wikiwright.links.fixes import LinkFixer

    text = vault.read(path)
    fixes = LinkFixer(vault).certain_fixes(path, text) if vault.is_reported(path) else ()
    splices = {splice for _, fix in fixes for splice in fix.splices}
    edit = {"changes": {uri: convert.text_edits(text, list(splices))}}
    title = "Fix all certain links in this note"
    return [{"title": title, "kind": FIX_ALL, "edit": edit}] if splices else []
