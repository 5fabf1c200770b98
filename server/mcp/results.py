"""The shapes of results, with only the fields that a revision has."""

from server.mcp.jsonrpc import JsonObject, RequestId, compact
from server.mcp.revisions import Revision
from server.mcp.service import ToolError
from server.mcp.tools import ToolListing

# The field in which a tool gives a PNG, in base64. It leaves as image content.
PICTURE = "png_base64"


def tool_entry(tool: ToolListing, revision: Revision) -> JsonObject:
    entry: JsonObject = {"name": tool.name, "description": tool.description, "inputSchema": tool.input_schema}
    if revision.has_annotations:
        # No tool that changes anything is idempotent, which is what MCP assumes without that hint.
        entry["annotations"] = {
            "readOnlyHint": tool.read_only,
            "destructiveHint": tool.destructive,
            "openWorldHint": False,
        }
    return entry


def tool_result(outcome: JsonObject | ToolError, revision: Revision) -> JsonObject:
    value = outcome.to_json() if isinstance(outcome, ToolError) else outcome
    if PICTURE in value:
        words = {name: each for name, each in value.items() if name != PICTURE}
        image = {"type": "image", "data": value[PICTURE], "mimeType": "image/png"}
        return {"content": [{"type": "text", "text": compact(words)}, image]}
    result: JsonObject = {"content": [{"type": "text", "text": compact(value)}]}
    if revision.has_structured_content:
        result["structuredContent"] = value
    if isinstance(outcome, ToolError):
        result["isError"] = True
    return result


def progress_notification(token: RequestId, progress: int, message: str, revision: Revision) -> JsonObject:
    params: JsonObject = {"progressToken": token, "progress": progress}
    if revision.has_progress_message:
        params["message"] = message
    return {"jsonrpc": "2.0", "method": "notifications/progress", "params": params}
