"""Writes `shared-schema/<area>.json` from the operations' Python types; `--check` only compares."""

import inspect
import json
import re
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

import msgspec

from wikiwright.api import operations
from wikiwright.api.discovery import modules_of

FOLDER = Path(__file__).parents[1] / "shared-schema" / "operations"


def area_schema(module: ModuleType) -> str:
    listed = module.OPERATIONS
    types = [kind for operation in listed for kind in (operation.params, operation.result)]
    references, definitions = msgspec.json.schema_components(types)
    properties = {
        operation.name: _closed({"params": params, "result": result})
        | {"description": inspect.getdoc(operation.run), "x-effect": operation.effect}
        for operation, params, result in zip(listed, references[::2], references[1::2], strict=True)
    }
    returned = _object_types(references[1::2], definitions)
    _add_input_forms(_object_types(references[::2], definitions), returned, definitions)
    for name in returned:
        # A result always carries every field, also those that have a default in Python.
        definitions[name]["required"] = list(definitions[name].get("properties", ()))
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Operations",
        **_closed(properties),
        "$defs": definitions,
    }
    return json.dumps(schema, indent=2, ensure_ascii=False) + "\n"


def _closed(properties: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _add_input_forms(given: set[str], returned: set[str], definitions: dict[str, Any]) -> None:
    """Give parameters their own copy of a type that results share, with its defaults optional."""
    shared = given & returned

    def as_input(name: str) -> Any:
        text = json.dumps(definitions[name])
        for other in shared:
            text = text.replace(f'"#/$defs/{other}"', f'"#/$defs/{other}Input"')
        return json.loads(text)

    for name in sorted(given):
        own = f"{name}Input" if name in shared else name
        definitions[own] = as_input(name) | ({"title": own} if name in shared else {})


def _object_types(roots: object, definitions: dict[str, Any]) -> set[str]:
    found: set[str] = set()
    pending = [roots]
    while pending:
        names = set(re.findall(r'"#/\$defs/([^"]+)"', json.dumps(pending.pop()))) - found
        found |= names
        pending += [definitions[name] for name in names]
    return {name for name in found if definitions[name].get("type") == "object"}


def main() -> int:
    modules = modules_of(operations)
    wanted = {
        f"{module.__name__.rpartition('.')[2]}.json": area_schema(module) for module in modules
    }
    present = {file.name: file.read_text("utf-8") for file in FOLDER.glob("*.json")}
    drifted = sorted(name for name in wanted | present if wanted.get(name) != present.get(name))
    if "--check" in sys.argv:
        for name in drifted:
            print(f"shared-schema/operations/{name} is out of date. Run npm run schema.")
        return int(bool(drifted))
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name in drifted:
        if name in wanted:
            (FOLDER / name).write_text(wanted[name], "utf-8", newline="\n")
        else:
            (FOLDER / name).unlink()
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
