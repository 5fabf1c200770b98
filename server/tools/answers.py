"""Makes a handler's result into the answer: rounded, as detailed as was asked, and within its room."""

from typing import Any

from server.mcp.jsonrpc import JsonObject
from server.tools.declaration import Context
from server.tools.rounding import COMPACT, FULL, rounded
from server.tools.sizes import ADDED_ROOM, NOTICE_ROOM, count_fitting, fit, size_of

MADE_COMPACT = "In full it is longer than this client shows, so this is the compact form."


def answer_of(result: JsonObject, context: Context) -> JsonObject:
    tool, room = context.tool, context.room - ADDED_ROOM
    answer: JsonObject = result if tool.is_exact else rounded(result, FULL)
    would_be_cut = context.room < tool.size_limit and not tool.pages and size_of(answer) > room
    if context.is_compact or would_be_cut:
        answer = rounded(result, COMPACT) | ({} if context.is_compact else {"note": MADE_COMPACT})
        answer = tool.compact(answer, room) if tool.compact else answer
    for path in tool.pages:
        answer = paged(answer, path, context.arguments.given.get("offset", 0), room)
    return fit(answer, room)


def paged(answer: JsonObject, path: str, offset: int, room: int) -> JsonObject:
    """Shortens that list in place, and leaves the rest of it for the next call."""
    rows: Any = answer
    for name in path.split("."):
        rows = rows.get(name, {})
    excess = size_of(answer) - room
    if excess <= 0 or len(rows) <= 1:
        return answer
    del rows[max(1, count_fitting(rows, size_of(rows) - excess - NOTICE_ROOM)) :]
    hint = "There are more: call again with offset set to next_offset."
    return answer | {"truncated": True, "next_offset": offset + len(rows), "hint": hint}
