"""A record of the wire as a C# record. A base class becomes a property of the same name, since C# has one base."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, get_args, get_origin

from devtools.csharp.names import is_enum, literal, pascal, type_name
from server.wire import fields
from server.wire.codec import is_record
from server.wire.command import Command, EventData, Reply
from server.wire.fields import Field
from server.wire.record import Record

ROOTS = (Record, Command, Reply, EventData)


def bases_of(record: type[Record]) -> list[type[Record]]:
    return [base for base in record.__bases__ if is_record(base) and base not in ROOTS]


def own_fields(record: type[Record]) -> list[Field]:
    return [field for name, field in record.declared.items() if name in record.__annotations__]


def written_record(record: type[Record]) -> Iterator[str]:
    """One that Core sends."""
    interface = "IEventData" if issubclass(record, EventData) else "IWireRecord"
    yield f"public sealed record {record.__name__} : {interface}"
    yield "{"
    if issubclass(record, EventData):
        yield f"    public string Type => {literal(record.type)};"
    yield from _properties(record, "JsonObject")
    yield from _writer(record)
    yield "}"


def _writer(record: type[Record]) -> Iterator[str]:
    yield "    public void WriteTo(JsonObject json)"
    yield "    {"
    yield from (f"        {base.__name__}.WriteTo(json);" for base in bases_of(record))
    yield from (f"        {_writing(field)}" for field in own_fields(record))
    yield "    }"


def read_record(record: type[Record], extra: Sequence[str], is_sent: bool = False) -> Iterator[str]:
    """One that Core receives, and checks as it reads. It may send it too."""
    yield f"public sealed record {record.__name__}{' : IWireRecord' * is_sent}"
    yield "{"
    yield from extra
    yield "    /// <summary>As it was given, for a refusal that names a field.</summary>"
    yield "    public JsonFields Source { get; init; } = new([]);"
    yield from _properties(record, "JsonFields")
    yield f"    public static {record.__name__} Read(JsonFields fields) => new()"
    yield "    {"
    yield "        Source = fields,"
    yield from (f"        {base.__name__} = {base.__name__}.Read(fields)," for base in bases_of(record))
    yield from (f"        {pascal(field.name)} = {_reading(field)}," for field in own_fields(record))
    yield "    };"
    if is_sent:
        yield from _writer(record)
    yield "}"


def _properties(record: type[Record], document: str) -> Iterator[str]:
    for base in bases_of(record):
        yield f"    public required {base.__name__} {base.__name__} {{ get; init; }}"
    for field in own_fields(record):
        kind = type_name(field.type, document) + "?" * field.is_nullable
        if field.is_required:
            yield f"    public required {kind} {pascal(field.name)} {{ get; init; }}"
        else:
            yield f"    public {kind} {pascal(field.name)} {{ get; init; }} = {literal(field.default, field.type)};"


def _writing(field: Field) -> str:
    name = pascal(field.name)
    if field.is_inline:
        return f"{name}?.WriteTo(json);"
    value = _as_json(name, field.type, "?." if field.is_nullable else ".")
    assignment = f"json[{literal(field.key)}] = {value};"
    if field.is_required:
        return assignment
    is_set = f"{name}.Count > 0" if field.default == () else f"{name} != {literal(field.default, field.type)}"
    return f"if ({is_set}) {assignment}"


def _as_json(value: str, kind: Any, dot: str) -> str:
    if is_record(kind):
        return f"{value}{dot}ToJson()"
    if is_enum(kind):
        return f"{value}{dot}ToWire()"
    if get_origin(kind) is Sequence:
        item = _as_json("each", get_args(kind)[0], ".")
        return value if item == "each" else f"{value}{dot}Select(each => {item}).ToList()"
    if get_origin(kind) is Mapping and kind != fields.Document:
        return f"{value}{dot}ToJson(each => {_as_json('each', get_args(kind)[1], '.')})"
    return value


def _reading(field: Field) -> str:
    key = literal(field.key)
    value = _checked(field, key)
    if field.is_required:
        return f"{value} ?? throw fields.Missing({key})"
    return value if field.default is None else f"{value} ?? {literal(field.default, field.type)}"


def _checked(field: Field, key: str) -> str:
    """The expression that reads it, or gives null where it is left out."""
    kind, facts = field.type, field.facts
    lowest, highest = facts.get("sane_range", (facts.get("minimum"), facts.get("maximum")))
    bounds = "".join(f", {name}: {bound}" for name, bound in (("min", lowest), ("max", highest)) if bound is not None)
    if is_enum(kind):
        return f"fields.Word<{type_name(kind, '')}>({key}, WireWords.{type_name(kind, '')}Words)"
    if get_origin(kind) is Sequence:
        item = get_args(kind)[0]
        items = f"fields.Counted({key}, fields.{'Texts' if item is str else 'Objects'}({key}){bounds})"
        return f"{items}?.Select({item.__name__}.Read).ToList()" if is_record(item) else items
    if is_record(kind):
        return f"(fields.Object({key}) is {{ }} {field.name} ? {kind.__name__}.Read({field.name}) : null)"
    readers: dict[object, str] = {
        bool: f"fields.Flag({key})",
        int: f"fields.Integer({key}{bounds})",
        float: f"fields.Number({key}{bounds})",
        str: f"fields.Text({key})" if highest is None else f"fields.Text({key}, {highest})",
        fields.Path: f"fields.Text({key})",
        fields.Vector: f"fields.Vector({key})",
        fields.Scalar: f"fields.Source[{key}]",
        fields.Document: f"fields.Object({key})",
    }
    return readers[kind]
