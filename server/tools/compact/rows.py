"""What the compact forms are made with. None changes its argument."""

from collections.abc import Callable, Collection

from server.mcp.jsonrpc import JsonObject
from server.tools.sizes import size_of


def unchanged(result: JsonObject, _room: int) -> JsonObject:
    """For a result that is only rounded, and then paged or cut."""
    return result


def only(source: JsonObject, names: Collection[str]) -> JsonObject:
    return {name: value for name, value in source.items() if name in names}


def without(source: JsonObject, names: Collection[str]) -> JsonObject:
    return {name: value for name, value in source.items() if name not in names}


def each_row(result: JsonObject, name: str, shorten: Callable[[JsonObject], JsonObject]) -> JsonObject:
    return result | {name: [shorten(row) for row in result[name]]} if result.get(name) else result


def first_rows(result: JsonObject, name: str, most: int) -> JsonObject:
    """The rest are counted in `left_out`."""
    rest = len(result.get(name) or ()) - most
    return noting(result | {name: result[name][:most]}, name, rest) if rest > 0 else result


def noting(result: JsonObject, name: str, count: int) -> JsonObject:
    counts = result.get("left_out", {})
    return result | {"left_out": counts | {name: counts.get(name, 0) + count}}


def shortened_to_fit(
    result: JsonObject, name: str, shorten: Callable[[JsonObject], JsonObject], room: int, *, from_end: bool = False
) -> JsonObject:
    """Shortens rows one by one, and no more of them than the room asks."""
    rows, excess = list(result.get(name) or ()), size_of(result) - room
    if excess <= 0 or not rows:
        return result
    for index in reversed(range(len(rows))) if from_end else range(len(rows)):
        if excess > 0:
            short = shorten(rows[index])
            excess -= size_of(rows[index]) - size_of(short)
            rows[index] = short
    return result | {name: rows}
