"""Explains a tool, a step or a playbook in full, so that the tool list can stay short."""

import re
from collections.abc import Sequence

from server.itinerary.steps import KINDS
from server.mcp.jsonrpc import JsonObject
from server.mcp.service import ToolError
from server.tools.declaration import Arguments, Effect, Tool
from server.tools.mission_steps import fields_of
from server.tools.nearest import quote, suggest
from server.tools.parameters import Parameter, Text
from server.tools.playbooks import PLAYBOOKS

UNITS = "m, m/s, s of game time, degrees, tonnes, kN"

# A link to a page of the manual, which a model cannot follow.
LINK = re.compile(r"\[([^\]]+)\]\([^)]+\)")


def help_on(tools: Sequence[Tool]) -> Tool:
    return Tool(
        "ksp_help",
        "Explains any step, tool, error code or playbook. With no topic, lists them.",
        (Text("topic"),),
        effect=Effect.READS,
        returns="What it `does`, its `fields` with their ranges and defaults, and what it `returns`; or the `text`.",
        without_game=lambda arguments: _explain(arguments, tools),
        batchable=False,
    )


def _explain(arguments: Arguments, tools: Sequence[Tool]) -> JsonObject:
    topic = str(arguments.given.get("topic", "")).strip().lower()
    playbooks = {playbook.name: playbook for playbook in PLAYBOOKS}
    by_name = {tool.name: tool for tool in tools}
    if not topic:
        listed = {name: playbook.description for name, playbook in playbooks.items()}
        return {"steps": list(KINDS), "playbooks": listed, "units": UNITS, "hint": "Any tool's name is a topic too."}
    if topic in KINDS:
        return _step(topic)
    if topic in playbooks:
        return {"playbook": topic, "text": playbooks[topic].text}
    if tool := by_name.get(topic) or by_name.get(f"ksp_{topic}"):
        return _tool(tool)
    known = [*KINDS, *playbooks, *by_name]
    raise ToolError("unknown_topic", f"There is no topic {quote(topic)}.", suggest(topic, known))


def _step(kind: str) -> JsonObject:
    does = LINK.sub(r"\1", " ".join((KINDS[kind].__doc__ or "").split()))
    return {"step": kind, "does": does, "fields": _fields(fields_of(kind)), "units": UNITS}


def _tool(tool: Tool) -> JsonObject:
    returns = LINK.sub(r"\1", tool.returns)
    fields = _fields(tool.parameters)
    return {"tool": tool.name, "does": tool.description, "fields": fields, "returns": returns, "units": UNITS}


def _fields(parameters: Sequence[Parameter]) -> dict[str, str]:
    return {parameter.name: _field(parameter) for parameter in parameters}


def _field(parameter: Parameter) -> str:
    default = "" if parameter.default is None else f", by default {quote(parameter.default)}"
    need = ", required" if parameter.required else default
    return f"{parameter.expectation()}{need}. {parameter.description}".strip()
