"""Tools that hand the vessel to Core's autopilot."""

from server.itinerary.steps import Orbit
from server.mcp.jsonrpc import JsonObject
from server.mcp.service import ToolError
from server.tools.declaration import Context, forward
from server.tools.offer import offer
from server.tools.parameters import Flag, Number
from server.tools.waiting import follow
from server.wire import guidance
from server.wire.events import GuidanceFinishedEvent, SceneChangedEvent
from server.wire.flight import GROUNDED

ENDINGS = (GuidanceFinishedEvent.type, SceneChangedEvent.type)

# A model may wait many times in one flight, so a wait that times out says little.
BRIEF_FIELDS = ("state", "phase", "eta_real_s")


PROFILES = (
    guidance.FlyAscent,
    guidance.FlyOrbit,
    guidance.FlyNodeBurn,
    guidance.FlyLanding,
    guidance.FlyReentry,
    guidance.FlyRendezvous,
    guidance.FlyDocking,
    guidance.FlyAerobrake,
    guidance.FlyDrive,
    guidance.FlyTakeOff,
    guidance.FlyCourse,
    guidance.FlyApproach,
)
AS_STATUS = "As `ksp_flight_guidance_status`."
STATUS_NAME = guidance.ReadGuidance.declaration.name
CLIMBS = (guidance.FlyAscent.declaration.action, guidance.FlyOrbit.declaration.action)


def _start(context: Context) -> JsonObject:
    """A launch from the pad can be reverted, so there a shortfall is only a warning."""
    arguments = context.arguments
    if arguments.text("profile") not in CLIMBS or not arguments.flag("confirm"):
        return forward(context)
    flight = context.bridge.telemetry(context.call.deadline, include_events=False, sections=["flight"]).flight
    if flight is None or flight.situation not in GROUNDED or flight.guidance.state == "running":
        return forward(context)
    shortfall = _shortfall(context)
    if shortfall is None:
        return forward(context)
    if flight.situation != "PRELAUNCH" and not arguments.flag("force"):
        hint = "Refuel it, or choose a cheaper orbit. To lift off all the same, give force: true."
        raise ToolError("not_enough_delta_v", shortfall, hint)
    return forward(context) | {"warning": shortfall}


def _shortfall(context: Context) -> str | None:
    from server.planning.take_off import shortfall_to_orbit  # On first use, to keep it out of start-up.

    given = context.arguments.given
    goal = Orbit(**{name: given[name] for name in guidance.OrbitTargets.declared if name in given})
    return shortfall_to_orbit(context.ask, goal, guidance.GuidanceOptions.parse(given))


START = offer(
    PROFILES,
    "In flight, flies one leg: it ignites, steers and stages. orbit works from the ground too, and reentry brings a "
    "capsule down. Give auto_warp, then call ksp_flight_guidance_status with wait_s.",
    Flag("force", "Fly though short of delta-v.", default=False, for_server=True),
    without=guidance.GivenNode.declared,
    handler=_start,
    returns=f"{AS_STATUS} A climb that is short of Δv has a `warning`.",
    verify_with=STATUS_NAME,
)

BURN = offer(
    [guidance.StartManeuverBurn],
    "Flies the first node, or the one given here. Then call ksp_flight_guidance_status with wait_s.",
    without=["timeout_s"],
    returns=AS_STATUS,
    verify_with=STATUS_NAME,
)

LAND = offer(
    [guidance.StartSoftLanding],
    "Lands on the body that it orbits. Then call ksp_flight_guidance_status with wait_s.",
    without=["timeout_s"],
    returns=AS_STATUS,
    verify_with=STATUS_NAME,
)


def _status(context: Context) -> JsonObject:
    status, seconds = forward(context), context.arguments.number("wait_s")
    if not seconds:
        return status
    status = follow(context, status, lambda: forward(context), ENDINGS, seconds, advance=True)
    if status["state"] != "running":
        return status
    paused_by = context.bridge.telemetry(context.call.deadline, include_events=False).paused_by
    return {name: status.get(name) for name in BRIEF_FIELDS} | ({"paused_by": paused_by} if paused_by else {})


STATUS = offer(
    [guidance.ReadGuidance],
    "The state and phase of guidance, and why it ended. While the state is running, wait again.",
    Number("wait_s", "To wait for its end.", minimum=0, default=0, waits=True),
    handler=_status,
    returns="`state` (`idle`, `running`, `succeeded`, `failed`, `stopped`), `phase`, `reason`, the targets, the "
    "control outputs, `time_remaining`, `orbit`; a failure's `cause` and `hint`; a burn's `node_delta_v_left`; "
    "a landing's `deorbit_state`, `touchdown` and any `warning`; a rendezvous's `distance`; "
    "a drive's `distance_left`, metres `driven`, `tilt` and `charge_stops`; "
    "an aircraft's `stall_speed`, `distance_to_go` and `limited_by`; "
    "`oscillation` once the stack has wobbled. "
    "A wait that times out gives only `state`, `phase`, `eta_real_s` and any `paused_by`.",
)

STOP = offer(
    [guidance.StopGuidance],
    "Ends guidance, with the throttle at zero.",
    returns=AS_STATUS,
    verify_with=STATUS_NAME,
)
