"""Keeps results small enough for a model's context."""

from bisect import bisect_right
from collections.abc import Collection, Iterator
from itertools import accumulate
from typing import Any

from server.mcp.jsonrpc import JsonObject, compact
from server.mcp.service import ToolError

# VS Code puts a longer result in a file.
COMPACT_LIMIT = 8_000
# Codex cuts what a script prints at 40 kB, which must hold the text, with its quotes escaped, and the structured copy.
CHAT_LIMIT = 16_000
USUAL_LIMIT = 20_000
# For a program that reads a whole craft.
LARGE_LIMIT = 64_000

# Words in the names that chat clients give. Each cuts a long result, or puts it in a file.
CUTTING_CLIENTS = ("claude", "codex", "cursor", "gemini", "visual studio code")

# A caller sends these back as they are, so they are the last to be cut.
FED_BACK = ("steps", "steps_left", "design", "calls", "options")

# Bytes under which a text is not worth cutting.
SHORT_TEXT = 200

# Bytes kept for the fields that tell of a cut.
NOTICE_ROOM = 400
# Bytes kept for what the toolbox adds afterwards, such as a warning of the journal's.
ADDED_ROOM = 200


def cuts_results(client: str) -> bool:
    return any(word in client.lower() for word in CUTTING_CLIENTS)


def size_of(value: object) -> int:
    return len(compact(value).encode(errors="backslashreplace"))


def count_fitting(items: list[Any], room: int) -> int:
    return bisect_right(list(accumulate(size_of(each) + 1 for each in items)), room)


def fit_events(result: JsonObject, limit: int) -> JsonObject:
    """Leaves the newest events for the next call, which goes on from `next_since`."""
    events = result.get("events")
    if not events or size_of(result) <= limit - ADDED_ROOM:
        return result
    kept = events[: max(1, count_fitting(events, limit - ADDED_ROOM - NOTICE_ROOM - size_of(result | {"events": []})))]
    return result | {
        "events": kept,
        "next_since": kept[-1]["cursor"],
        "events_truncated": True,
        "truncated": True,
        "hint": "More events are waiting: call ksp_realtime_state with since set to next_since.",
    }


def fit(result: JsonObject, limit: int) -> JsonObject:
    """The last resort, for a result that has no paging of its own: shortens its bulkiest lists and texts in place."""
    if size_of(result) <= limit:
        return result
    shortened: list[str] = []
    while (excess := size_of(result) + NOTICE_ROOM - limit) > 0:
        path = (
            _cut_text(result, longer_than=limit // 2)
            or _cut_list(result, excess, spared=FED_BACK)
            or _cut_text(result, longer_than=SHORT_TEXT)
            or _cut_list(result, excess, spared=())
        )
        if path is None:
            raise ToolError(
                "result_too_large", f"The call ran, but its result is over {limit} bytes.", "Ask for less at once."
            )
        shortened.append(path)
    names = ", ".join(dict.fromkeys(shortened))[:200]
    hint = f"The end of {names} was left out to stay under {limit} bytes. Ask for less, or deal with these and repeat."
    return result | {"truncated": True, "hint": hint}


def _cut_list(result: JsonObject, excess: int, spared: Collection[str]) -> str | None:
    places = ((path, owner[key]) for path, owner, key in _places(result, "", spared))
    lists = [(size_of(items), path, items) for path, items in places if isinstance(items, list) and len(items) > 1]
    if not lists:
        return None
    # A list that is bulky only for one list inside it keeps its items.
    bulkiest = max(size for size, _, _ in lists)
    size, path, items = min((each for each in lists if each[0] > bulkiest / 2), key=lambda each: each[0])
    del items[max(1, count_fitting(items, max(size - excess, size // 2) - 2)) :]
    return path


def _cut_text(result: JsonObject, longer_than: int) -> str | None:
    texts = [(path, owner, key) for path, owner, key in _places(result, "", FED_BACK) if isinstance(owner[key], str)]
    path, owner, key = max(texts, key=lambda each: size_of(each[1][each[2]]), default=("", [""], 0))
    if size_of(owner[key]) <= longer_than:
        return None
    owner[key] = owner[key][: len(owner[key]) // 2]
    return path


def _places(owner: Any, path: str, spared: Collection[str]) -> Iterator[tuple[str, Any, Any]]:
    """Each value's path, what holds it, and its key there."""
    if isinstance(owner, dict):
        inside = [(f"{path}.{key}" if path else key, key) for key in owner if key not in spared]
    elif isinstance(owner, list):
        inside = [(f"{path}[{index}]", index) for index in range(len(owner))]
    else:
        return
    for inner_path, key in inside:
        yield inner_path, owner, key
        yield from _places(owner[key], inner_path, spared)
