"""Lists that go on from `next_offset`."""

from typing import Any

from server.mcp.jsonrpc import JsonObject
from server.tools.declaration import Context, forward
from server.tools.sizes import NOTICE_ROOM, count_fitting, size_of


def forward_for_rows(context: Context, name: str, wanted: int) -> JsonObject:
    """Core fills a page with full rows, so a compact answer has room for those of several pages."""
    page = forward(context)
    while context.is_compact and page.get("next_offset") is not None and 0 < len(page.get(name, ())) < wanted:
        arguments = context.arguments.for_core() | {"offset": page["next_offset"]}
        arguments |= {"limit": wanted - len(page[name])} if "limit" in arguments else {}
        following = context.command(context.tool.name, arguments)
        page = following | {name: [*page[name], *following[name]]}
    return page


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
