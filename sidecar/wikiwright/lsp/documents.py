"""Open documents and file events."""

from lsprotocol import types

from wikiwright.lsp.base import Server
from wikiwright.lsp.workspace import OpenNote
from wikiwright.markdown.lines import LineTable


def register(server: Server) -> None:
    def take(uri: str, version: int, path: str, text: str) -> None:
        live = server.live
        live.workspace.documents[path] = OpenNote(uri, version)
        effect = live.workspace.edit(path, text)
        live.publisher.publish(path, always=True)
        live.publisher.follow(effect)

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        document = params.text_document
        if path := server.live.document_path(document.uri):
            take(document.uri, document.version, path, document.text)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        document = params.text_document
        if path := server.live.document_path(document.uri):
            text = server.live.vault.buffers.get(path, "")
            for change in params.content_changes:
                text = _changed(text, change)
            take(document.uri, document.version, path, text)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def did_save(params: types.DidSaveTextDocumentParams) -> None:
        if path := server.live.path_of(params.text_document.uri):
            server.live.files_changed([path])
            server.live.workspace.unsaved()

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        live = server.live
        path = live.path_of(params.text_document.uri)
        if path and live.workspace.documents.pop(path, None):
            live.publisher.follow(live.workspace.edit(path, None))
            live.publisher.clear(path, params.text_document.uri)

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def did_change_files(params: types.DidChangeWatchedFilesParams) -> None:
        paths = (server.live.path_of(change.uri) for change in params.changes)
        server.live.files_changed(filter(None, paths))


def _changed(text: str, change: types.TextDocumentContentChangeEvent) -> str:
    """Whole texts are asked for, but a client that sends ranges is understood too."""
    if isinstance(change, types.TextDocumentContentChangeWholeDocument):
        return change.text
    lines, (start, end) = LineTable(text), (change.range.start, change.range.end)
    before = text[: lines.offset(start.line, start.character)]
    return before + change.text + text[lines.offset(end.line, end.character) :]
