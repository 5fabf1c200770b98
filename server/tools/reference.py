"""Writes the tool reference from the declarations: `python -m server.tools.reference`."""

import json
from pathlib import Path

from server.itinerary.steps import KINDS
from server.mcp.call import CALL_LIMIT_S
from server.mcp.queues import MAX_COMMANDS, MAX_OBSERVATIONS
from server.tools.catalogue import SUBJECTS
from server.tools.declaration import Tool
from server.tools.mission_steps import fields_of
from server.tools.parameters import Parameter
from server.tools.sizes import LARGE_LIMIT, USUAL_LIMIT

PAGE = Path(__file__).resolve().parents[2] / "docs" / "tools.md"

INTRODUCTION = f"""\
# Tools

`python -m server.tools.reference` writes this page from the declarations in `server/tools/`.

Units are m, m/s, s, degrees, tonnes and kN. A result is compact JSON as text, repeated as `structuredContent` in the
revisions of MCP that have it. A failure has `isError`, and is `{{"error": {{"code", "message", "hint"}}}}`. The result
of a command carries `event_cursor`: wait from there to miss nothing that the command caused.

| Limit | Value | Past it |
|---|---|---|
| A call, queueing included | {CALL_LIMIT_S:.0f} s | A wait ends early, and the work goes on |
| Observations in flight: `ksp_realtime_state`, `ksp_watch` and the waits | {MAX_OBSERVATIONS} | `server_busy` |
| Commands in flight, run in order of arrival | {MAX_COMMANDS} | `server_busy` |
| A result · a watch or a craft | {USUAL_LIMIT // 1000} kB · {LARGE_LIMIT // 1000} kB | `truncated`, with how to go on |

At the simulator's turn pace, a flight moves only during `ksp_wait_for_event`, `ksp_watch`, `ksp_mission_wait` and a
waiting `ksp_flight_guidance_status`, and stops on the step that ends the wait. The first two count their seconds in
frames, 50 to the second, so one call can cover many minutes of flight. All other timeouts are wall time.

Cancelling a call ends its wait, or skips it if it is still queued. It never stops a build, guidance or a mission.
After the error `outcome_unknown` a command may have run: read the state before repeating it."""

STEPS_INTRODUCTION = "Fields in bold are required. [Missions](missions.md) says more."


def render() -> str:
    blocks = [INTRODUCTION]
    for subject, tools in SUBJECTS.items():
        blocks += [f"## {subject}", *map(_section, tools)]
    return "\n\n".join([*blocks, "## Mission steps", STEPS_INTRODUCTION, _steps_table()]) + "\n"


def _steps_table() -> str:
    rows = ["| `do` | Fields | What it does |", "|---|---|---|"]
    for kind, step in KINDS.items():
        fields = (f"**`{each.name}`**" if each.required else f"`{each.name}`" for each in fields_of(kind))
        rows.append(f"| `{kind}` | {', '.join(fields)} | {' '.join((step.__doc__ or '').split())} |")
    return "\n".join(rows)


def _section(tool: Tool) -> str:
    blocks = [f"### `{tool.name}`", tool.description]
    if tool.parameters:
        header = ["| Argument | Value | Default | Notes |", "|---|---|---|---|"]
        blocks.append("\n".join([*header, *map(_row, tool.parameters)]))
    return "\n\n".join([*blocks, f"**Returns:** {tool.returns}"])


def _row(parameter: Parameter) -> str:
    default = "" if parameter.default is None else f"`{json.dumps(parameter.default)}`"
    cells = (parameter.expectation(), "required" if parameter.required else default, parameter.description)
    return f"| `{parameter.name}` | {' | '.join(cells)} |"


if __name__ == "__main__":
    PAGE.write_bytes(render().encode())
