"""The MCP client that a Python agent is given."""

import itertools
import json
import threading
from typing import Any

from server import __version__
from server.mcp.service import ToolError
from server.sweep.connector import connect

REVISION = "2025-11-25"


class GameClient:
    """Makes one call at a time. `task` is the task's text, and `instructions` are the server's own."""

    def __init__(self, port: int, token: str, task: str) -> None:
        self.task = task
        self._link = connect(port, token)
        self._answers = self._link.makefile("rb")
        self._ids = itertools.count()
        self._lock = threading.Lock()
        me = {"name": "ksp-mcp-sweep", "version": __version__}
        greeting = self._request("initialize", {"protocolVersion": REVISION, "capabilities": {}, "clientInfo": me})
        self._send({"method": "notifications/initialized"})
        self.instructions: str = greeting["instructions"]

    def tools(self) -> list[dict[str, Any]]:
        """As MCP lists them: each has a `name`, a `description` and an `inputSchema`."""
        return list(self._request("tools/list", {})["tools"])

    def call(self, tool: str, /, **arguments: Any) -> dict[str, Any]:
        """The tool's result. A refusal is raised as a ToolError, with its `code`, `message` and `hint`."""
        result = self.call_tool(tool, arguments)
        value: dict[str, Any] = json.loads(result["content"][0]["text"])
        if result.get("isError"):
            error = value["error"]
            raise ToolError(error["code"], error["message"], error["hint"])
        return value

    def call_tool(self, tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
        """The result as MCP gives it, to pass on to a model: `content`, with any picture, and `isError`."""
        return self._request("tools/call", {"name": tool, "arguments": arguments})

    def close(self) -> None:
        self._answers.close()
        self._link.close()

    def _request(self, method: str, params: dict[str, Any]) -> dict[str, Any]:
        with self._lock:
            request_id = next(self._ids)
            self._send({"id": request_id, "method": method, "params": params})
            for line in self._answers:
                answer = json.loads(line)
                # A message that the server could not read is refused with no id.
                if "error" in answer and answer.get("id") in (request_id, None):
                    raise ToolError("invalid_request", answer["error"]["message"], "Check it against the tool list.")
                if answer.get("id") == request_id:
                    return dict(answer["result"])
        raise ConnectionError("The episode is over.")

    def _send(self, message: dict[str, Any]) -> None:
        self._link.sendall(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
