"""Accepts or rejects one node that an agent sent, and cleans its text."""

import re

import msgspec
from msgspec.structs import replace

from wikiwright.errors import RefusedError
from wikiwright.markdown.appending import closed, split_marker
from wikiwright.markdown.lines import with_newline
from wikiwright.memory import salience
from wikiwright.memory.naming import bare_title, file_names, kebab
from wikiwright.memory.nodes import FOLDERS, SentNode, as_list
from wikiwright.memory.secrets import find_secret

MAX_NODES = 200
MAX_TITLE = 200
MAX_CHARACTERS = 50_000
MAX_LINES = 1_000

_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufeff\ue000\ue001]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def screen(sent: object) -> SentNode:
    """Raises RefusedError with what the agent should do differently."""
    try:
        node = msgspec.convert(_cleaned(msgspec.to_builtins(sent)), SentNode, strict=False)
    except msgspec.ValidationError as error:
        fault = str(error).replace("`$.", "`")
        fault = "It is not a node" if find_secret(fault) else fault[:MAX_TITLE]
        advice = f"A node has a type ({', '.join(FOLDERS)}), a title and a body."
        raise RefusedError("bad-node", f"{fault}. {advice}") from None
    words = map(as_list, (node.tags, node.links, node.applies_to, node.merge_into))
    text = "\n".join([node.title, node.body, *node.fields().values(), *map("\n".join, words)])
    if len(text) > MAX_CHARACTERS or len(node.title) > MAX_TITLE or text.count("\n") > MAX_LINES:
        limits = f"{MAX_TITLE} characters of title, {MAX_CHARACTERS:,} in all, {MAX_LINES:,} lines"
        raise RefusedError("too-large", f"It is past the limit of {limits}. Keep to the essence.")
    if kind := find_secret(text):
        message = f"It holds what looks like a secret ({kind}). Say where that is kept instead."
        raise RefusedError("secret", message)
    node = replace(node, title=" ".join(node.title.split()), body=_tidy_body(node))
    if not kebab(bare_title(node.title)) or not file_names(node.title, node.type):
        raise RefusedError(
            "bad-node", "Its title gives no file name. Name the topic in a few words."
        )
    if not any(map(str.isalnum, node.body)):
        raise RefusedError("empty", "Its body is empty. Say what was learned, or leave it out.")
    if salience.is_bare_inventory(node):
        raise RefusedError("salience", salience.RULE)
    return node


def shown_title(sent: object) -> str:
    """What to call a rejected node, without repeating a secret."""
    title = sent.get("title") if isinstance(sent, dict) else getattr(sent, "title", None)
    title = str(_cleaned(title))[: 2 * MAX_TITLE] if isinstance(title, str) else ""
    return "(title withheld)" if find_secret(title) else title[:MAX_TITLE]


def _cleaned(value: object) -> object:
    if isinstance(value, str):
        return _UNWRITABLE.sub("", _TERMINAL_COLOUR.sub("", with_newline(value, "\n")))
    if isinstance(value, list | tuple):
        return [_cleaned(item) for item in value]
    if isinstance(value, dict):
        return {_cleaned(key): _cleaned(item) for key, item in value.items()}
    return value


def _tidy_body(node: SentNode) -> str:
    body = node.body.strip("\n").rstrip()
    first, _, rest = body.partition("\n")
    marker, heading = split_marker(first)
    if marker == "#" and kebab(heading) == kebab(node.title):
        body = rest.lstrip("\n")
    if (whole := closed(body)) is None:
        raise RefusedError("bad-node", "Its body leaves a code block or a comment open. Close it.")
    return whole
