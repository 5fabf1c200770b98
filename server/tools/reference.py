"""Writes the tool reference from the declarations: `python -m server.tools.reference`."""

import json
from collections.abc import Sequence
from pathlib import Path

from server.itinerary.steps import KINDS
from server.mcp.call import CALL_LIMIT_S
from server.mcp.jsonrpc import JsonObject
from server.mcp.queues import MAX_COMMANDS, MAX_OBSERVATIONS
from server.tools.catalogue import SUBJECTS
from server.tools.declaration import DETAIL, Tool
from server.tools.help.examples import OF_TOOLS, step_example
from server.tools.help.fields import meaning_of, values_of
from server.tools.mission_steps import fields_of
from server.tools.parameters import Parameter
from server.tools.sizes import COMPACT_LIMIT, LARGE_LIMIT, USUAL_LIMIT
from server.tools.toolsets import MISSION_NAMES

PAGE = Path(__file__).resolve().parents[2] / "docs" / "tools.md"

INTRODUCTION = """\
# Tools

This page lists every tool and every [mission step](#mission-steps). For how they fit together, read
[how a model plays](playing.md). A model gets the same facts from `ksp_help`, which also explains every error code.
The page is written by `python -m server.tools.reference`, so do not edit it by hand."""

RULES = f"""\
## What holds for every tool

- Units are metres, metres a second, seconds, degrees, tonnes and kilonewtons. UT is the game's clock, in seconds.
- A result is JSON. A failure has `isError`, and an `error` with a `code`, a `message` and a `hint` of what to do next.
- Every tool takes `detail: compact`, which gives [the main facts](playing.md#small-answers) in at most \
{COMPACT_LIMIT // 1000} kB.
- A full result has at most {USUAL_LIMIT // 1000} kB, or {LARGE_LIMIT // 1000} kB if a program asks for a craft, \
a watch or contracts. Past that it has `truncated`, and says how to go on. \
[Chat clients](playing.md#what-clients-do-differently) get less.
- No call lasts over {CALL_LIMIT_S:.0f} s. A longer wait ends early and the work goes on, so call it again.
- Commands run in order of arrival. Up to {MAX_COMMANDS} commands and {MAX_OBSERVATIONS} waits may be in flight, and \
any more get `server_busy`.
- Cancelling a call ends its wait. It never stops a build, the autopilot or a mission.
- A command's result has an `event_cursor`. Wait from there to miss nothing that the command caused.
- After the error `outcome_unknown`, the command may have run. Read the state before you repeat it.

At the simulator's turn pace, a flight moves only while a tool waits for it. `ksp_wait_for_event` and `ksp_watch` then
count their seconds in the game's frames, so one call can cover many minutes of flight. Other timeouts are real time."""

STEPS_INTRODUCTION = """\
## Mission steps

A step is an object whose `do` names its kind. When it ends, it gives some figures from the game as evidence.
[Missions](missions.md) says how steps are checked and flown."""


def render() -> str:
    blocks = [INTRODUCTION, _contents(), RULES]
    for subject, tools in SUBJECTS.items():
        blocks += [f"## {subject}", *map(_tool_section, tools)]
    return "\n\n".join([*blocks, STEPS_INTRODUCTION, *map(_step_section, KINDS)]) + "\n"


def _contents() -> str:
    def links(tools: Sequence[Tool], in_mission: bool) -> str:
        return ", ".join(
            f"[`{each.name}`](#{each.name})" for each in tools if (each.name in MISSION_NAMES) == in_mission
        )

    rows = [f"| {subject} | {links(tools, True)} | {links(tools, False)} |" for subject, tools in SUBJECTS.items()]
    return "\n".join(["| Subject | In both toolsets | Only with `--toolset all` |", "|---|---|---|", *rows])


def _tool_section(tool: Tool) -> str:
    fields = [each for each in tool.parameters if each.name != DETAIL.name]
    blocks = [f"### `{tool.name}`", tool.description, _example(OF_TOOLS.get(tool.name)), _table(tool.name, fields)]
    return "\n\n".join(filter(None, [*blocks, f"**Returns:** {tool.returns}"]))


def _step_section(kind: str) -> str:
    does = " ".join((KINDS[kind].__doc__ or "").split())
    return "\n\n".join(
        filter(None, [f"### `{kind}`", does, _example(step_example(kind)), _table(kind, fields_of(kind))])
    )


def _example(arguments: JsonObject | None) -> str:
    """Each object of a list gets a line of its own."""
    text = json.dumps(arguments).replace("[{", "[\n  {").replace("}, {", "},\n  {")
    return f"```json\n{text}\n```" if arguments else ""


def _table(owner: str, fields: Sequence[Parameter]) -> str:
    header = ["| Field | Value | Default | Meaning |", "|---|---|---|---|"]
    return "\n".join([*header, *(_row(owner, field) for field in fields)]) if fields else ""


def _row(owner: str, field: Parameter) -> str:
    default = "required" if field.required else field.default_in_words or ""
    return f"| `{field.name}` | {values_of(field)} | {default} | {meaning_of(owner, field)} |"


if __name__ == "__main__":
    PAGE.write_bytes(render().encode())
