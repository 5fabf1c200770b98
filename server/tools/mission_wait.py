"""Following a mission to its end or its next decision, whichever server flies it.

The mission's own modules are imported on first use, to keep them out of start-up.
"""

import time
from contextlib import suppress
from typing import TYPE_CHECKING, TypeGuard

from server.bridge.errors import BridgeError
from server.mcp.jsonrpc import JsonObject
from server.tools.compact.missions import compact_mission
from server.tools.declaration import Context, Effect, Tool
from server.tools.mission import MISSION_ID
from server.tools.open_missions import list_open_missions
from server.tools.parameters import Number
from server.tools.waiting import time_left, waiting
from server.wire.guidance import ReadGuidance

if TYPE_CHECKING:
    from server.mission.record import MissionRecord

# Wall seconds between two looks at a mission that another server flies.
WATCHING_S = 0.5

WHILE_PARKED = (
    "The game is free: design, build, research or start another mission. The clock cannot pass this one's next burn. "
    "ksp_mission_wait flies it on; with its mission_id, to its end."
)


def _wait(context: Context) -> JsonObject:
    result = _follow(context) | list_open_missions(context)
    if result["state"] == "parked":
        status = context.bridge.read_status(context.call.deadline)
        return result | {"next": WHILE_PARKED} | _pause(status.paused_by) | _stop(status.stopped)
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
    began, paused_by, has_followed = time.monotonic(), None, False
    missions.review(context.bridge)
    try:
        while True:
            if news := _take_turn(context, may_wake=seconds > 0):
                return report_of(news).to_json()
            if not _is_running(missions.own_mission()) or has_followed:
                break
            paused_by, has_followed = _follow_own(context, max(0.0, seconds - (time.monotonic() - began)))
        if missions.open_mission() is None:
            return _follow_foreign(context, end)
    except BridgeError as error:
        # Once it has stopped, its record is there to be read even if the game is not.
        own = missions.own_mission()
        if own is None or _is_running(own) or error.code == "cannot_leave_flight":
            raise

    eta = _eta(context) if _is_running(missions.own_mission()) else None
    record = missions.own_mission()
    if record is None:
        return _follow(context)  # Another server has just taken it over.
    if _is_running(record):
        warnings = {"warnings": list(record.warnings)} if record.warnings else {}
        return brief_of(record).to_json() | {"eta_real_s": eta} | warnings | _pause(paused_by)
    missions.news.note_told(record)
    return report_of(record).to_json()


def _take_turn(context: Context, may_wake: bool) -> "MissionRecord | None":
    """Among several missions: what there is to tell, if anything. With nothing, the next is woken if none flies."""
    from server.mission.agenda import ParkedMission, next_turn, parked_as
    from server.mission.custody import ended_mission

    missions, bridge, journal = context.missions, context.bridge, context.journal
    wanted = context.arguments.given.get("mission_id")
    status = bridge.read_status(context.call.deadline)
    flying = missions.brief(status)
    if news := missions.news.take(status, wanted):
        if news.state == "succeeded":
            with suppress(BridgeError):
                missions.rota.fly_next(bridge, journal, is_asked=False)
        return news
    if wanted and not parked_as(status, wanted) and not (flying and flying.mission_id == wanted):
        own = missions.own_mission()
        return own if own and own.mission_id == wanted else ended_mission(journal, status, wanted)
    if not status.parked_missions:
        return None
    if may_wake and not flying:
        context.call.leave_queue()
        missions.rota.fly_next(bridge, journal, is_asked=True)
        status = bridge.read_status(context.call.deadline)
        flying = missions.brief(status)
    if parked_as(status, wanted) and not may_wake:
        return ParkedMission(bridge, journal, status, str(wanted)).record
    if flying:
        return None
    if not status.parked_missions or (may_wake and not (status.stopped or status.paused_by == "player")):
        return _take_turn(context, may_wake)  # It has come to rest again already.
    turn = parked_as(status, wanted) or next_turn(status.parked_missions, status.ut)
    return ParkedMission(bridge, journal, status, turn.mission_id).record


def _is_running(record: "MissionRecord | None") -> TypeGuard["MissionRecord"]:
    return record is not None and record.state == "running"


def _eta(context: Context) -> float | None:
    """Real seconds to the end of guidance's phase."""
    with suppress(BridgeError):
        run = context.ask(ReadGuidance()).run
        return run.eta_real_s if run else None
    return None


def _follow_own(context: Context, seconds: float) -> tuple[str | None, bool]:
    """Returns who has paused the game, if anyone, and whether the wait is over though the mission runs on."""
    from server.mission.reports import headline_of

    with waiting(context, advance=True) as wait:
        now = wait.start
        has_slept = False
        followed = context.missions.own_mission()
        while True:
            record = context.missions.own_mission()
            if not (_is_running(record) and followed and record.mission_id == followed.mission_id):
                return now.paused_by, False
            now = wait.read(include_events=False)
            # A mission that has just been started or resumed ends the pause itself, before a first sleep can end.
            # After Stop, its decision is about to come.
            is_held_up = has_slept and now.ready and wait.is_held_up(now) and not now.stopped
            if is_held_up or wait.has_lasted(seconds, now):
                return now.paused_by, True
            context.call.report(headline_of(record))
            wait.sleep(seconds, now)
            has_slept = True


def _follow_foreign(context: Context, end: float) -> JsonObject:
    """Another server's mission while one is open, and then the last that ended."""
    from server.mission.agenda import ParkedMission
    from server.mission.reports import ANOTHER_SERVER, brief_of, report_of

    while True:
        status = context.bridge.read_status(context.call.deadline)
        record = context.missions.foreign_mission(context.bridge, status)
        if record is None and status.parked_missions:
            parked = ParkedMission(context.bridge, context.journal, status, status.parked_missions[0].mission_id)
            return report_of(parked.record).to_json()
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
    "Waits for a mission's end or decision. While it is running, wait again.",
    (Number("timeout_s", minimum=0, default=40), MISSION_ID),
    effect=Effect.WAITS,
    handler=_wait,
    compact=compact_mission,
    returns="`state` (`running`, `needs_decision`, `parked`, `succeeded`, `failed`, `cancelled`), `delta_v` spent, "
    "and `steps` with their evidence; any `warnings`; the `ut` at which it succeeded; "
    "a `decision`, with its `cause`, `message`, `hint`, `facts`, `options` and "
    "`revision`; a failure's `cause`, `reason`, `hint` and any `crew_lost`. A wait that times out gives only the "
    "`state`, `revision`, `step`, `do`, `phase`, that phase's `eta_real_s`, the `delta_v_needed` by later steps, and "
    "any `paused_by`. Among several, it flies each in its turn and lists the `open_missions`. It returns when any "
    "ends, parks or needs a decision; given `mission_id`, when that one ends, or another fails or needs a decision.",
)
