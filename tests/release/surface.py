"""What the installed Wikiwright offers to programs, as lines that two releases can be compared by.

`python -m tests.release.surface` prints it. `a156943.json` is that output at the release.
"""

import inspect
import json
import re
import sys
from importlib import import_module
from typing import NamedTuple
from unittest.mock import patch

import msgspec

from wikiwright.api.discovery import modules_of
from wikiwright.api.table import all_operations
from wikiwright.cli import commands
from wikiwright.cli.command import Command, program_name
from wikiwright.vault.config import Config

PUBLIC_IMPORTS = {
    "wikiwright.api.operations.check": ("CheckParams", "check"),
    "wikiwright.api.session": ("Session",),
    "wikiwright.evidence": ("evidence",),
    "wikiwright.vault.vault": ("Vault",),
}


class Surface(NamedTuple):
    offers: set[str]
    """A later release may add to these, and never drop one."""
    demands: set[str]
    """What a caller must give or cope with, each as `offer: demand`. Only new offers add any."""


def surface():
    found = Surface(set(), set())
    for module in command_modules(commands):
        _command(found, module)
    for name, operation in all_operations().items():
        found.offers.add(f"operation {name} is a {operation.effect}")
        _shape(found, f"operation {name} takes ", operation.params, is_input=True)
        _shape(found, f"operation {name} gives ", operation.result, is_input=False)
    _shape(found, "settings ", Config, is_input=True)
    for module, names in PUBLIC_IMPORTS.items():
        for name in names:
            _callable(found, f"import {module}.{name}", getattr(import_module(module), name))
    return found


def command_modules(group):
    for module in modules_of(group):
        yield from command_modules(module) if hasattr(module, "__path__") else [module]


def _command(found, module):
    name = program_name(module.__name__)
    found.offers.add(name)
    if re.search("^usage: ", module.__doc__, re.MULTILINE):  # It has no parser.
        found.offers.update(f"{name} {flag}" for flag in re.findall(r"--[a-z-]+", module.__doc__))
        return
    with patch.object(Command, "run", autospec=True) as run:
        module.main([])
    actions = run.call_args.args[0]._actions
    positional = [action for action in actions if not action.option_strings]
    for action in actions:
        for flag in action.option_strings or [f"argument {positional.index(action) + 1}"]:
            counts = {None: [1], "?": [0, 1], "*": [0, 1, 2], "+": [1, 2]}
            found.offers.update(
                f"{name} {flag} with {count}" for count in counts.get(action.nargs, [action.nargs])
            )
            found.offers.add(f"{name} {flag}")
            found.offers.update(f"{name} {flag} {choice}" for choice in action.choices or ())
            if action.choices:
                found.demands.add(f"{name} {flag}: one of its choices")
            if action.required and action.nargs not in ("?", "*"):
                found.demands.add(f"{name}: {flag}")


def _shape(found, prefix, kind, *, is_input):
    schema = msgspec.json.schema(kind)

    def visit(node, path, above):
        if reference := node.get("$ref"):
            if reference not in above:
                visit(schema["$defs"][reference.rpartition("/")[2]], path, {*above, reference})
            return
        for option in node.get("anyOf", ()):
            visit(option, path, above)
        found.offers.add(path)
        found.offers.update(f"{path} = {value}" for value in node.get("enum", ()))
        if kind := node.get("type"):
            # An input may come to accept more types; an output may not come to have more.
            (found.offers if is_input else found.demands).add(f"{path}: {kind}")
        if is_input:
            found.demands.update(f"{path}: {field}" for field in node.get("required", ()))
        for field, inner in node.get("properties", {}).items():
            visit(inner, f"{path}.{field}", above)
        for inner in (node.get("items"), node.get("additionalProperties")):
            if isinstance(inner, dict):
                visit(inner, f"{path}[]", above)

    visit(schema, prefix + "$", set())


def _callable(found, name, value):
    found.offers.add(name)
    for place, (parameter, about) in enumerate(inspect.signature(value).parameters.items()):
        found.offers.add(f"{name} {parameter}=")
        if about.kind is not about.KEYWORD_ONLY:
            found.offers.add(f"{name} {parameter} at {place}")
        if about.default is about.empty:
            found.demands.add(f"{name}: {parameter}")
    for member, inner in vars(value).items() if inspect.isclass(value) else ():
        if not member.startswith("_"):
            found.offers.add(f"{name}.{member}")
            if inspect.isfunction(inner):
                _callable(found, f"{name}.{member}", inner)


if __name__ == "__main__":
    lines = {part: sorted(listed) for part, listed in surface()._asdict().items()}
    json.dump(lines, sys.stdout, indent=0)
