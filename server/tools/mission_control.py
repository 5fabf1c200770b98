"""Answering a mission's decision, or cancelling it. The mission's own modules are imported on first use."""

from typing import TYPE_CHECKING

from server.bridge.errors import BridgeError
from server.mcp.jsonrpc import JsonObject
from server.mcp.service import ToolError
from server.tools.compact.missions import compact_mission
from server.tools.declaration import Context, Effect, Tool
from server.tools.mission import MISSION_ID, STEPS_AGAIN, given_steps, require_confirm
from server.tools.open_missions import list_open_missions
from server.tools.parameters import Choice, Flag, Integer, Text
from server.wire.controls import SetWarp
from server.wire.game import ResumeGame
from server.wire.guidance import StopGuidance

if TYPE_CHECKING:
    from server.mission.agenda import ParkedMission

# The arguments that are each for one action. Together they may come with either.
ONLY_FOR = {"steps": "replace", "checkpoint": "retry"}


def _control(context: Context) -> JsonObject:
    given = context.arguments.given
    action = context.arguments.text("action")
    owners = {name: owner for name, owner in ONLY_FOR.items() if name in given}
    for name, owner in owners.items():
        if action not in owners.values():
            raise ToolError("invalid_argument", f"{name} goes with the action {owner}.", "Change the action.")
    if action == "replace" and "steps" not in given:
        raise ToolError("missing_argument", "replace needs steps.", "Give those that are to be flown from here.")
    if "steps" in given:
        require_confirm(context, "Replacing steps")
    if "checkpoint" in given:
        require_confirm(context, "Restoring a checkpoint")
    revision = context.arguments.optional_integer("revision")
    parked = context.missions.rota.parked_one_meant(context.bridge, context.journal, action, given.get("mission_id"))
    result = _cancel(context, parked, revision) if action == "cancel" else _answer(context, parked, action, revision)
    return result | list_open_missions(context)


def _answer(context: Context, parked: "ParkedMission | None", action: str, revision: int | None) -> JsonObject:
    from server.mission.answers import Answer

    context.call.leave_queue()
    arguments, missions = context.arguments, context.missions
    answer = Answer(action, given_steps(context), arguments.given.get("checkpoint"), arguments.flag("force"))
    if parked:
        return missions.rota.direct_parked(parked, context.journal, answer, revision).to_json()
    if action == "park":
        return missions.rota.park(context.bridge, context.journal, revision).to_json()
    return missions.direct(context.bridge, context.journal, answer, revision).to_json()


def _cancel(context: Context, parked: "ParkedMission | None", revision: int | None) -> JsonObject:
    """It stays in the command queue, so that no later command is caught by what it stops."""
    from server.mission.crew import warnings_of_crew_outside
    from server.mission.reports import report_of

    if parked:
        return report_of(context.missions.rota.cancel_parked(parked, revision)).to_json()
    record = context.missions.cancel(context.bridge, context.journal, revision)
    now = context.bridge.telemetry(context.call.deadline, include_events=False, sections=["flight"])
    if now.ready:
        context.ask(StopGuidance())  # It ends a timed warp too, in any scene.
    if now.paused_by in ("mission", "lease"):
        _resume_unless_held(context)
    elif now.ready and now.flight and now.paused_by is None:
        context.ask(SetWarp(rate_index=0))
    report = report_of(record)
    if now.ready:
        report = report.replace(warnings=[*report.warnings, *warnings_of_crew_outside(context.ask, record)])
    return report.to_json()


def _resume_unless_held(context: Context) -> None:
    try:
        context.ask(ResumeGame())
    except BridgeError as error:
        if error.code != "mission_due":
            raise


CONTROL = Tool(
    "ksp_mission_control",
    "Answers a decision, or takes a mission over. replace swaps the remaining steps.",
    (
        Choice("action", options=("resume", "retry", "skip", "replace", "cancel", "park"), required=True),
        MISSION_ID,
        Integer("revision", "The decision's.", minimum=1),
        STEPS_AGAIN,
        Text("checkpoint", "To retry from."),
        Flag("force", default=False),
        Flag("confirm", "Must be true with steps or checkpoint."),
    ),
    effect=Effect.DISCARDS,
    handler=_control,
    compact=compact_mission,
    returns="`state`, `revision` and the `step` in hand; for `replace`, the check's figures; for `cancel`, as "
    "`ksp_mission_wait`. `park` has the mission leave its long waits free, from now on. Among several, give "
    "`mission_id`. For a parked one, `resume` has it fly on to its end, and `retry` lets its next burn go by, to be "
    "planned afresh.",
    verify_with="ksp_mission_wait",
    batchable=False,
)
