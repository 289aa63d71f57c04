"""Writes the protocol's types for the player, from those in svmviz/player/protocol.py.

python -m tools.protocol_types
"""

import json
from typing import get_args

from msgspec import inspect

from svmviz.player import protocol
from svmviz.player.files import STATIC

FILE = STATIC / "protocol.d.ts"
HEAD = "// Written by `python -m tools.protocol_types`, from player/protocol.py.\n"
_PLAIN = {
    inspect.AnyType: "unknown",
    inspect.NoneType: "null",
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BytesType: "string",  # in base64
}


def _written(kind: inspect.Type) -> str:
    match kind:
        case inspect.StructType():
            return kind.cls.__name__
        case inspect.UnionType():
            return " | ".join(map(_written, kind.types))
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, kind.values))
        case inspect.ListType():
            return f"Array<{_written(kind.item_type)}>"
        case inspect.TupleType():
            return f"[{', '.join(map(_written, kind.item_types))}]"
        case inspect.DictType():
            return f"Record<string, {_written(kind.value_type)}>"
    return _PLAIN[type(kind)]


def _interface(message: type[protocol.Message]) -> str:
    kind = inspect.type_info(message)
    assert isinstance(kind, inspect.StructType)
    # Python fills in what the player leaves out, but sends every field itself.
    is_from_player = bool(kind.tag) or message is protocol.Request
    fields = [f"  {kind.tag_field}: {json.dumps(kind.tag)};"] if kind.tag else []
    for field in kind.fields:
        optional = "?" * (is_from_player and not field.required)
        fields.append(f"  {field.encode_name}{optional}: {_written(field.type)};")
    return "\n".join([f"export interface {message.__name__} {{", *fields, "}"])


def types() -> str:
    messages = [*protocol.Message.__subclasses__(), *get_args(protocol.Edit)]
    parts = [_interface(each) for each in messages if not each.__name__.startswith("_")]
    for name in ("Edit", "Value"):
        parts.append(
            f"export type {name} = {_written(inspect.type_info(getattr(protocol, name)))};"
        )
    return "\n".join([HEAD, "\n\n".join(parts), ""])


if __name__ == "__main__":
    FILE.write_text(types(), encoding="utf-8", newline="\n")
