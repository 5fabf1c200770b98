"""The tool that tries a mission before it is flown."""

import time
from typing import TYPE_CHECKING

from server.mcp.jsonrpc import JsonObject
from server.mcp.service import ToolError
from server.tools import mission
from server.tools.compact.missions import compact_rehearsal
from server.tools.declaration import Context, Effect, Tool
from server.tools.parameters import Flag, Integer, Number, Text
from server.tools.waiting import time_left

if TYPE_CHECKING:
    from server.mission.record import MissionRecord

MOST_RUNS = 200

# Seconds for which a cancelled call may go unnoticed.
GLANCE_S = 0.1


def _rehearse(context: Context) -> JsonObject:
    # On first use, to keep the planners out of start-up.
    from server.rehearsal.jobs import JOBS
    from server.rehearsal.rehearsal import Progress

    arguments = context.arguments
    if ("steps" in arguments.given) == ("job_id" in arguments.given):
        hint = "Give steps to begin one, or the job_id of one that is running."
        raise ToolError("invalid_argument", "A rehearsal takes either steps or job_id.", hint)
    context.call.leave_queue()
    end = time.monotonic() + min(arguments.number("timeout_s"), time_left(context))
    job_id = arguments.given.get("job_id")
    if job_id is None:
        steps = mission.given_steps(context)
        runs, gathers = arguments.integer("runs"), arguments.given.get("gather_science", False)
        job_id = JOBS.start(context.bridge, steps, runs, _open_mission(context), gathers)
    rehearsal = JOBS.find(job_id)
    while time.monotonic() < end and not rehearsal.ended.wait(GLANCE_S):
        context.call.raise_if_stopped()
        status = rehearsal.status()
        if isinstance(status, Progress):
            context.call.report(f"{status.runs_done} of {status.runs} runs")
    return {"job_id": job_id, **rehearsal.status().to_json()}


def _open_mission(context: Context) -> "MissionRecord | None":
    """The open mission, whichever server flies it."""
    own = context.missions.open_mission()
    return own or context.missions.foreign_mission(context.bridge, context.bridge.read_status(context.call.deadline))


REHEARSE = Tool(
    "ksp_mission_rehearse",
    "Tries steps in simulators, pausing the game. While running, repeat with job_id alone.",
    (
        mission.STEPS_AGAIN,
        Integer("runs", minimum=1, maximum=MOST_RUNS, default=6),
        Flag("gather_science"),
        Text("job_id"),
        Number("timeout_s", minimum=0, default=40),
    ),
    effect=Effect.CHANGES,  # It pauses the game.
    handler=_rehearse,
    compact=compact_rehearsal,
    returns="`job_id`, `state` (`running`, `completed`, `cancelled`), `runs`, `successes`; `failures`, each with "
    "`step`, `do`, `cause`, `runs`, `reason`, `mend` and any `delta_v_lacking`; `steps` that burn, with the median "
    "`delta_v`, the least `margin` left and any worst `miss`; `delta_v`, `delta_v_margin` and `minutes` of the runs "
    "that succeeded, the last being real minutes of play in the game, with warp; `terrain`, by body: `sampled` is the "
    "game's ground, `sampled_coarsely` lacks its small slopes, and any other is partly or wholly the simulator's; "
    "`unmodelled` and `warnings`, if any. While it runs: `runs_done`, and `steps_flown` in all runs so far. "
    "See [rehearsal](missions.md#rehearsal).",
    verify_with="ksp_status",
    batchable=False,
)
