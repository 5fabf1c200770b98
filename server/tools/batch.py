"""The tool that sends several commands in one round trip."""

from collections.abc import Sequence
from typing import cast

from server.mcp.jsonrpc import JsonObject
from server.mcp.service import ToolError
from server.tools.compact.rows import noting, shortened_to_fit, without
from server.tools.declaration import DETAIL, REQUEST_ID, Tool
from server.tools.nearest import quote, suggest
from server.tools.offer import offer
from server.tools.parameters import ListOf, Record, parameters_of
from server.wire.game import BatchEntry, RunBatch
from server.wire.limits import MOST_BATCHED_COMMANDS

NAME = RunBatch.declaration.name


class BatchedCommand(Record):
    """Checked just as the same call on its own would be."""

    def __init__(self, tools: Sequence[Tool]) -> None:
        super().__init__("command", fields=parameters_of(BatchEntry))
        self.tools = tools

    def example(self) -> object:
        return {"tool": next(tool.name for tool in self.tools if tool.fits_in_batch), "arguments": {}}

    def _check(self, value: object, path: str) -> object:
        command = cast(JsonObject, super()._check(value, path))
        name = command["tool"]
        tool = next((each for each in self.tools if each.name == name), None)
        if tool is None and name != NAME:
            known = [each.name for each in self.tools]
            raise ToolError("unknown_tool", f"{path}: there is no tool {quote(name)}.", suggest(name, known))
        if tool is None or not tool.fits_in_batch:
            raise ToolError("not_allowed_in_batch", f"{path}: {name} cannot be in a batch.", "Call it on its own.")
        arguments = tool.check(command.get("arguments", {}), prefix=f"{path}.arguments.")
        if arguments.ask_to_wait:
            raise ToolError(
                "not_allowed_in_batch", f"{path}: {name} cannot wait inside a batch.", "Wait in a call of its own."
            )
        if shaping := [each.name for each in tool.parameters if each.for_server and each.name in arguments.given]:
            hint = f"Give it to {NAME} itself." if shaping[0] == DETAIL.name else "Leave it out."
            raise ToolError("not_allowed_in_batch", f"{path}: {shaping[0]} cannot be in a batch.", hint)
        return {"tool": name, "arguments": arguments.for_core()}


def _compact(result: JsonObject, room: int) -> JsonObject:
    """Every command keeps its place and any error. The earliest are the first to lose their results."""
    return shortened_to_fit(result, "results", _without_result, room)


def _without_result(row: JsonObject) -> JsonObject:
    return noting(without(row, ("result",)), "result", 1) if "result" in row else row


def batch_of(tools: Sequence[Tool]) -> Tool:
    return offer(
        [RunBatch],
        "Runs up to 32 commands in order. Not for waits, or anything that needs confirm.",
        ListOf("commands", item=BatchedCommand(tools), fewest=1, most=MOST_BATCHED_COMMANDS, required=True),
        REQUEST_ID,
        without=["commands"],
        returns="`results` in order, and the counts `completed`, `failed` and `skipped`.",
        compact=_compact,
        batchable=False,
    )
