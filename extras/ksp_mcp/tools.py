"""The server's tools as Inspect's."""

from typing import Any

from anyio import to_thread
from inspect_ai.model import ContentImage, ContentText
from inspect_ai.tool import Tool, ToolDef, ToolError, ToolParams, ToolResult, ToolSource

from ksp_mcp.games import Game, current_game
from server.mcp.service import ToolError as Refusal


class GameTools(ToolSource):
    """For an agent that is given its tools, as in `react(tools=[GameTools()])`."""

    async def tools(self) -> list[Tool]:
        game = current_game()
        return [_tool(game, entry) for entry in game.listing] if game else []


def _tool(game: Game, entry: dict[str, Any]) -> Tool:
    async def call(**kwargs: Any) -> ToolResult:
        try:
            result = await to_thread.run_sync(game.client.call_tool, entry["name"], kwargs, abandon_on_cancel=True)
        except Refusal as error:
            raise ToolError(error.message) from None
        text, *pictures = result["content"]
        if result.get("isError"):
            raise ToolError(text["text"])
        images = [ContentImage(image=f"data:{each['mimeType']};base64,{each['data']}") for each in pictures]
        return [ContentText(text=text["text"]), *images] if images else str(text["text"])

    parameters = ToolParams.model_validate(entry["inputSchema"])
    for name, parameter in parameters.properties.items():
        parameter.description = parameter.description or name  # Inspect refuses a parameter that has none.
    # The server limits its own results, and says how to read on. Inspect's limit would cut their JSON short.
    return ToolDef(call, entry["name"], entry["description"], parameters, max_output=0).as_tool()
