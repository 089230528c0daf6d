"""Lint diagnostics and their fixes, through the real language server."""

from tests.support.knowledge_base import FILES, PAGE, SOURCE_INDEX

INDEX = "knowledge-base/index.md"


def drift(client, path, expected):
    def codes(found):
        return [each["code"] for each in found if each["code"] != "kb-stale"]

    found = client.diagnostics(path, until=lambda found: codes(found) == expected)
    return [each for each in found if each["code"] != "kb-stale"]


def actions(client, path, diagnostic):
    params = {"textDocument": {"uri": client.uri(path)}, "range": diagnostic["range"]}
    return client.request("textDocument/codeAction", params | {"context": {"diagnostics": []}})


def test_a_flag_is_fixed_in_the_unsaved_buffer(make_vault, start_lsp):
    vault = make_vault(FILES)
    client = start_lsp(vault)
    client.open(PAGE)
    client.change(PAGE, "---\nnote: 😀\n" + FILES[PAGE][4:].replace(": true", ": false"))
    [diagnostic] = drift(client, PAGE, ["kb-contradiction-flag"])
    [action] = actions(client, PAGE, diagnostic)
    [edit] = action["edit"]["changes"][client.uri(PAGE)]
    assert edit["newText"] == "has_contradiction: true\n"
    assert edit["range"]["start"] == diagnostic["range"]["start"]
    assert vault.read(PAGE) == FILES[PAGE]


def test_a_page_follows_the_index_as_it_is_typed(make_vault, start_lsp):
    client = start_lsp(make_vault(FILES))
    client.open(PAGE)
    client.open(INDEX)
    client.change(INDEX, FILES[INDEX].replace("[[island-ferry]]", "island-ferry"))
    drift(client, PAGE, ["kb-not-indexed"])
    client.change(INDEX, FILES[INDEX])
    drift(client, PAGE, [])


def test_a_missing_source_index_is_made_again(make_vault, start_lsp):
    vault = make_vault({path: text for path, text in FILES.items() if path != SOURCE_INDEX})
    client = start_lsp(vault)
    client.open(INDEX)
    [diagnostic] = drift(client, INDEX, ["kb-no-source-index"])
    [action] = actions(client, INDEX, diagnostic)
    command = action["command"]
    client.request("workspace/executeCommand", {k: command[k] for k in ("command", "arguments")})
    assert "Total sources: 2 | Articles: 1 | Papers: 0 | Notes: 1" in vault.read(SOURCE_INDEX)
    drift(client, INDEX, [])
