"""The tool that explains the others. Its texts are imported on first use, to keep them out of start-up."""

from collections.abc import Sequence

from server.mcp.jsonrpc import JsonObject
from server.tools.declaration import Arguments, Effect, Tool
from server.tools.parameters import Text


def help_on(tools: Sequence[Tool]) -> Tool:
    def answer(arguments: Arguments) -> JsonObject:
        from server.tools.help.topics import explain

        return explain(arguments.given.get("topic", ""), [*tools, itself])

    itself = Tool(
        "ksp_help",
        "Explains any step, tool, error code or playbook. With no topic, lists them.",
        (Text("topic"),),
        effect=Effect.READS,
        returns="For a tool or a step: what it `does`, its `fields` with their units, ranges and defaults, and an "
        "`example`. For a code: what it `means`, and what to do `next`. For a playbook or a subject: its `text`.",
        without_game=answer,
        batchable=False,
    )
    return itself
