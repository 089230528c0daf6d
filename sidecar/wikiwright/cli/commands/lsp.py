"""Serve the Language Server Protocol on stdio."""

import gc

from wikiwright.cli.command import Call, Command


def main(arguments: list[str]) -> int:
    command = Command(__name__)
    command.add_argument("--stdio", action="store_true", help="the only transport; editors pass it")
    return command.run(arguments, _serve)


def _serve(call: Call) -> int:
    # Importing the protocol's types makes many objects and no garbage.
    gc.disable()
    from wikiwright.lsp.server import serve

    gc.freeze()
    gc.set_threshold(5_000, 5, 5)
    gc.enable()
    return serve(call.options.vault)
