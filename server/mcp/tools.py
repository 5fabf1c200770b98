"""Tools, as the protocol layer sees them: a list, and the work of a call."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from server.mcp.call import Call
from server.mcp.jsonrpc import JsonObject


class ToolListing(NamedTuple):
    name: str
    description: str
    input_schema: JsonObject
    read_only: bool
    destructive: bool


class Work(NamedTuple):
    """A call whose arguments have passed their checks."""

    run: Callable[[Call], JsonObject]
    is_observation: bool


class ToolService(Protocol):
    def listings(self) -> list[ToolListing]: ...

    def prepare(self, name: str, arguments: JsonObject) -> Work:
        """Never blocks. Raises RpcError for an unknown tool, and ToolError for bad arguments."""
        ...
