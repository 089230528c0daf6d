"""JSON Schemas of an operation's types, in the form that agents read best."""

import ast
import inspect
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import Any

import msgspec

Schema = dict[str, Any]


def input_schema(kind: Any) -> Schema:
    """Self-contained, since some clients follow no `$ref`, and with each field's docstring."""
    schema = msgspec.json.schema(kind)
    definitions = schema.pop("$defs", {})
    for struct in _structs_in(msgspec.inspect.type_info(kind)):
        properties = definitions.get(struct.cls.__name__, {}).get("properties", {})
        for name, text in _field_notes(struct.cls).items():
            if name in properties:
                properties[name]["description"] = text
    inlined: Schema = _inlined(schema, definitions)
    return inlined


def output_schema(kind: Any) -> Schema:
    """With an object at its root, as the protocol requires."""
    schema = msgspec.json.schema(kind)
    if "$ref" in schema:
        root = schema["$defs"][schema.pop("$ref").rpartition("/")[2]]
        return {**root, **schema, "properties": dict(root.get("properties", {}))}
    return {"type": "object", "properties": {}}


@cache
def constants_in(kind: Any) -> set[str]:
    """The texts that the type itself prescribes, anywhere in it."""

    def found(value: Any) -> list[str]:
        if isinstance(value, dict):
            return [*value.get("enum", ()), *found(list(value.values()))]
        return [text for item in value for text in found(item)] if isinstance(value, list) else []

    return set(found(msgspec.json.schema(kind)))


def _inlined(value: Any, definitions: Schema) -> Any:
    if isinstance(value, list):
        return [_inlined(item, definitions) for item in value]
    if not isinstance(value, dict):
        return value
    if "$ref" in value:
        named = definitions[value["$ref"].rpartition("/")[2]]
        value = {k: v for k, v in {**named, **value}.items() if k not in ("$ref", "title")}
    # Some clients reject a choice of values that names no type.
    if isinstance(choices := value.get("enum"), list) and all(isinstance(c, str) for c in choices):
        value = {"type": "string", **value}
    return {key: _inlined(item, definitions) for key, item in value.items()}


def _structs_in(info: object) -> list[msgspec.inspect.StructType]:
    if isinstance(info, msgspec.inspect.StructType):
        return [info, *(inner for field in info.fields for inner in _structs_in(field.type))]
    parts = (*getattr(info, "types", ()), *(getattr(info, n, None) for n in ("item_type", "type")))
    return [struct for part in parts if part for struct in _structs_in(part)]


@cache
def _field_notes(struct: type) -> dict[str, str]:
    """Python drops the string below a field, so it is read from the source."""
    notes = {}
    for owner in reversed(struct.__mro__):
        with suppress(OSError, TypeError):  # It has no source, as `Struct` has none.
            for node in ast.parse(inspect.getsource(owner)).body:
                for pair in pairwise(getattr(node, "body", ())):
                    match pair:
                        case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                            notes[name] = " ".join(text.split())
    return notes
