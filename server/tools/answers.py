"""Makes a handler's result into the answer: rounded, as detailed as was asked, and within its room."""

from server.mcp.jsonrpc import JsonObject
from server.tools.declaration import Context
from server.tools.pages import paged
from server.tools.rounding import COMPACT, FULL, rounded
from server.tools.sizes import ADDED_ROOM, fit, size_of

MADE_COMPACT = "In full it is longer than this client shows, so this is the compact form."


def answer_of(result: JsonObject, context: Context) -> JsonObject:
    tool, room = context.tool, context.room - ADDED_ROOM
    answer: JsonObject = result if tool.is_exact else rounded(result, FULL)
    would_be_cut = context.room < tool.size_limit and size_of(answer) > room
    if context.is_compact or (would_be_cut and tool.compact and not tool.pages):
        answer = rounded(result, COMPACT) | ({} if context.is_compact else {"note": MADE_COMPACT})
        answer = tool.compact(answer, room) if tool.compact else answer
    for path in tool.pages:
        answer = paged(answer, path, context.arguments.given.get("offset", 0), room)
    return fit(answer, room)
