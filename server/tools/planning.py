"""Tools that plan a flight. They read the game, then leave the command queue to compute.

The planners are imported on first use, to keep them out of start-up.
"""

from server.itinerary.steps import LATEST_UT, ManeuverGoal
from server.mcp.jsonrpc import JsonObject
from server.mcp.service import ToolError
from server.tools.compact.navigation import compact_nodes
from server.tools.declaration import Context, Effect, Tool
from server.tools.parameters import Flag, Number, Text, parameters_of

EARLIEST_UT = Number("earliest_ut", minimum=0, maximum=LATEST_UT)


def _transfer_plan(context: Context) -> JsonObject:
    from server.planning.journey import Outlook
    from server.planning.transfer_report import transfer_plan

    outlook = Outlook.read(context.ask)
    context.call.leave_queue()
    return transfer_plan(outlook, **context.arguments.for_core()).to_json()


def _plan_maneuver(context: Context) -> JsonObject:
    from server.itinerary.goals import Request
    from server.planning.maneuver import fetch_problem, solve
    from server.planning.maneuver_report import report

    problem, vessel = fetch_problem(context.ask, Request(**context.arguments.for_core()))
    context.call.leave_queue()
    return report(problem, vessel, solve(problem, vessel)).to_json()


def _landing_plan(context: Context) -> JsonObject:
    from server.planning.journey import Outlook
    from server.planning.landing import fetch_lander, landing_plan
    from server.planning.sites import find_flat_site, survey

    given = context.arguments.given
    if ("latitude" in given) != ("longitude" in given):
        raise ToolError("missing_argument", "A site needs both latitude and longitude.", "Give both, or neither.")
    outlook = Outlook.read(context.ask)
    context.call.leave_queue()
    body = outlook.system.named(context.arguments.text("body"))
    if "latitude" in given:
        site = survey(context.ask, body, given["latitude"], given["longitude"])
    else:
        site = find_flat_site(context.ask, body)
    lander = fetch_lander(context.ask, outlook, body)
    return landing_plan(outlook, lander, body, site, given.get("parking_altitude")).to_json()


TRANSFER_PLAN = Tool(
    "ksp_flight_transfer_plan",
    "The next window and Δv from one body to another, in any scene.",
    (
        Text("destination_body", required=True),
        Text("origin_body"),
        EARLIEST_UT,
        Number("parking_altitude"),
        Number("capture_altitude"),
        Flag("aerocapture", default=False),
        Flag("assists", default=False),
    ),
    effect=Effect.READS,
    handler=_transfer_plan,
    batchable=False,
    returns="`departure_ut`, `time_of_flight`, `departure_delta_v`, any `midcourse_delta_v`, `capture_delta_v`, "
    "`total_delta_v`, `ejection_angle`, `phase_angle`, `current_phase_angle`, `phase_error`, `hohmann`, `warnings`, "
    "and `legs` if it goes by way of other bodies.",
)

PLAN_MANEUVER = Tool(
    "ksp_flight_plan_maneuver",
    "Plans nodes from orbit, for ksp_flight_maneuver_burn_start. transfer needs body; set_apoapsis and "
    "set_periapsis need altitude. After a transfer burn correct_course, then capture. "
    "After a return, correct_course takes no body.",
    parameters_of(ManeuverGoal),
    effect=Effect.READS,
    handler=_plan_maneuver,
    compact=compact_nodes,
    batchable=False,
    returns="`nodes` (each with `body`, `ut`, `prograde`, `normal`, `radial`, `delta_v`, `burn_time`, `orbit`), "
    "`delta_v`, `delta_v_left`, `orbit`, `patches`, `warnings`, and `arrival` or `distance` where they apply.",
)

MOON_LANDING_PLAN = Tool(
    "ksp_moon_landing_plan",
    "The Δv of each leg down to a body's ground, a flat site, and whether this vessel can do it.",
    (
        Text("body", default="Mun"),
        Number("parking_altitude"),
        Number("latitude", minimum=-90, maximum=90),
        Number("longitude", minimum=-360, maximum=360),
    ),
    effect=Effect.READS,
    handler=_landing_plan,
    batchable=False,
    returns="`transfer`, `parking_altitude`, `budget` by leg, `total_delta_v`, `return_delta_v`, `site`, `verdict` "
    "(`go`, `marginal`, `no_go`, `unknown`), `reasons`, `delta_v_margin`, `landing_twr`, `can_return`, `warnings`.",
)
