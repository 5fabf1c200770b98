"""The tool for a kerbal outside. It waits for what it has begun, for as long as a call may last."""

from server.mcp.jsonrpc import JsonObject
from server.tools.declaration import Context, forward
from server.tools.guidance import BRIEF_FIELDS, ENDINGS, STATUS_NAME
from server.tools.offer import offer
from server.tools.science import do_science
from server.tools.waiting import follow, time_left, waiting
from server.wire.eva import BoardVessel, ExitVessel, FlyKerbal, PlantKerbalsFlag, WalkKerbal
from server.wire.events import PhaseChangedEvent, VesselSwitchedEvent
from server.wire.flight import ReadFlightState
from server.wire.limits import HOVER_PHASE
from server.wire.science import TakeSample

# Seconds for the game to hand over a kerbal who has come out.
COMING_OUT_S = 10.0

# Of guidance's status, what says anything of a kerbal.
TOLD = (*BRIEF_FIELDS, "reason", "cause", "hint", "aboard", "flag", "event_cursor")


def _eva(context: Context) -> JsonObject:
    if context.arguments.text("action") == TakeSample.declaration.action:
        return do_science(context) | _kerbal(context)
    result = forward(context)
    if context.arguments.text("action") == ExitVessel.declaration.action:
        with waiting(context, advance=True, in_frames=True) as wait:
            wait.scan(result["event_cursor"], COMING_OUT_S, lambda event: event.type == VesselSwitchedEvent.type)
    else:
        status = _see_out(context, result)
        result = {name: status[name] for name in TOLD if status.get(name) is not None}
    return result | _kerbal(context)


def _see_out(context: Context, begun: JsonObject) -> JsonObject:
    """A hover beside a part counts as the end, since that is when there is work to do."""

    def read() -> JsonObject:
        status = context.command(STATUS_NAME, {})
        return (
            status | {"state": HOVER_PHASE}
            if (status["state"], status["phase"]) == ("running", HOVER_PHASE)
            else status
        )

    return follow(context, begun, read, (*ENDINGS, PhaseChangedEvent.type), time_left(context), advance=True)


def _kerbal(context: Context) -> JsonObject:
    flight = context.bridge.telemetry(context.call.deadline, include_events=False, sections=["flight"]).flight
    if flight is None:
        return {}
    return {"vessel_id": flight.vessel_id} | (flight.eva.to_json() if flight.eva else {})


EVA = offer(
    [ExitVessel, BoardVessel, WalkKerbal, FlyKerbal, PlantKerbalsFlag, TakeSample],
    "A kerbal outside: exit first. fly goes to a vessel or a part.",
    handler=_eva,
    batchable=False,
    returns="The active `vessel_id` and, while the kerbal is outside, `kerbal`, `stance`, `jetpack_fuel` (0 to 1) and "
    "`flags`. `exit` ends on the hatch's rungs, and gives the vessel `left`. The other actions are flown by guidance, "
    "and give its `state`: if that is `running`, wait with `ksp_flight_guidance_status`. `walk` with no place steps "
    "clear of the vessel. `fly` ends in `hovering` where the jetpack holds the kerbal by a part, for 20 s. "
    "`board` takes the vessel that was left, unless given a `target`. `plant_flag` gives the `flag`'s id. "
    "`sample` makes a report, and on the ground takes a sample: it answers as `ksp_science` does. "
    "See [EVA](fleet.md#kerbals-outside).",
    verify_with=ReadFlightState.declaration.name,
)
