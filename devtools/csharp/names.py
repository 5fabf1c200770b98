"""How the wire's names, types and values are spelt in C#."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Literal, get_args, get_origin

from server.wire import catalogue, fields
from server.wire.codec import is_record

# Words whose capitals cannot be told from their spelling on the wire.
IRREGULAR = {
    "MAINMENU": "MainMenu",
    "SPACECENTER": "SpaceCenter",
    "TRACKSTATION": "TrackStation",
    "VAB": "VAB",
    "SPH": "SPH",
}

SIMPLE_TYPES: dict[object, str] = {
    bool: "bool",
    int: "int",
    float: "double",
    str: "string",
    fields.Long: "long",
    fields.Path: "string",
    fields.Scalar: "object",
    fields.Vector: "Vec3",
    fields.Quaternion: "Quat",
}


def pascal(name: str) -> str:
    if name in IRREGULAR:
        return IRREGULAR[name]
    is_pascal_already = name[0].isupper() and not name.isupper() and "_" not in name
    return name if is_pascal_already else "".join(word.capitalize() for word in name.split("_"))


@cache
def enums() -> dict[tuple[str, ...], str]:
    """The name of each set of words, by its words."""
    return {
        get_args(value): name
        for module in catalogue.modules()
        for name, value in vars(module).items()
        if get_origin(value) is Literal
    }


def is_enum(kind: object) -> bool:
    return get_origin(kind) is Literal


def type_name(kind: Any, document: str) -> str:
    """`document` is the type of a JSON object that is carried whole."""
    if kind == fields.Document:
        return document
    if is_record(kind):
        return str(kind.__name__)
    if is_enum(kind):
        return enums()[get_args(kind)]
    if get_origin(kind) is Sequence:
        item = get_args(kind)[0]
        return f"IReadOnlyList<{'object?' if item == fields.Scalar else type_name(item, document)}>"
    if get_origin(kind) is Mapping:
        return f"IReadOnlyDictionary<string, {type_name(get_args(kind)[1], document)}>"
    return SIMPLE_TYPES[kind]


def literal(value: object, kind: object = None) -> str:
    if is_enum(kind) and isinstance(value, str):
        return f"{enums()[get_args(kind)]}.{pascal(value)}"
    if isinstance(value, tuple):
        return f"[{', '.join(map(literal, value))}]"
    return json.dumps(value)
