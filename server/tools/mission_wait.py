"""Following a mission to its end or its next decision, whichever server flies it.

The mission's own modules are imported on first use, to keep them out of start-up.
"""

import time
from contextlib import suppress
from typing import TYPE_CHECKING, TypeGuard

from server.bridge.errors import BridgeError
from server.mcp.jsonrpc import JsonObject
from server.tools.declaration import Context, Effect, Tool
from server.tools.parameters import Number
from server.tools.waiting import time_left, waiting
from server.wire.guidance import ReadGuidance

if TYPE_CHECKING:
    from server.mission.record import MissionRecord

# Wall seconds between two looks at a mission that another server flies.
WATCHING_S = 0.5


def _wait(context: Context) -> JsonObject:
    result = _follow(context)
    # A decision that was open before Stop was pressed does not tell of it.
    if result["state"] == "needs_decision" and not result["decision"]["facts"].get("stop_pressed"):
        with suppress(BridgeError):
            return result | _stop(context.bridge.read_status(context.call.deadline).stopped)
    return result


def _follow(context: Context) -> JsonObject:
    from server.mission.reports import brief_of, report_of

    missions = context.missions
    seconds = context.arguments.number("timeout_s")
    end = time.monotonic() + min(seconds, time_left(context))
    paused_by = None
    missions.review(context.bridge)
    try:
        if _is_running(missions.own_mission()):
            paused_by = _follow_own(context, seconds)
        if missions.open_mission() is None:
            return _follow_foreign(context, end)
    except BridgeError:
        # Once it has stopped, its record is there to be read even if the game is not.
        own = missions.own_mission()
        if own is None or _is_running(own):
            raise

    eta = _eta(context) if _is_running(missions.own_mission()) else None
    record = missions.own_mission()
    if record is None:
        return _follow(context)  # Another server has just taken it over.
    if _is_running(record):
        warnings = {"warnings": list(record.warnings)} if record.warnings else {}
        return brief_of(record).to_json() | {"eta_real_s": eta} | warnings | _pause(paused_by)
    return report_of(record).to_json()


def _is_running(record: "MissionRecord | None") -> TypeGuard["MissionRecord"]:
    return record is not None and record.state == "running"


def _eta(context: Context) -> float | None:
    """Real seconds to the end of guidance's phase."""
    with suppress(BridgeError):
        run = context.ask(ReadGuidance()).run
        return run.eta_real_s if run else None
    return None


def _follow_own(context: Context, seconds: float) -> str | None:
    """Returns who has paused the game, if anyone."""
    from server.mission.reports import headline_of

    with waiting(context, advance=True) as wait:
        now = wait.start
        has_slept = False
        while True:
            record = context.missions.own_mission()
            if not _is_running(record):
                break
            now = wait.read(include_events=False)
            # A mission that has just been started or resumed ends the pause itself, before a first sleep can end.
            # After Stop, its decision is about to come.
            is_held_up = has_slept and now.ready and wait.is_held_up(now) and not now.stopped
            if is_held_up or wait.has_lasted(seconds, now):
                break
            context.call.report(headline_of(record))
            wait.sleep(seconds, now)
            has_slept = True
        return now.paused_by


def _follow_foreign(context: Context, end: float) -> JsonObject:
    """Another server's mission while one is open, and then the last that ended."""
    from server.mission.reports import ANOTHER_SERVER, brief_of, report_of

    while True:
        status = context.bridge.read_status(context.call.deadline)
        record = context.missions.foreign_mission(context.bridge, status)
        if record is None:
            return report_of(context.missions.last_mission(context.journal, status)).to_json()
        if record.decision:
            return report_of(record, ANOTHER_SERVER).to_json()
        if time.monotonic() >= end:
            return brief_of(record, ANOTHER_SERVER).to_json() | _pause(status.paused_by) | _stop(status.stopped)
        _watch(context, min(WATCHING_S, end - time.monotonic()))


def _watch(context: Context, seconds: float) -> None:
    """It leaves a turn-paced clock to the owner."""
    with waiting(context, advance=False) as wait:
        now = wait.read(include_events=False)
        while not wait.has_lasted(seconds, now):
            wait.sleep(seconds, now)
            now = wait.read(include_events=False)


def _pause(paused_by: str | None) -> JsonObject:
    return {"paused_by": paused_by} if paused_by else {}


def _stop(stopped: str | None) -> JsonObject:
    return {"stopped": stopped} if stopped else {}


WAIT = Tool(
    "ksp_mission_wait",
    "Waits for the mission's end or its next decision, with each step's evidence. While it is running, wait again.",
    (Number("timeout_s", minimum=0, default=40),),
    effect=Effect.WAITS,
    handler=_wait,
    returns="`state` (`running`, `needs_decision`, `succeeded`, `failed`, `cancelled`), `delta_v` spent, and `steps` "
    "with their evidence; any `warnings`; a `decision`, with its `cause`, `message`, `hint`, `facts`, `options` and "
    "`revision`; a failure's `cause`, `reason`, `hint` and any `crew_lost`. A wait that times out gives only the "
    "`state`, `revision`, `step`, `do`, `phase`, that phase's `eta_real_s`, the `delta_v_needed` by later steps, and "
    "any `paused_by`.",
)
